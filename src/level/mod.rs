//! From text to a checked level, and from a blueprint to text.

mod assemble;
mod bestiary;
mod blueprint;
mod built_in;
mod draft;
mod form;
mod ground_plan;
mod knack;
mod legend;
mod map;
mod misread;
mod monster;
mod muster;
mod options;
mod pack;
mod place;
mod rules;
mod scripts;
mod spaces;
mod staging;
mod texts;
mod title;
mod unknown_glyphs;
mod unused;
mod write;

use std::sync::Arc;

use strum::{Display, VariantArray};

pub use bestiary::Bestiary;
pub use blueprint::{Blueprint, Drawing, Setting};
pub use built_in::{BuiltInPack, LESSONS, Lesson};
pub use knack::Knack;
pub use legend::TileName;
pub use options::LoadOptions;
pub use pack::{Manifest, is_named_as_a_level};
pub use rules::{Edition, Rules};
pub use staging::{Chime, Room};

use crate::ai::{MonsterId, ScriptVersion, Scripts, Spawn, Wakes};
use crate::grid::Pos;
use crate::source::{Problems, Report, Source};
use crate::world::{Gait, Item, Items, Terrain, Tile};

pub const MAX_MONSTERS: usize = 20_000;
/// The limit of every number that has no smaller one.
pub const MAX_NUMBER: u32 = 1_000_000;

/// What a level asks for besides its relics.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Goal {
    /// No monster ever sees the player.
    Unseen,
    /// No monster is felled.
    NoKills,
    /// The exit is shut while any monster is alert.
    Calm,
}

/// How much of the monsters' minds the inspector shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Minds {
    #[default]
    Open,
    /// Only what the player has learnt by watching.
    Earned,
}

/// What the player starts with.
#[derive(Clone, Debug)]
pub struct Kit {
    pub hp: u32,
    pub items: Vec<Item>,
    pub dash: bool,
    pub knacks: Vec<Knack>,
}

/// A level that has been read and checked. Play never changes it.
#[derive(Debug)]
pub struct Level {
    pub(crate) source: Source,
    pub(crate) rules: Rules,
    pub(crate) scripts: Scripts,
    pub(crate) script_version: ScriptVersion,
    pub(crate) name: String,
    pub(crate) brief: String,
    /// What its relic is called, such as "the black ledger".
    pub(crate) relic: Option<String>,
    /// The seed that its file sets, if it sets one.
    pub(crate) seed: Option<u64>,
    pub(crate) par: Option<u32>,
    pub(crate) goals: Vec<Goal>,
    pub(crate) terrain: Arc<Terrain>,
    pub(crate) start: Pos,
    pub(crate) kit: Kit,
    pub(crate) items: Items,
    /// In the order of their ids.
    pub(crate) spawns: Vec<Spawn>,
    /// Those that lie about and those that monsters carry.
    pub(crate) relics: u32,
    pub(crate) player_sight: u32,
    /// The player's trail and heading are kept only if some routine in the level reads them.
    pub(crate) keeps_trail: bool,
    pub(crate) keeps_heading: bool,
    pub(crate) has_lanterns: bool,
    pub(crate) has_graph_walkers: bool,
    pub(crate) is_dark: bool,
    pub(crate) minds: Minds,
    /// Tiles that the legend names, such as "the well".
    pub(crate) landmarks: Vec<(Pos, String)>,
    pub(crate) rooms: Vec<Room>,
    pub(crate) clock: Vec<Chime>,
    /// Exits that never let the player out with a relic.
    pub(crate) barred: Vec<Pos>,
    /// Tiles that the player knows of from the start.
    pub(crate) known: Vec<Pos>,
    /// Where each row of each storey begins in the source.
    rows: Vec<map::RowStarts>,
    /// Where `[graph]` is in the source.
    pub(crate) graph_offset: Option<usize>,
    /// Warnings about how the file is written.
    pub(crate) remarks: Problems,
    /// What to do about spaces that were read as rock, and may be what cuts a place off.
    pub(crate) mend_for_spaces: Option<String>,
}

impl Level {
    /// Reads a level in either form. `name` is what messages call it, and its title if it has none.
    pub fn parse(name: &str, text: &str) -> Result<Self, Report> {
        Self::read(Source::new(name, text))
    }

    /// Reads a level for a new game.
    pub(crate) fn read(source: Source) -> Result<Self, Report> {
        Self::from_source(source, LoadOptions::default())
    }

    /// The built-in level of this name, as `lastknown levels` lists it.
    pub fn built_in(name: &str) -> Option<Self> {
        Lesson::named(name).and_then(|lesson| lesson.load().ok())
    }

    pub(crate) fn from_source(source: Source, options: LoadOptions) -> Result<Self, Report> {
        assemble::assemble(&source, options).map_err(|problems| Report::new(&source, problems))
    }

    /// The same level as a stored game had it: with that version of scripts, and that edition unless it names one.
    /// It is unchanged if it does not load so.
    pub(crate) fn as_recorded(self: Arc<Self>, scripts: ScriptVersion, edition: Edition) -> Arc<Self> {
        if edition == self.rules.edition && (scripts == self.script_version || self.scripts.0.is_empty()) {
            return self;
        }
        let options = LoadOptions { bestiary: self.rules.bestiary.clone(), scripts, edition };
        Self::from_source(self.source.clone(), options).map_or(self, Arc::new)
    }

    /// Its title.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What the player is told as it begins.
    pub fn brief(&self) -> &str {
        &self.brief
    }

    /// The seed that it is played with unless another is given.
    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or(0)
    }

    /// The number of turns in which its author says that it can be won.
    pub fn par(&self) -> Option<u32> {
        self.par
    }

    pub(crate) fn spawn(&self, id: MonsterId) -> &Spawn {
        &self.spawns[id.0 as usize - 1]
    }

    /// The ways that the thief's knacks add to these.
    pub(crate) fn with_knacks(&self, gait: Gait) -> Gait {
        if self.has(Knack::Tumbler) { gait.with(&[Tile::Window]) } else { gait }
    }

    pub(crate) fn has(&self, knack: Knack) -> bool {
        self.kit.knacks.contains(&knack)
    }

    /// Those by which it can be won.
    pub(crate) fn exits(&self) -> impl Iterator<Item = Pos> {
        self.terrain.exits().filter(|exit| !self.barred.contains(exit))
    }

    pub(crate) fn room_at(&self, pos: Pos) -> Option<&str> {
        self.rooms.iter().find(|room| room.contains(pos)).map(|room| room.name.as_str())
    }

    /// What the clock brings next, and in how many turns.
    pub(crate) fn next_chime(&self, turn: u32) -> Option<(&str, u32)> {
        let ahead = self.clock.iter().filter_map(|chime| match chime.when {
            Wakes::OnTurn(when) if when > turn => Some((chime.says.as_str(), when - turn)),
            _ => None,
        });
        ahead.min_by_key(|chime| chime.1)
    }

    pub(crate) fn monster_ids(&self) -> impl Iterator<Item = MonsterId> + use<> {
        (1..=self.spawns.len() as u32).map(MonsterId)
    }

    /// Where a tile is written in the source.
    pub(crate) fn offset_of(&self, pos: Pos) -> usize {
        self.rows[pos.z as usize].offset_of(&self.source.text, pos)
    }
}
