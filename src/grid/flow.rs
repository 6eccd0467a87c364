use std::collections::VecDeque;

use super::ways::{Cost, Marks, STRAIGHT, step_cost};
use super::{Pos, Ways};

/// Distances to one target, shared by everyone who goes for it.
///
/// It is Dijkstra's search from the target, run only as far as the farthest asker. The answers
/// are exact distances, so they do not depend on who asked before.
#[derive(Default)]
pub struct Flow {
    marks: Marks,
    /// Steps come in two lengths, and a plain queue for each stays sorted by itself.
    queues: [VecDeque<(Cost, Pos)>; 2],
}

impl Flow {
    pub fn aim(&mut self, ways: &impl Ways, target: Pos) {
        let cell = ways.layout().cell(target);
        self.marks.clear(ways.layout());
        self.queues.iter_mut().for_each(VecDeque::clear);
        self.marks.improve(cell, 0, cell);
        self.queues[0].push_back((0, target));
    }

    /// The steps that lead nearer to the target, best first. None if it is out of reach.
    pub fn nearer(&mut self, ways: &impl Ways, from: Pos) -> arrayvec::ArrayVec<Pos, 9> {
        let Some(here) = self.distance(ways, from) else { return Default::default() };
        let cost = |pos: Pos| self.marks.cost(ways.layout().cell(pos));
        let mut steps = ways.exits(from);
        steps.retain(|to| cost(*to).is_some_and(|there| there < here));
        steps.sort_by_key(|&to| cost(to).map(|there| (there + step_cost(from, to), there)));
        steps
    }

    /// The walking distance to the target. Every nearer tile is settled too.
    pub fn distance(&mut self, ways: &impl Ways, from: Pos) -> Option<Cost> {
        let layout = ways.layout();
        let wanted = layout.cell(from);
        loop {
            let fronts = self.queues.each_ref().map(|queue| queue.front().map_or(Cost::MAX, |front| front.0));
            let known = self.marks.cost(wanted);
            if known.unwrap_or(Cost::MAX) <= fronts[0].min(fronts[1]) {
                return known;
            }
            let (cost, pos) = self.queues[usize::from(fronts[1] < fronts[0])].pop_front()?;
            let cell = layout.cell(pos);
            if self.marks.cost(cell) != Some(cost) {
                continue;
            }
            ways.each_exit(pos, |next, next_cell| {
                let step = step_cost(pos, next);
                if self.marks.improve(next_cell, cost + step, cell) {
                    self.queues[usize::from(step != STRAIGHT)].push_back((cost + step, next));
                }
            });
        }
    }
}
