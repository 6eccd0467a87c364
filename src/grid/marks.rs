//! The costs and parents that a search records for each cell, in buffers that are reused between searches.

use super::ways::Cost;
use super::{Around, Cell, Layout};

/// The longest walk in the largest level costs less than this.
const MAX_COST: Cost = (1 << 56) - 1;

/// The best cost and parent found for each cell. A generation stamp makes clearing almost free, and zeroed pages are
/// not touched until a search reaches them, so a search pays only for the cells that it visits.
#[derive(Default)]
pub struct Marks {
    stamp: u8,
    /// The top byte is the search's stamp, and the rest is `MAX_COST` minus the cost. So a greater rank is from a
    /// newer search, or is a lower cost in the same search.
    ranks: Vec<u64>,
    parents: Vec<u32>,
    /// The cells whose rank is not zero, to be wiped when the stamps run out.
    used: Vec<u32>,
}

impl Marks {
    pub fn clear(&mut self, layout: Layout) {
        if self.ranks.len() != layout.cells() {
            let cells = layout.cells();
            *self = Self { ranks: vec![0; cells], parents: vec![0; cells], ..Self::default() };
        } else if self.stamp == u8::MAX {
            self.stamp = 0;
            self.used.drain(..).for_each(|cell| self.ranks[cell as Cell] = 0);
        }
        self.stamp += 1;
    }

    #[inline]
    fn rank(&self, cost: Cost) -> u64 {
        u64::from(self.stamp) << 56 | (MAX_COST - cost)
    }

    #[inline]
    pub fn cost(&self, cell: Cell) -> Option<Cost> {
        Some(self.rank(0) - self.ranks.get(cell)?).filter(|&cost| cost <= MAX_COST)
    }

    /// A search's start is its own parent.
    pub fn parent(&self, cell: Cell) -> Cell {
        self.parents[cell] as Cell
    }

    /// The neighbours for which this cost would be the best so far.
    #[inline(always)]
    pub fn dearer_around(&self, layout: Layout, cell: Cell, cost: Cost) -> Around {
        let rank = self.rank(cost);
        Around::among(layout, cell, &self.ranks, |known| rank > known)
    }

    /// Records the cost if it is the best so far, and says whether it was.
    #[inline]
    pub fn improve(&mut self, cell: Cell, cost: Cost, parent: Option<Cell>) -> bool {
        let is_better = self.rank(cost) > self.ranks[cell];
        if is_better {
            if self.ranks[cell] == 0 {
                self.used.push(cell as u32);
            }
            self.ranks[cell] = self.rank(cost);
            if let Some(parent) = parent {
                self.parents[cell] = parent as u32;
            }
        }
        is_better
    }
}
