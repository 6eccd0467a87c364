//! Tiles and items, what is worked out from them, and what play has changed.

mod control;
mod gait;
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
pub use gait::Gait;
pub use ground::{Ground, Walker, by_any_door_beside};
pub use hints::Hint;
pub(crate) use item::with_items;
pub use item::{Item, Items};
pub use overlay::{Change, Overlay, Prop, PropKind};
pub use regions::Regions;
pub use tile::Tile;

use crate::grid::{Grid, Landmarks, Layout, Pos};

/// The part of a level that play never changes. What is costly is worked out on first use.
#[derive(Debug)]
pub struct Terrain {
    tiles: Grid<Tile>,
    given_hints: BTreeMap<Pos, Hint>,
    graph_plan: GraphPlan,
    graph: OnceLock<ControlGraph>,
    regions: OnceLock<Regions>,
    landmarks: OnceLock<Landmarks>,
    /// Each in reading order.
    pub lamps: Vec<Pos>,
    pub bells: Vec<Pos>,
    /// Whether it has tiles that let a noise or the player through, and stop others who open doors.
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

    /// Whether any way at all joins the two. It spares searches that must fail.
    pub fn connects(&self, a: Pos, b: Pos) -> bool {
        self.regions().joins(a, b)
    }

    /// Noise goes wherever any walker can.
    fn regions(&self) -> &Regions {
        self.regions.get_or_init(|| Regions::find(&self.untouched().walker(Gait::NOISE)))
    }

    pub fn landmarks(&self) -> &Landmarks {
        let noise = self.untouched().walker(Gait::NOISE);
        self.landmarks.get_or_init(|| Landmarks::survey(&noise, &self.regions().main_part()))
    }
}
