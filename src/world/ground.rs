//! The terrain combined with the overlay, which is how the rules see the world.

use std::sync::LazyLock;

use super::{Change, ControlGraph, Gait, Overlay, PropKind, Regions, Terrain, Tile};
use crate::grid::{Around, Cell, Field, Landmarks, Layout, Pos, Ways};

/// The terrain with what play has changed.
#[derive(Clone, Copy)]
pub struct Ground<'a> {
    pub terrain: &'a Terrain,
    pub overlay: &'a Overlay,
}

impl<'a> Ground<'a> {
    pub fn new(terrain: &'a Terrain, overlay: &'a Overlay) -> Self {
        Self { terrain, overlay }
    }

    #[inline]
    pub fn tile(self, pos: Pos) -> Tile {
        let drawn = self.terrain.tile(pos);
        if drawn.is_door() || drawn == Tile::Lamp { self.fitting(drawn, pos) } else { drawn }
    }

    /// Returns the current state of a door or a lamp. It is cold so that `tile` stays small enough to inline.
    #[cold]
    fn fitting(self, drawn: Tile, pos: Pos) -> Tile {
        match drawn {
            Tile::Lamp if self.overlay.dead_lamps.contains(pos) => Tile::DeadLamp,
            Tile::LockedDoor if !self.overlay.unlocked.contains(pos) => Tile::LockedDoor,
            door if door.is_door() && door.is_shut() == self.overlay.doors.contains(pos) => Tile::OpenDoor,
            door if door.is_door() && self.overlay.has(PropKind::Wedge, pos) => Tile::WedgedDoor,
            door if door.is_door() => Tile::ShutDoor,
            tile => tile,
        }
    }

    pub fn is_smoky(self, pos: Pos) -> bool {
        self.overlay.places_of(PropKind::Smoke).any(|cloud| cloud.is_near(pos, 1))
    }

    /// Returns the tiles that can be seen, or lit, from a tile. Into or out of smoke, sight reaches only one tile.
    pub fn field(self, origin: Pos, radius: u32) -> Field {
        let mut field = Field::cast(origin, radius, |pos| self.tile(pos).is_opaque() || self.is_smoky(pos));
        if self.overlay.places_of(PropKind::Smoke).next().is_some() {
            field.retain(|pos| pos.is_near(origin, 1) || !self.is_smoky(origin) && !self.is_smoky(pos));
        }
        field
    }

    #[inline(always)]
    pub fn is_shut_door(self, cell: Cell) -> bool {
        self.terrain.tiles[cell].is_door() && self.door_in(cell).is_shut()
    }

    /// This is cold so that its callers stay small enough to inline into every search.
    #[cold]
    fn door_in(self, cell: Cell) -> Tile {
        self.tile(self.terrain.layout().pos(cell))
    }

    pub fn walker(self, gait: Gait) -> Walker<'a> {
        let is_any_door_changed =
            !self.overlay.unlocked.is_empty() || self.overlay.places_of(PropKind::Wedge).next().is_some();
        Walker { ground: self, gait, goal: None, minds_changes: !gait.opens_doors() || is_any_door_changed }
    }

    /// Whether two tiles touch on one storey with no corner between them: a blow's reach.
    pub fn touches(self, from: Pos, to: Pos) -> bool {
        let clear = |x, y| self.tile(Pos::new(x, y, from.z)).is_passable();
        from != to
            && from.is_near(to, 1)
            && (from.x == to.x || from.y == to.y || clear(from.x, to.y) && clear(to.x, from.y))
    }

    /// Where the stairs on this tile lead.
    pub fn stairs(self, from: Pos) -> Option<Pos> {
        let layout = self.terrain.layout();
        self.terrain.tile(from).leads(layout, layout.cell(from)).map(|cell| layout.pos(cell))
    }
}

/// The ground as one creature may cross it.
#[derive(Clone, Copy)]
pub struct Walker<'a> {
    pub ground: Ground<'a>,
    pub gait: Gait,
    /// A cell that the walker cannot enter, but that a route may end in.
    goal: Option<Cell>,
    /// Whether the walker must consult the overlay to know which tiles are open.
    minds_changes: bool,
}

impl Walker<'_> {
    /// Lets a route end in `target` even if the walker cannot enter it, as with a lamp, a bell or a hiding place.
    pub fn making_for(self, target: Pos) -> Self {
        if !self.stops_short_of(target) {
            return self;
        }
        Self { goal: Some(self.layout().cell(target)), minds_changes: true, ..self }
    }

    /// Whether the walker must stop beside this tile, because it cannot enter it.
    pub fn stops_short_of(self, target: Pos) -> bool {
        let tile = self.ground.terrain.tile(target);
        (tile.is_fixture() || tile.is_nook()) && !self.gait.passes(tile)
    }

    /// Returns the changes to the world that affect this walker's routes, as part of a cache's key.
    pub fn changes(self) -> Vec<Change> {
        self.ground.overlay.changes_to_routes(self.gait)
    }

    /// Whether the terrain allows this one step, which may be into a door that it opens.
    pub fn can_step(self, from: Pos, to: Pos) -> bool {
        self.is_open_at(to) && (self.ground.touches(from, to) || self.ground.stairs(from) == Some(to))
    }
}

impl Ways for Walker<'_> {
    fn layout(&self) -> Layout {
        self.ground.terrain.layout()
    }

    #[inline(always)]
    fn is_open(&self, cell: Cell) -> bool {
        let tile = self.ground.terrain.tiles[cell];
        if self.minds_changes && tile.is_door() {
            return self.gait.passes(self.ground.door_in(cell));
        }
        self.gait.passes(tile) || self.goal == Some(cell)
    }

    /// Most walkers open doors, and for them this takes no branch.
    #[inline(always)]
    fn around(&self, cell: Cell) -> Around {
        match self.minds_changes {
            false => self.ground.terrain.tiles.around(cell, |tile| self.gait.passes(tile)),
            true => Around::of(self.layout(), cell, |next| self.is_open(next)),
        }
    }

    #[inline]
    fn stairs(&self, cell: Cell) -> Option<Cell> {
        self.ground.terrain.tiles[cell].leads(self.layout(), cell)
    }
}

/// Routes treat doors as open, but a diagonal step may not cut the corner of a shut one. Returns that door if
/// there is one, and otherwise `to`.
pub fn by_any_door_beside(from: Pos, to: Pos, is_shut: impl Fn(Pos) -> bool) -> Pos {
    [Pos { x: to.x, ..from }, Pos { y: to.y, ..from }].into_iter().find(|&pos| is_shut(pos)).unwrap_or(to)
}

/// These answers are worked out on first use, by walking the terrain as the level begins.
impl Terrain {
    /// The terrain with its doors as the level begins.
    pub fn untouched(&self) -> Ground<'_> {
        static NOTHING: LazyLock<Overlay> = LazyLock::new(Overlay::default);
        Ground::new(self, &NOTHING)
    }

    pub fn graph(&self) -> &ControlGraph {
        let (walker, connects) = (self.untouched().walker(Gait::ANY_DOOR), |a, b| self.connects(a, b));
        self.graph.get_or_init(|| ControlGraph::build(&walker, &self.tiles, &self.graph_plan, connects))
    }

    /// Whether any walker could get from one tile to the other. Asking first avoids a search that must fail.
    pub fn connects(&self, a: Pos, b: Pos) -> bool {
        self.regions().joins(a, b)
    }

    /// The regions are found with the gait of noise, which passes wherever any walker can.
    fn regions(&self) -> &Regions {
        self.regions.get_or_init(|| Regions::find(&self.untouched().walker(Gait::NOISE)))
    }

    pub fn landmarks(&self) -> &Landmarks {
        let noise = self.untouched().walker(Gait::NOISE);
        self.landmarks.get_or_init(|| Landmarks::survey(&noise, &self.regions().main_part()))
    }
}
