//! The connected regions of a level.

use std::collections::BTreeMap;

use crate::grid::{Cell, Dir, Layout, Pos, Ways};
use crate::work;

/// A region number for each cell. Connected cells share a number, and those that the walker cannot enter have 0.
#[derive(Debug)]
pub struct Regions {
    layout: Layout,
    numbers: Vec<u32>,
}

impl Regions {
    pub fn find(ways: &impl Ways) -> Self {
        let layout = ways.layout();
        let mut regions = Self { layout, numbers: vec![0; layout.cells()] };
        work::add(layout.cells());
        for cell in 0..layout.cells() {
            if regions.numbers[cell] == 0 && ways.is_open(cell) {
                regions.fill(ways, cell);
            }
        }
        regions
    }

    /// The number that the tiles of one region share.
    pub fn number(&self, pos: Pos) -> Option<u32> {
        Some(self.numbers[self.layout.cell(pos)]).filter(|&number| number != 0)
    }

    pub fn joins(&self, a: Pos, b: Pos) -> bool {
        let [a, b] = [a, b].map(|pos| self.numbers[self.layout.cell(pos)]);
        a != 0 && a == b
    }

    /// Returns the tiles of the largest region.
    pub fn main_part(&self) -> Vec<Pos> {
        let mut sizes = BTreeMap::new();
        for run in self.numbers.chunk_by(|a, b| a == b).filter(|run| run[0] != 0) {
            *sizes.entry(run[0]).or_insert(0) += run.len();
        }
        let largest = sizes.into_iter().max_by_key(|&(_, size)| size).map(|(number, _)| number);
        self.layout.positions().filter(|&pos| Some(self.numbers[self.layout.cell(pos)]) == largest).collect()
    }

    /// Numbers one region by a scanline fill. Corners cannot be cut, so diagonal neighbours need no check.
    fn fill(&mut self, ways: &impl Ways, start: Cell) {
        let (row, mut waiting) = (self.layout.stride(Dir::S) as usize, vec![start]);
        while let Some(seed) = waiting.pop() {
            if self.numbers[seed] != 0 {
                continue;
            }
            let first = (0..=seed).rev().take_while(|&cell| ways.is_open(cell)).last().unwrap_or(seed);
            for cell in (first..).take_while(|&cell| ways.is_open(cell)) {
                self.numbers[cell] = start as u32;
                let begins_a_stretch =
                    |&next: &Cell| ways.is_open(next) && (cell == first || !ways.is_open(next - 1));
                waiting.extend([cell - row, cell + row].into_iter().filter(begins_a_stretch));
                waiting.extend(ways.stairs(cell));
            }
        }
    }
}
