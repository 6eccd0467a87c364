use std::collections::VecDeque;

use super::ways::Marks;
use super::{Layout, Pos, Ways};

/// Spreads over the map in whole steps, nearest tiles first.
#[derive(Default)]
pub struct Flood {
    marks: Marks,
    /// `waves[i]` holds the tiles that are `i` steps beyond the wave being visited.
    waves: VecDeque<Vec<Pos>>,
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
        let layout = ways.layout();
        self.marks.clear(layout);
        self.waves.iter_mut().for_each(Vec::clear);
        let mut wave: Vec<Pos> = starts.into_iter().collect();
        wave.retain(|&pos| self.marks.improve(layout.cell(pos), 0, layout.cell(pos)));
        let mut waiting = wave.len();
        for steps in 0..=limit {
            waiting -= wave.len();
            for pos in wave.drain(..) {
                if self.steps(layout, pos) != Some(steps) {
                    continue;
                }
                if found(pos, steps) {
                    return Some(pos);
                }
                waiting += self.spread(ways, pos, steps, &toll);
            }
            if waiting == 0 {
                break;
            }
            self.waves.push_back(wave);
            wave = self.waves.pop_front()?;
        }
        None
    }

    /// Reaches everything within `limit`; ask [`Self::steps`] afterwards.
    pub fn fill(&mut self, ways: &impl Ways, starts: impl IntoIterator<Item = Pos>, limit: u32) {
        self.find(ways, starts, limit, |_| Some(1), |_, _| false);
    }

    fn spread(
        &mut self,
        ways: &impl Ways,
        from: Pos,
        steps: u32,
        toll: impl Fn(Pos) -> Option<u32>,
    ) -> usize {
        let layout = ways.layout();
        let (cell, mut added) = (layout.cell(from), 0);
        ways.each_exit(from, |next, next_cell| {
            if self.marks.cost(next_cell).is_none_or(|known| known > u64::from(steps + 1))
                && let Some(toll) = toll(next)
                && self.marks.improve(next_cell, u64::from(steps + toll), cell)
            {
                if self.waves.len() < toll as usize {
                    self.waves.resize_with(toll as usize, Vec::new);
                }
                self.waves[toll as usize - 1].push(next);
                added += 1;
            }
        });
        added
    }

    /// The distance found by the last flood. Tiles just past its limit have one too.
    pub fn steps(&self, layout: Layout, pos: Pos) -> Option<u32> {
        self.marks.cost(layout.cell(pos)).map(|steps| steps as u32)
    }

    /// The tile from which the last flood entered `pos`; a start came from itself.
    pub fn came_from(&self, layout: Layout, pos: Pos) -> Pos {
        layout.pos(self.marks.parent(layout.cell(pos)))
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
