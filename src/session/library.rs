//! Lists of levels to choose from: a folder, a pack, or the recent ones.

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use super::launch::Launch;
use crate::level::{BuiltInPack, Lesson, Level};
use crate::lint::lint;
use crate::save::{Best, Origin};
use crate::source::Report;

#[derive(Clone)]
pub enum LevelAddress {
    Lesson(Lesson),
    File(PathBuf),
    /// A file of the pack that its folder is.
    InPack(PathBuf),
}

#[derive(Clone)]
pub enum ListAddress {
    Folder(PathBuf),
    Pack(PathBuf),
    BuiltIn(BuiltInPack),
    /// The pack that this game's level was opened from.
    PackOf(Origin),
    Recent,
}

#[derive(Clone)]
pub enum Address {
    Level(LevelAddress),
    List(ListAddress),
}

pub struct List {
    pub title: String,
    pub about: String,
    pub rows: Vec<Row>,
}

pub struct Row {
    pub label: String,
    pub note: String,
    pub about: String,
    pub address: Address,
    pub is_won: bool,
}

/// A level as it is shown before it is played.
pub struct Glance {
    pub launch: Launch,
    pub warnings: Report,
}

impl Glance {
    pub fn at(launch: Launch) -> Self {
        Self { warnings: lint(&launch.level, &AtomicBool::new(false)).warnings, launch }
    }
}

impl Row {
    pub fn new(label: impl Into<String>, about: impl Into<String>, address: Address) -> Self {
        Self { label: label.into(), note: String::new(), about: about.into(), address, is_won: false }
    }

    /// `map` is the number that a win on the level as it is today would bear.
    pub fn of_level(
        number: usize,
        level: &Level,
        best: Option<Best>,
        map: u32,
        address: LevelAddress,
    ) -> Self {
        let par = level.par().map(|par| format!("par {par}")).unwrap_or_default();
        let note = match best {
            Some(best) if best.map != map => format!("✓{:>3} on its old map", best.turns),
            Some(Best { turns, unseen, .. }) => {
                let comma = if par.is_empty() { ' ' } else { ',' };
                format!("✓{turns:>3}{comma} {par:<7}{:<6}", if unseen { "unseen" } else { "" })
            }
            None => format!("{par:<13}"),
        };
        let row = Self::new(format!("{number:>2} {}", level.name()), level.brief(), Address::Level(address));
        Self { note, is_won: best.is_some(), ..row }
    }
}

impl List {
    /// Where a pack goes on, or else its start.
    pub fn first_not_won(&self) -> usize {
        self.rows.iter().position(|row| !row.is_won).unwrap_or(0)
    }
}
