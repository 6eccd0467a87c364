//! The world as it stands now, and the few questions that the rules ask of it.

use super::{Overlay, Terrain, Tile};
use crate::grid::{Around, Cell, Layout, Pos, Ways};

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

    pub fn tile(self, pos: Pos) -> Tile {
        match self.terrain.tile(pos) {
            tile if !tile.is_door() || !self.overlay.doors.is_swung(pos) => tile,
            Tile::OpenDoor => Tile::ShutDoor,
            _ => Tile::OpenDoor,
        }
    }

    pub fn blocks_sight(self, pos: Pos) -> bool {
        self.tile(pos).is_opaque()
    }

    #[inline(always)]
    pub fn is_shut_door(self, cell: Cell) -> bool {
        self.terrain.tiles[cell].is_door() && self.door_in(cell) == Tile::ShutDoor
    }

    /// Kept out of line, so that the common case is inlined into every search.
    #[cold]
    fn door_in(self, cell: Cell) -> Tile {
        self.tile(self.terrain.layout().pos(cell))
    }

    pub fn walker(self, opens_doors: bool) -> Walker<'a> {
        Walker { ground: self, opens_doors }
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
    pub opens_doors: bool,
}

impl Walker<'_> {
    /// What a cache of this walker's routes is keyed on.
    pub fn changes(self) -> Vec<Pos> {
        self.ground.overlay.changes_to_routes(self.opens_doors)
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
        !tile.is_solid() && (self.opens_doors || !self.ground.is_shut_door(cell))
    }

    /// Most walkers open doors, and for them this takes no branch.
    #[inline(always)]
    fn around(&self, cell: Cell) -> Around {
        match self.opens_doors {
            true => self.ground.terrain.tiles.around(cell, |tile| !tile.is_solid()),
            false => Around::of(self.layout(), cell, |next| self.is_open(next)),
        }
    }

    #[inline]
    fn stairs(&self, cell: Cell) -> Option<Cell> {
        self.ground.terrain.tiles[cell].leads(self.layout(), cell)
    }
}

/// Routes count a door as open, but nobody cuts the corner of a shut one: the step goes to it instead.
pub fn by_any_door_beside(from: Pos, to: Pos, is_shut: impl Fn(Pos) -> bool) -> Pos {
    [Pos { x: to.x, ..from }, Pos { y: to.y, ..from }].into_iter().find(|&pos| is_shut(pos)).unwrap_or(to)
}
