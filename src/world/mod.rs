//! Tiles and items, what is worked out from them, and what play has changed.

mod control;
mod ground;
mod hints;
mod item;
pub mod nodes;
mod overlay;
mod regions;
mod tile;

use std::collections::BTreeMap;
use std::sync::{LazyLock, OnceLock};

pub use control::{ControlGraph, GraphPlan, Link, PointId};
pub use ground::{Ground, Walker, by_any_door_beside};
pub use hints::Hint;
pub(crate) use item::with_items;
pub use item::{Item, Items};
pub use overlay::Overlay;
use regions::Regions;
pub use tile::Tile;

use crate::grid::{Grid, Layout, Pos};

/// The part of a level that play never changes. What is costly is worked out on first use.
#[derive(Debug)]
pub struct Terrain {
    tiles: Grid<Tile>,
    given_hints: BTreeMap<Pos, Hint>,
    graph_plan: GraphPlan,
    graph: OnceLock<ControlGraph>,
    regions: OnceLock<Regions>,
}

impl Terrain {
    pub fn new(tiles: Grid<Tile>, given_hints: BTreeMap<Pos, Hint>, graph_plan: GraphPlan) -> Self {
        Self { tiles, given_hints, graph_plan, graph: OnceLock::new(), regions: OnceLock::new() }
    }

    pub fn layout(&self) -> Layout {
        self.tiles.layout()
    }

    /// The tile as the level begins.
    pub fn tile(&self, pos: Pos) -> Tile {
        self.tiles[pos]
    }

    /// Whether a tile of the level has nothing but wall round it.
    pub fn is_buried(&self, pos: Pos) -> bool {
        self.tiles.around(self.layout().cell(pos), |tile| tile != Tile::Wall).is_empty()
    }

    /// The terrain with its doors as the level begins.
    pub fn untouched(&self) -> Ground<'_> {
        static NOTHING: LazyLock<Overlay> = LazyLock::new(Overlay::default);
        Ground::new(self, &NOTHING)
    }

    pub fn exits(&self) -> impl Iterator<Item = Pos> {
        self.layout().positions().filter(|&pos| self.tile(pos).is_exit())
    }

    pub fn graph(&self) -> &ControlGraph {
        self.graph.get_or_init(|| ControlGraph::build(self, &self.graph_plan))
    }

    /// Whether one who opens doors can walk between the two. It spares searches that must fail.
    pub fn connects(&self, a: Pos, b: Pos) -> bool {
        self.regions.get_or_init(|| Regions::find(&self.untouched().walker(true))).joins(a, b)
    }
}
