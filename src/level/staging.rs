//! The parts of a level that tell its story: the names of its rooms, and its clock.

use strum::{Display, VariantArray};

use super::monster::read_wakes;
use super::place::Place;
use super::texts::read_name;
use crate::ai::Wakes;
use crate::grid::Pos;
use crate::source::{Problem, Problems, Value};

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

/// Something that the player is told will happen. What does happen is up to the monsters' `wakes`.
#[derive(Clone, Debug)]
pub struct Chime {
    pub when: Wakes,
    /// As in "the wraith rises".
    pub says: String,
}

#[derive(Clone, Copy, PartialEq, Display, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum RoomKey {
    Name,
    From,
    To,
}

#[derive(Clone, Copy, PartialEq, Display, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum ChimeKey {
    When,
    Says,
}

pub fn read_room(table: Value, problems: &mut Problems) -> Result<Room<Place>, Problem> {
    let fields = table.fields(RoomKey::VARIANTS, problems);
    let get = |key| {
        let field = fields.iter().find(|field| field.key == key);
        field.map(|field| field.value).ok_or_else(|| table.error(format!("a room needs `{key}`")))
    };
    let corners = [Place::read(get(RoomKey::From)?)?, Place::read(get(RoomKey::To)?)?];
    Ok(Room { name: read_name(get(RoomKey::Name)?)?, corners })
}

pub fn read_chime(table: Value, problems: &mut Problems) -> Result<Chime, Problem> {
    let fields = table.fields(ChimeKey::VARIANTS, problems);
    let get = |key| {
        let field = fields.iter().find(|field| field.key == key);
        field
            .map(|field| field.value)
            .ok_or_else(|| table.error(format!("an entry of the clock needs `{key}`")))
    };
    Ok(Chime {
        when: read_wakes(ChimeKey::When, get(ChimeKey::When)?)?,
        says: read_name(get(ChimeKey::Says)?)?,
    })
}
