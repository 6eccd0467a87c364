//! A level that has been read and checked, and the queries that the rules make on it.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use strum::{AsRefStr, Display, VariantArray};

use super::knack::Knack;
use super::row_starts::RowStarts;
use super::rules::Rules;
use crate::ai::{Gain, MonsterId, Routine, ScriptVersion, Scripts, Spawn, Wakes};
use crate::grid::Pos;
use crate::source::{Problems, Source};
use crate::world::{Gait, Item, Items, Terrain, Tile};

pub const MAX_MONSTERS: usize = 20_000;
/// The default upper limit for a number in a level file.
pub const MAX_NUMBER: u32 = 1_000_000;

/// What a level asks for besides its relics.
#[derive(Clone, Copy, Debug, PartialEq, Eq, AsRefStr, Display, VariantArray)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Objective {
    /// No monster ever sees the player.
    Unseen,
    /// No monster is felled.
    NoKills,
    /// The exit is shut while any monster is alert.
    Calm,
}

/// How much of the monsters' minds the inspector shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, AsRefStr, Display, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Minds {
    #[default]
    Open,
    /// Only what the player has learnt by watching.
    Earned,
}

/// How much the inspector shows as the level opens.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, AsRefStr, Display, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum InspectorView {
    #[default]
    Simple,
    /// The map also shows trails, waypoints and the like, without the player choosing a monster.
    Marks,
    Detailed,
}

/// What the player starts with.
#[derive(Clone, Debug)]
pub struct Kit {
    pub hp: u32,
    pub items: Vec<Item>,
    pub dash: bool,
    pub knacks: Vec<Knack>,
    /// At most three.
    pub habits: Vec<Routine>,
}

/// A rectangle of one storey that messages call by name.
#[derive(Clone, Debug)]
pub struct Room<P = Pos> {
    pub name: String,
    /// Two opposite corners, both inside it.
    pub corners: [P; 2],
}

impl Room {
    pub fn contains(&self, pos: Pos) -> bool {
        let [a, b] = self.corners;
        let is_between = |at: i32, a: i32, b: i32| (a.min(b)..=a.max(b)).contains(&at);
        pos.z == a.z && is_between(pos.x, a.x, b.x) && is_between(pos.y, a.y, b.y)
    }
}

/// An event that the level's clock announces. It only informs the player: the monsters' `wakes` makes things
/// happen.
#[derive(Clone, Debug)]
pub struct Chime {
    pub when: Wakes,
    /// The announcement, such as "the wraith rises".
    pub says: String,
}

/// What the monsters gain as time passes. A step is taken every so many turns, and at each alarm.
#[derive(Clone, Debug)]
pub struct Pressure<Who = MonsterId> {
    pub every: u32,
    /// The turn of the first step, if that is not `every`.
    pub first: Option<u32>,
    pub steps: Vec<(Who, Gain)>,
}

impl<Who> Default for Pressure<Who> {
    fn default() -> Self {
        Self { every: 30, first: None, steps: Vec::new() }
    }
}

/// A level that has been read and checked. Play never changes it.
#[derive(Debug)]
pub struct Level {
    #[doc(hidden)]
    pub source: Source,
    #[doc(hidden)]
    pub rules: Rules,
    pub(crate) scripts: Scripts,
    /// Every routine that can be in a list during play: the monsters' own, the player's habits, and the habits that
    /// pressure adds.
    pub(crate) routines_in_play: FxHashSet<Routine>,
    /// The pool of script steps in each turn beyond every run's guaranteed minimum. It is first come, first served.
    pub(crate) spare_script_steps: u32,
    pub(crate) script_version: ScriptVersion,
    /// The exercise that the level's `answer` script is written for.
    pub(crate) exercise: Option<String>,
    /// The level's `moves` text, which `play` runs before handing over to the player, and its offset in the source.
    pub(crate) opening_moves: Option<(String, usize)>,
    pub(crate) name: String,
    pub(crate) brief: String,
    /// What its relic is called, such as "the black ledger".
    pub(crate) relic: Option<String>,
    /// The seed that its file sets, if it sets one.
    pub(crate) seed: Option<u64>,
    #[doc(hidden)]
    pub par: Option<u32>,
    #[doc(hidden)]
    pub goals: Vec<Objective>,
    #[doc(hidden)]
    pub terrain: Arc<Terrain>,
    #[doc(hidden)]
    pub start: Pos,
    #[doc(hidden)]
    pub kit: Kit,
    #[doc(hidden)]
    pub items: Items,
    /// The monsters as they start, in the order of their ids.
    #[doc(hidden)]
    pub spawns: Vec<Spawn>,
    /// The number of relics, including those that monsters carry.
    #[doc(hidden)]
    pub relics: u32,
    pub(crate) player_sight: u32,
    /// The player's trail and heading are kept only if some routine in the level reads them.
    pub(crate) keeps_trail: bool,
    pub(crate) keeps_heading: bool,
    pub(crate) has_lanterns: bool,
    pub(crate) has_graph_walkers: bool,
    pub(crate) is_dark: bool,
    pub(crate) minds: Minds,
    pub(crate) inspector: InspectorView,
    /// Tiles that the legend names, such as "the well".
    pub(crate) landmarks: Vec<(Pos, String)>,
    #[doc(hidden)]
    pub rooms: Vec<Room>,
    pub(crate) clock: Vec<Chime>,
    pub(crate) pressure: Pressure,
    /// Exits that never let the player out with a relic.
    #[doc(hidden)]
    pub barred: Vec<Pos>,
    /// Tiles that the player knows of from the start.
    pub(crate) known: Vec<Pos>,
    /// Where each row of each storey begins in the source.
    pub(in crate::level) rows: Vec<RowStarts>,
    /// The offset of `[graph]` in the source.
    pub(crate) graph_offset: Option<usize>,
    /// Warnings about how the file is written.
    pub(crate) warnings: Problems,
}

impl Level {
    /// Returns the level's title.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Returns the text that the player is shown as the level begins.
    pub fn brief(&self) -> &str {
        &self.brief
    }

    /// Returns the seed that the level is played with, unless another is given.
    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or(0)
    }

    /// Returns the number of turns in which the level's author says that it can be won.
    pub fn par(&self) -> Option<u32> {
        self.par
    }

    #[inline]
    #[doc(hidden)]
    pub fn spawn(&self, id: MonsterId) -> &Spawn {
        &self.spawns[id.0 as usize - 1]
    }

    /// Adds to `gait` the tiles that the player's knacks let them cross.
    pub(crate) fn with_knacks(&self, gait: Gait) -> Gait {
        if self.has(Knack::Tumbler) { gait.with(&[Tile::Window]) } else { gait }
    }

    pub(crate) fn can_have(&self, routine: Routine) -> bool {
        self.routines_in_play.contains(&routine)
    }

    #[doc(hidden)]
    pub fn has(&self, knack: Knack) -> bool {
        self.kit.knacks.contains(&knack)
    }

    /// Returns the exits by which the level can be won.
    #[doc(hidden)]
    pub fn exits(&self) -> impl Iterator<Item = Pos> {
        self.terrain.exits().filter(|exit| !self.barred.contains(exit))
    }

    /// Whether the level has a script, a crowd or a large map. No job has any of them.
    pub(crate) fn may_have_slow_turns(&self) -> bool {
        const MAX_MONSTERS_IF_QUICK: usize = 40;
        const MAX_TILES_IF_QUICK: usize = 10_000;
        !self.scripts.0.is_empty()
            || self.spawns.len() > MAX_MONSTERS_IF_QUICK
            || self.terrain.layout().cells() > MAX_TILES_IF_QUICK
    }

    #[doc(hidden)]
    pub fn room_at(&self, pos: Pos) -> Option<&str> {
        self.rooms.iter().find(|room| room.contains(pos)).map(|room| room.name.as_str())
    }

    /// Returns the text of the clock's next event, and the number of turns until it.
    #[doc(hidden)]
    pub fn next_chime(&self, turn: u32) -> Option<(&str, u32)> {
        let ahead = self.clock.iter().filter_map(|chime| match chime.when {
            Wakes::OnTurn(when) if when > turn => Some((chime.says.as_str(), when - turn)),
            _ => None,
        });
        ahead.min_by_key(|chime| chime.1)
    }

    #[doc(hidden)]
    pub fn monster_ids(&self) -> impl Iterator<Item = MonsterId> + use<> {
        (1..=self.spawns.len() as u32).map(MonsterId)
    }

    /// Where a tile is written in the source.
    pub(crate) fn offset_of(&self, pos: Pos) -> usize {
        self.rows[pos.z as usize].offset_of(&self.source.text, pos)
    }
}
