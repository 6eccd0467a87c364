//! Routes over the map as the player knows it, for travel and for the bots.

use crate::game::{Command, PlayerView};
use crate::grid::{Cell, Dir, Flood, Grid, Layout, Pos, Ways};
use crate::world::{Ground, Tile, by_any_door_beside};

pub struct Chart {
    tiles: Grid<Option<Tile>>,
    /// Whether routes may go through locked doors.
    pub passes_locks: bool,
}

impl Chart {
    pub fn of(view: PlayerView) -> Self {
        Self::drawn(view.layout(), |pos| view.tile(pos))
    }

    /// A chart of the whole level, including what the player has not seen.
    pub fn complete(ground: Ground) -> Self {
        Self::drawn(ground.terrain.layout(), |pos| Some(ground.tile(pos)))
    }

    pub fn drawn(layout: Layout, tile: impl Fn(Pos) -> Option<Tile>) -> Self {
        let mut tiles = Grid::filled(layout, Some(Tile::Wall));
        layout.positions().for_each(|pos| tiles.set(pos, tile(pos)));
        Self { tiles, passes_locks: false }
    }

    /// Copies in the tiles that are in sight. Call it after every turn.
    pub fn update(&mut self, view: PlayerView) {
        view.tiles_in_sight().for_each(|pos| self.tiles.set(pos, view.tile(pos)));
    }

    pub fn tile(&self, pos: Pos) -> Option<Tile> {
        self.tiles[pos]
    }

    /// Whether this tile is next to an unknown one.
    pub fn is_frontier(&self, pos: Pos) -> bool {
        Dir::STRAIGHT.iter().any(|&dir| self.tile(pos.step(dir)).is_none())
    }

    /// The cheapest route to any goal, without `from`. `toll` is a tile's cost, at least 1, or `None` to bar it.
    pub fn route(
        &self,
        flood: &mut Flood,
        from: Pos,
        toll: impl Fn(Pos) -> Option<u32>,
        is_goal: impl Fn(Pos) -> bool,
    ) -> Option<Vec<Pos>> {
        let goal = flood.find(self, [from], u32::MAX, toll, |pos, _| is_goal(pos))?;
        Some(flood.route(self.layout(), goal))
    }

    /// The command for one step of a route. A shut door at its corner is opened first.
    pub fn command(&self, from: Pos, to: Pos) -> Command {
        let to = by_any_door_beside(from, to, |pos| self.tile(pos).is_some_and(Tile::is_shut));
        from.way_to(to).map_or(Command::Wait, Command::go)
    }
}

impl Ways for Chart {
    fn layout(&self) -> Layout {
        self.tiles.layout()
    }

    fn is_open(&self, cell: Cell) -> bool {
        self.tiles[cell]
            .is_some_and(|tile| !tile.is_solid() && (tile != Tile::LockedDoor || self.passes_locks))
    }

    fn stairs(&self, cell: Cell) -> Option<Cell> {
        self.tiles[cell]?.leads(self.layout(), cell)
    }
}
