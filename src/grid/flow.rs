//! Flow fields: one lazy search from a target, shared by everyone who walks to it.

use std::collections::VecDeque;

use super::marks::Marks;
use super::ways::{Cost, STRAIGHT, cost_towards, step_cost};
use super::{Cell, Dir, Pos, Ways};
use crate::work;

/// Distances to one target, shared by everyone who goes for it.
///
/// It is Dijkstra's search from the target, run only as far as the farthest asker. The answers
/// are exact distances, so they do not depend on who asked before. Like [`super::Router`], it follows
/// only the routes that take their diagonals first, so most tiles lead on to just one other.
#[derive(Default)]
pub struct Flow {
    marks: Marks,
    /// One FIFO queue for straight steps and one for diagonals. Each stays sorted by cost, so no heap is needed.
    queues: [VecDeque<Front>; 2],
}

#[derive(Clone, Copy)]
struct Front {
    cost: Cost,
    cell: u32,
    /// The direction of the step into this cell. It is `None` at the target, and after stairs.
    arrived: Option<Dir>,
}

impl Flow {
    pub fn aim(&mut self, ways: &impl Ways, target: Pos) {
        let cell = ways.layout().cell(target);
        self.marks.clear(ways.layout());
        self.queues.iter_mut().for_each(VecDeque::clear);
        if ways.layout().contains(target) {
            self.reach(cell, 0, None);
        }
    }

    /// Returns the steps that lead nearer to the target, best first. The list is empty if the target is out of
    /// reach.
    pub fn nearer(&mut self, ways: &impl Ways, from: Pos) -> arrayvec::ArrayVec<Pos, 9> {
        let Some(here) = self.distance(ways, from) else { return Default::default() };
        let cost = |pos: Pos| self.marks.cost(ways.layout().cell(pos));
        let mut steps = ways.exits(from);
        steps.retain(|to| cost(*to).is_some_and(|there| there < here));
        steps.sort_by_key(|&to| cost(to).map(|there| (there + step_cost(from, to), there)));
        steps
    }

    /// Returns the walking distance to the target, and settles the distance of every nearer tile on the way.
    pub fn distance(&mut self, ways: &impl Ways, from: Pos) -> Option<Cost> {
        let layout = ways.layout();
        let wanted = layout.cell(from);
        loop {
            let fronts =
                self.queues.each_ref().map(|queue| queue.front().map_or(Cost::MAX, |front| front.cost));
            let known = self.marks.cost(wanted);
            if known.unwrap_or(Cost::MAX) <= fronts[0].min(fronts[1]) {
                return known;
            }
            let Front { cost, cell, arrived } =
                self.queues[usize::from(fronts[1] < fronts[0])].pop_front()?;
            work::add(1);
            let cell = cell as Cell;
            if self.marks.cost(cell) != Some(cost) {
                continue;
            }
            for dir in ways.around(cell).onward(arrived).dirs() {
                self.reach(cell.wrapping_add_signed(layout.stride(dir)), cost + cost_towards(dir), Some(dir));
            }
            if let Some(other_end) = ways.stairs(cell) {
                self.reach(other_end, cost + STRAIGHT, None);
            }
        }
    }

    #[inline(always)]
    fn reach(&mut self, cell: Cell, cost: Cost, arrived: Option<Dir>) {
        if self.marks.improve(cell, cost, None) {
            let queue = usize::from(arrived.is_some_and(Dir::is_diagonal));
            self.queues[queue].push_back(Front { cost, cell: cell as u32, arrived });
        }
    }
}
