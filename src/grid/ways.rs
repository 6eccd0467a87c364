//! The interface through which searches see a map, and the cost of a step.

use arrayvec::ArrayVec;

use super::around::Around;
use super::{Cell, Dir, Layout, Pos};

/// A distance in fixed point, with 32 fractional bits.
pub type Cost = u64;
pub const STRAIGHT: Cost = 1 << 32;
pub const DIAGONAL: Cost = 6_074_001_000;

/// A map as one walker may cross it.
pub trait Ways {
    fn layout(&self) -> Layout;

    /// Whether the walker can enter this cell. It must be false for the border around the level.
    fn is_open(&self, cell: Cell) -> bool;

    /// The other end of the stairs on this cell.
    fn stairs(&self, cell: Cell) -> Option<Cell>;

    fn is_open_at(&self, pos: Pos) -> bool {
        self.is_open(self.layout().cell(pos))
    }

    /// Which of the tiles round a cell of the level are open.
    #[inline(always)]
    fn around(&self, cell: Cell) -> Around {
        Around::of(self.layout(), cell, |next| self.is_open(next))
    }

    /// The tiles one step away, with no corner cut: straight steps, diagonals, then stairs.
    fn exits(&self, from: Pos) -> ArrayVec<Pos, 9> {
        let (layout, mut exits) = (self.layout(), ArrayVec::new());
        if layout.contains(from) {
            let cell = layout.cell(from);
            exits.extend(self.around(cell).steps().dirs().map(|dir| from.step(dir)));
            exits.extend(self.stairs(cell).map(|other_end| layout.pos(other_end)));
        }
        exits
    }
}

#[inline]
pub fn cost_towards(dir: Dir) -> Cost {
    if dir.is_diagonal() { DIAGONAL } else { STRAIGHT }
}

/// Stairs cost a straight step.
#[inline]
pub fn step_cost(from: Pos, to: Pos) -> Cost {
    if from.x != to.x && from.y != to.y { DIAGONAL } else { STRAIGHT }
}
