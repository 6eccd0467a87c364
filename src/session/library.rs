//! Lists of levels to choose from: a folder, a pack, or the recent ones.

use std::sync::atomic::AtomicBool;

use super::launch::Launch;
use crate::level::{BuiltInPack, Lesson, Level};
use crate::lint::lint;
use crate::save::{Best, Origin};
use crate::source::Report;
use crate::storage::StoreKey;

#[derive(Clone)]
pub enum LevelAddress {
    Lesson(Lesson),
    File(StoreKey),
    InPack { file: StoreKey, pack: StoreKey },
}

#[derive(Clone)]
pub enum ListAddress {
    Folder(StoreKey),
    Pack(StoreKey),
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
    pub rows: Vec<ListRow>,
}

pub struct ListRow {
    pub label: String,
    pub note: String,
    pub about: String,
    pub address: Address,
    pub is_won: bool,
    /// The name of the level's file, if that file does not load.
    pub broken_file: Option<String>,
}

/// A loaded level with its warnings, as a menu shows it before it is played.
pub struct LevelPreview {
    pub launch: Launch,
    pub warnings: Report,
}

impl LevelPreview {
    pub fn of(launch: Launch, called_off: &AtomicBool) -> Self {
        Self { warnings: lint(&launch.level, called_off).warnings, launch }
    }
}

impl ListRow {
    pub fn new(label: impl Into<String>, about: impl Into<String>, address: Address) -> Self {
        let (label, about) = (label.into(), about.into());
        Self { label, note: String::new(), about, address, is_won: false, broken_file: None }
    }

    pub fn of_broken_level(number: usize, file: &str, address: LevelAddress) -> Self {
        let row = Self::new(format!("{number:>2} {file}"), "", Address::Level(address));
        Self { note: "does not load".into(), broken_file: Some(file.into()), ..row }
    }

    /// `map` identifies the level's current version, so that a win on an older version is marked as such.
    pub fn of_level(
        number: usize,
        level: &Level,
        best: Option<Best>,
        map: u32,
        address: LevelAddress,
    ) -> Self {
        let par = level.par().map(|par| format!("{par} turns")).unwrap_or_default();
        let note = match best {
            Some(best) if best.map != map => format!("✓{:>3} on its old map", best.turns),
            Some(Best { turns, unseen, .. }) => {
                let of_par = if par.is_empty() { par } else { format!(" of {par:<9}") };
                format!("✓{turns:>3}{of_par} {:<6}", if unseen { "unseen" } else { "" })
            }
            None => format!("{par:<17}"),
        };
        let row = Self::new(format!("{number:>2} {}", level.name()), level.brief(), Address::Level(address));
        Self { note, is_won: best.is_some(), ..row }
    }
}

impl List {
    /// The index of the first level that loads and is not won, or else of the first that loads.
    pub fn first_not_won(&self) -> usize {
        let loads = |row: &ListRow| row.broken_file.is_none();
        let not_won = self.rows.iter().position(|row| loads(row) && !row.is_won);
        not_won.or_else(|| self.rows.iter().position(loads)).unwrap_or(0)
    }
}
