//! A room of a generated storey, and the part that it plays in the floor plan.

use super::canvas::{Area, Canvas};
use crate::grid::Pos;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Zone {
    Gate,
    Grand,
    Passage,
    Yard,
    Small,
    Cell,
    /// It may hold the goal. Once that is placed, only its room is left with this zone.
    Vault,
}

impl Zone {
    /// Whether other rooms open on it.
    pub fn is_a_hub(self) -> bool {
        matches!(self, Self::Gate | Self::Grand | Self::Passage | Self::Yard)
    }
}

pub struct FloorRoom {
    pub area: Area,
    pub zone: Zone,
    /// Its kind in `rooms.toml`.
    pub name: &'static str,
    /// Where a round may pause.
    pub pause_spots: Vec<Pos>,
    /// Where loot may lie.
    pub loot_spots: Vec<Pos>,
}

impl FloorRoom {
    pub fn new(area: Area, zone: Zone) -> Self {
        Self { area, zone, name: "cell", pause_spots: Vec::new(), loot_spots: Vec::new() }
    }

    pub fn doorways(&self, canvas: &Canvas) -> Vec<Pos> {
        self.area.sides().filter(|&pos| b".+/~".contains(&canvas.at(pos))).collect()
    }
}
