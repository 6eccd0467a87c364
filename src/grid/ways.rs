//! What every search shares: the rule of a step, its cost, and a scratch pad.

use arrayvec::ArrayVec;

use super::{Cell, Dir, Layout, Pos};

/// A distance in fixed point, with 32 fractional bits.
pub type Cost = u64;
pub const STRAIGHT: Cost = 1 << 32;
pub const DIAGONAL: Cost = 6_074_001_000;

/// A map as one walker may cross it.
pub trait Ways {
    fn layout(&self) -> Layout;

    /// False for the border.
    fn is_open(&self, cell: Cell) -> bool;

    /// The other end of the stairs on this cell.
    fn stairs(&self, cell: Cell) -> Option<Cell>;

    fn is_open_at(&self, pos: Pos) -> bool {
        self.is_open(self.layout().cell(pos))
    }

    /// Visits every tile one step away, with no corner cut: straight steps, diagonals, then stairs.
    #[inline(always)]
    fn each_exit(&self, from: Pos, mut visit: impl FnMut(Pos, Cell)) {
        let layout = self.layout();
        if !layout.contains(from) {
            return;
        }
        let (cell, row) = (layout.cell(from), layout.stride(Dir::S) as usize);
        let (above, below) = (cell - row, cell + row);
        let (n, e, s, w) =
            (self.is_open(above), self.is_open(cell + 1), self.is_open(below), self.is_open(cell - 1));
        let other_end = self.stairs(cell);
        let steps = [
            (n, from.offset(0, -1), above),
            (e, from.offset(1, 0), cell + 1),
            (s, from.offset(0, 1), below),
            (w, from.offset(-1, 0), cell - 1),
            (n & e & self.is_open(above + 1), from.offset(1, -1), above + 1),
            (s & e & self.is_open(below + 1), from.offset(1, 1), below + 1),
            (s & w & self.is_open(below - 1), from.offset(-1, 1), below - 1),
            (n & w & self.is_open(above - 1), from.offset(-1, -1), above - 1),
            other_end.map_or((false, from, cell), |end| (true, layout.pos(end), end)),
        ];
        // One call, so that the visitor is inlined.
        for &(is_open, pos, cell) in &steps {
            if is_open {
                visit(pos, cell);
            }
        }
    }

    fn exits(&self, from: Pos) -> ArrayVec<Pos, 9> {
        let mut exits = ArrayVec::new();
        self.each_exit(from, |pos, _| exits.push(pos));
        exits
    }
}

#[inline]
pub fn step_cost(from: Pos, to: Pos) -> Cost {
    if from.x != to.x && from.y != to.y { DIAGONAL } else { STRAIGHT }
}

/// The best cost and parent found for each cell. Stamps make clearing free, and zeroed pages
/// are not touched until a search reaches them, so a search costs what it visits.
#[derive(Default)]
pub struct Marks {
    stamp: u32,
    cells: Vec<(Cost, u32, u32)>,
}

impl Marks {
    pub fn clear(&mut self, layout: Layout) {
        if self.cells.len() != layout.cells() || self.stamp == u32::MAX {
            *self = Self { stamp: 0, cells: vec![(0, 0, 0); layout.cells()] };
        }
        self.stamp += 1;
    }

    #[inline]
    pub fn cost(&self, cell: Cell) -> Option<Cost> {
        let &(cost, _, stamp) = self.cells.get(cell)?;
        (stamp == self.stamp).then_some(cost)
    }

    /// A search's start is its own parent.
    pub fn parent(&self, cell: Cell) -> Cell {
        self.cells[cell].1 as Cell
    }

    /// Records the cost if it is the best so far, and says whether it was.
    #[inline]
    pub fn improve(&mut self, cell: Cell, cost: Cost, parent: Cell) -> bool {
        let mark = &mut self.cells[cell];
        let better = mark.2 != self.stamp || cost < mark.0;
        if better {
            *mark = (cost, parent as u32, self.stamp);
        }
        better
    }
}
