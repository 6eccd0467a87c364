//! The part of a level that play never changes.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use super::{ControlGraph, Gait, GraphPlan, Regions, Tile};
use crate::grid::{Dir, Grid, Landmarks, Layout, Pos};

/// The part of a level that play never changes. What is costly is worked out on first use.
#[derive(Debug)]
pub struct Terrain {
    pub(super) tiles: Grid<Tile>,
    pub(super) given_hints: BTreeMap<Pos, Hint>,
    pub(super) graph_plan: GraphPlan,
    pub(super) graph: OnceLock<ControlGraph>,
    pub(super) regions: OnceLock<Regions>,
    pub(super) landmarks: OnceLock<Landmarks>,
    /// The lamps and the bells are each listed in reading order.
    pub lamps: Vec<Pos>,
    pub bells: Vec<Pos>,
    /// Whether the level has tiles that let a noise or the player through, but stop a monster that opens doors.
    pub has_barriers: bool,
    pub has_locks: bool,
}

impl Terrain {
    pub fn new(tiles: Grid<Tile>, given_hints: BTreeMap<Pos, Hint>, graph_plan: GraphPlan) -> Self {
        let layout = tiles.layout();
        let is_barrier = |&cell: &usize| Gait::NOISE.passes(tiles[cell]) != Gait::PERSON.passes(tiles[cell]);
        let barriers: Vec<Pos> =
            (0..layout.cells()).filter(is_barrier).map(|cell| layout.pos(cell)).collect();
        let has_locks = barriers.iter().any(|&pos| tiles[pos] == Tile::LockedDoor);
        let all = |tile| barriers.iter().copied().filter(|&pos| tiles[pos] == tile).collect();
        let (lamps, bells, has_barriers) = (all(Tile::Lamp), all(Tile::Bell), !barriers.is_empty());
        Self {
            tiles,
            given_hints,
            graph_plan,
            graph: OnceLock::new(),
            regions: OnceLock::new(),
            landmarks: OnceLock::new(),
            lamps,
            bells,
            has_barriers,
            has_locks,
        }
    }

    pub fn layout(&self) -> Layout {
        self.tiles.layout()
    }

    /// The tile as the level begins.
    #[inline]
    pub fn tile(&self, pos: Pos) -> Tile {
        self.tiles[pos]
    }

    /// Whether a tile of the level has nothing but wall round it.
    pub fn is_buried(&self, pos: Pos) -> bool {
        self.tiles.around(self.layout().cell(pos), |tile| tile != Tile::Wall).is_empty()
    }

    pub fn exits(&self) -> impl Iterator<Item = Pos> {
        self.layout().positions().filter(|&pos| self.tile(pos).is_exit())
    }
}

/// On each axis, the way to the nearer open end of an obstacle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hint {
    /// East or west.
    pub x: Dir,
    /// North or south.
    pub y: Dir,
}
