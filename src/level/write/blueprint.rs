//! A level that a program builds in memory, with the same contents as a level file.

use crate::ai::{Follows, Pronoun, Routine, Steering, Wakes};
use crate::grid::{Dir, Pos};
use crate::level::model::{Chime, Edition, Knack, Level, Minds, Objective, Pressure, Room, TileName};
use crate::source::Report;
use crate::world::Item;

/// A level that a program is building. It prints as a level file, without the fields that are `None` or empty.
#[derive(Clone, Debug, Default)]
pub struct Blueprint {
    pub rules: Option<Edition>,
    pub name: Option<String>,
    pub brief: Option<String>,
    pub relic: Option<String>,
    pub seed: Option<u64>,
    pub par: Option<u32>,
    pub goals: Vec<Objective>,
    pub minds: Minds,
    pub is_dark: bool,
    pub rooms: Vec<Room>,
    pub clock: Vec<Chime>,
    pub barred: Vec<Pos>,
    /// Each step names its monster.
    pub pressure: Pressure<String>,
    /// The storeys, from the top down.
    pub storeys: Vec<Drawing>,
    pub player_hp: Option<u32>,
    pub player_items: Vec<Item>,
    pub knacks: Vec<Knack>,
    pub habits: Vec<Routine>,
    pub legend: Vec<(char, Vec<LegendField>)>,
    /// The fields of each monster, which must include `At` and `Kind`.
    pub monsters: Vec<Vec<LegendField>>,
}

/// The map of one storey.
#[derive(Clone, Debug)]
pub struct Drawing {
    /// The title is written as a comment above the rows.
    pub title: Option<String>,
    pub rows: Vec<String>,
}

/// A field of a legend entry or of a monster, with its value. Only the fields that some program sets have a variant.
#[derive(Clone, Debug)]
#[cfg_attr(target_arch = "wasm32", expect(dead_code, reason = "only `compare` sets some of them"))]
pub enum LegendField {
    Tile(TileName),
    Item(Item),
    At(Pos),
    /// A name in the bestiary.
    Kind(&'static str),
    Name(&'static str),
    Pronoun(Pronoun),
    Read(bool),
    Refuses(Vec<Routine>),
    KeepsUsedHabit(bool),
    Range(u32),
    Ammo(u32),
    Damage(u32),
    Speed(u32),
    Sight(u32),
    Cone(u32),
    Radar(u32),
    Routines(Vec<Routine>),
    Steering(Steering),
    Follows(&'static [Follows]),
    OpensDoors(bool),
    Invulnerable(bool),
    Carries(Item),
    Facing(Dir),
    /// The x and y of each waypoint, on the monster's own storey.
    Patrol(Vec<[i32; 2]>),
    Pause(u32),
    Memory(u32),
    Patience(u32),
    OpensHiding(bool),
    Wakes(Wakes),
    Calls(u32),
    Armour(u32),
    Lantern(u32),
}

impl Blueprint {
    /// Prints the blueprint and reads it back, so that it is checked like any file, and has a text for saves to
    /// hold.
    pub fn build(&self, file_name: &str) -> Result<Level, Report> {
        Level::parse(file_name, &self.to_string())
    }
}
