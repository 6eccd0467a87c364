//! Breadth-first flood fill, with an optional extra cost for entering a tile.

use std::collections::VecDeque;

use strum::VariantArray;

use super::marks::Marks;
use super::{Cell, Dir, Layout, Pos, Ways};
use crate::work;

/// Spreads over the map in whole steps, nearest tiles first.
#[derive(Default)]
pub struct Flood {
    marks: Marks,
    /// `later[i]` holds the cells that are `i` steps beyond the next wave.
    later: VecDeque<Vec<u32>>,
}

impl Flood {
    /// Visits tiles with their distance until `found` accepts one, and returns that one.
    ///
    /// `toll` is the price in steps, at least 1, of entering a tile, or `None` to keep out.
    pub fn find(
        &mut self,
        ways: &impl Ways,
        starts: impl IntoIterator<Item = Pos>,
        limit: u32,
        toll: impl Fn(Pos) -> Option<u32>,
        mut found: impl FnMut(Pos, u32) -> bool,
    ) -> Option<Pos> {
        let pos = |cell| ways.layout().pos(cell);
        self.find_cell(ways, starts, limit, |cell| toll(pos(cell)), |cell, steps| found(pos(cell), steps))
            .map(pos)
    }

    /// Reaches everything within `limit`; ask [`Self::steps`] afterwards.
    pub fn fill(&mut self, ways: &impl Ways, starts: impl IntoIterator<Item = Pos>, limit: u32) {
        self.find_cell(ways, starts, limit, |_| Some(1), |_, _| false);
    }

    /// Does what [`Self::find`] does with cells, and is faster because it converts none to positions.
    pub fn find_cell(
        &mut self,
        ways: &impl Ways,
        starts: impl IntoIterator<Item = Pos>,
        limit: u32,
        toll: impl Fn(Cell) -> Option<u32>,
        mut found: impl FnMut(Cell, u32) -> bool,
    ) -> Option<Cell> {
        let (layout, Self { marks, later }) = (ways.layout(), self);
        marks.clear(layout);
        later.iter_mut().for_each(Vec::clear);
        let starts = starts.into_iter().filter(|&pos| layout.contains(pos)).map(|pos| layout.cell(pos));
        let mut wave: Vec<u32> =
            starts.filter(|&cell| marks.improve(cell, 0, Some(cell))).map(|cell| cell as u32).collect();
        let strides: [isize; 8] = std::array::from_fn(|dir| layout.stride(Dir::VARIANTS[dir]));
        for steps in 0..=limit {
            work::add(wave.len());
            let mut next_wave = later.pop_front().unwrap_or_default();
            for cell in wave.drain(..).map(|cell| cell as Cell) {
                if marks.cost(cell) != Some(steps.into()) {
                    continue;
                }
                if found(cell, steps) {
                    return Some(cell);
                }
                let dearer = marks.dearer_around(layout, cell, u64::from(steps) + 1);
                let beside = ways.around(cell).steps().and(dearer).dirs();
                for next in
                    beside.map(|dir| cell.wrapping_add_signed(strides[dir as usize])).chain(ways.stairs(cell))
                {
                    let Some(toll) = toll(next) else { continue };
                    if marks.improve(next, u64::from(steps + toll), Some(cell)) {
                        match toll {
                            1 => next_wave.push(next as u32),
                            // The next wave has been taken off, so the queue starts two steps on.
                            _ => put_off(later, toll as usize - 2, next),
                        }
                    }
                }
            }
            later.push_back(std::mem::replace(&mut wave, next_wave));
            if wave.is_empty() && later.iter().all(Vec::is_empty) {
                break;
            }
        }
        None
    }

    /// Returns the distance that the last flood found to a tile. Tiles just past the flood's limit have one too.
    pub fn steps(&self, layout: Layout, pos: Pos) -> Option<u32> {
        self.marks.cost(layout.cell(pos)).map(|steps| steps as u32)
    }

    /// The cell from which the last flood entered this one; a start came from itself.
    pub fn parent(&self, cell: Cell) -> Cell {
        self.marks.parent(cell)
    }

    fn came_from(&self, layout: Layout, pos: Pos) -> Pos {
        layout.pos(self.parent(layout.cell(pos)))
    }

    /// The start from which the last flood reached `pos`.
    pub fn source_of(&self, layout: Layout, mut pos: Pos) -> Pos {
        while self.came_from(layout, pos) != pos {
            pos = self.came_from(layout, pos);
        }
        pos
    }

    /// The tiles from a start, which is left out, to a tile that the last flood reached.
    pub fn route(&self, layout: Layout, to: Pos) -> Vec<Pos> {
        let back = std::iter::successors(Some(to), |&pos| Some(self.came_from(layout, pos)));
        let mut route: Vec<Pos> = back.take_while(|&pos| self.came_from(layout, pos) != pos).collect();
        route.reverse();
        route
    }
}

fn put_off(later: &mut VecDeque<Vec<u32>>, waves: usize, cell: Cell) {
    later.resize_with(later.len().max(waves + 1), Vec::new);
    later[waves].push(cell as u32);
}
