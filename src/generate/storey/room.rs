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
    /// A room that may hold the goal. Once the goal is placed, only its room keeps this zone.
    Vault,
}

impl Zone {
    /// Whether other rooms open onto rooms of this zone.
    pub fn is_a_hub(self) -> bool {
        matches!(self, Self::Gate | Self::Grand | Self::Passage | Self::Yard)
    }
}

pub struct FloorRoom {
    pub area: Area,
    pub zone: Zone,
    /// The room's key in `rooms.toml`.
    pub name: &'static str,
    /// The tiles at which a patrol may pause.
    pub pause_spots: Vec<Pos>,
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
