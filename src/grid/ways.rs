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

    /// Every tile one step away, with no corner cut: straight steps, diagonals, then stairs.
    fn exits(&self, from: Pos) -> ArrayVec<Pos, 9> {
        let layout = self.layout();
        let mut exits = ArrayVec::new();
        if !layout.contains(from) {
            return exits;
        }
        let cell = layout.cell(from);
        let open = |dir: Dir| self.is_open(cell.wrapping_add_signed(layout.stride(dir)));
        let straight = Dir::STRAIGHT.map(open);
        for (i, dir) in Dir::STRAIGHT.into_iter().enumerate() {
            if straight[i] {
                exits.push(from.step(dir));
            }
        }
        for (i, &dir) in Dir::ALL[4..].iter().enumerate() {
            if straight[i] && straight[(i + 1) % 4] && open(dir) {
                exits.push(from.step(dir));
            }
        }
        exits.extend(self.stairs(cell).map(|other| layout.pos(other)));
        exits
    }
}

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

    pub fn cost(&self, cell: Cell) -> Option<Cost> {
        let &(cost, _, stamp) = self.cells.get(cell)?;
        (stamp == self.stamp).then_some(cost)
    }

    /// A search's start is its own parent.
    pub fn parent(&self, cell: Cell) -> Cell {
        self.cells[cell].1 as Cell
    }

    /// Records the cost if it is the best so far, and says whether it was.
    pub fn improve(&mut self, cell: Cell, cost: Cost, parent: Cell) -> bool {
        let mark = &mut self.cells[cell];
        let better = mark.2 != self.stamp || cost < mark.0;
        if better {
            *mark = (cost, parent as u32, self.stamp);
        }
        better
    }
}
