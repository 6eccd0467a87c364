//! Shortest routes, by A* over jump points (Harabor and Grastien, 2011), with no corner cut.
//!
//! Among equally short routes only the one that takes its diagonals first is searched, so a run
//! across open floor costs a scan and no queue. The search stops only where that route may
//! turn: past the end of a wall, on stairs, and at the goal.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::marks::Marks;
use super::ways::{Cost, DIAGONAL, STRAIGHT, cost_towards};
use super::{Cell, Dir, Landmarks, Layout, Pos, Ways};
use crate::work;

/// A scan stops after this many tiles, so that a short route in a vast hall does not scan the whole hall.
const LONGEST_JUMP: u32 = 48;
/// The units of work counted for expanding one jump point, apart from its scans.
const EXPANSION_WORK: usize = 30;
/// A scan passes this many tiles for one unit of work.
const SCANNED_PER_UNIT: usize = 2;

/// Each entry packs the estimated total, the steps still to go and the cell, so that it sorts in that order.
type Queue = BinaryHeap<Reverse<u128>>;

/// Finds routes, and keeps its buffers between them.
#[derive(Default)]
pub struct Router {
    marks: Marks,
    queue: Queue,
    /// Places to expand at once. A corridor leaves no choice, so its bends skip the queue.
    bends: Vec<(Pos, Cost)>,
}

impl Router {
    /// The tiles of a shortest route, without `from` and with `to`.
    pub fn route(&mut self, ways: &impl Ways, from: Pos, to: Pos) -> Option<Vec<Pos>> {
        self.route_by(ways, None, from, to)
    }

    /// Does what [`Self::route`] does. With landmarks it is faster, and may choose another of the shortest routes.
    pub fn route_by(
        &mut self,
        ways: &impl Ways,
        landmarks: Option<&Landmarks>,
        from: Pos,
        to: Pos,
    ) -> Option<Vec<Pos>> {
        let layout = ways.layout();
        if !ways.is_open_at(from) || !ways.is_open_at(to) {
            return None;
        }
        let scanner = Scanner { ways, landmarks, layout, to, goal: layout.cell(to) };
        self.marks.clear(layout);
        self.queue.clear();
        self.reach(&scanner, from, 0, layout.cell(from));
        loop {
            while let Some((pos, cost)) = self.bends.pop() {
                self.expand(&scanner, pos, cost);
            }
            let Reverse(entry) = self.queue.pop()?;
            let (total, cell) = ((entry >> 64) as Cost, entry as u32 as Cell);
            if cell == scanner.goal {
                return Some(self.retrace(ways, cell));
            }
            let pos = layout.pos(cell);
            let cost = total - scanner.estimate(pos, cell);
            if self.marks.cost(cell) == Some(cost) {
                self.expand(&scanner, pos, cost);
            }
        }
    }

    fn reach<W: Ways>(&mut self, scanner: &Scanner<W>, pos: Pos, cost: Cost, parent: Cell) {
        let cell = scanner.layout.cell(pos);
        if !self.marks.improve(cell, cost, Some(parent)) {
            return;
        }
        if scanner.is_bend(cell) {
            self.bends.push((pos, cost));
        } else {
            let rest = scanner.estimate(pos, cell);
            self.queue.push(Reverse(
                u128::from(cost + rest) << 64 | u128::from(rest / STRAIGHT) << 32 | cell as u128,
            ));
        }
    }

    fn expand<W: Ways>(&mut self, scanner: &Scanner<W>, pos: Pos, cost: Cost) {
        let (layout, cell) = (scanner.layout, scanner.layout.cell(pos));
        let arrived = layout.pos(self.marks.parent(cell)).dir_to(pos);
        work::add(EXPANSION_WORK);
        for dir in scanner.onward(cell, arrived) {
            if let Some(steps) = scanner.jump(cell, dir) {
                let (dx, dy) = dir.delta();
                self.reach(
                    scanner,
                    pos.offset(dx * steps as i32, dy * steps as i32),
                    cost + cost_towards(dir) * Cost::from(steps),
                    cell,
                );
            }
        }
        if let Some(other_end) = scanner.ways.stairs(cell) {
            self.reach(scanner, layout.pos(other_end), cost + STRAIGHT, cell);
        }
    }

    fn retrace(&self, ways: &impl Ways, goal: Cell) -> Vec<Pos> {
        let layout = ways.layout();
        let mut route = Vec::new();
        let mut pos = layout.pos(goal);
        loop {
            let parent = layout.pos(self.marks.parent(layout.cell(pos)));
            let Some(back) = pos.way_to(parent) else { break };
            while pos != parent {
                route.push(pos);
                pos = pos.go(back);
            }
        }
        route.reverse();
        route
    }
}

struct Scanner<'a, W> {
    ways: &'a W,
    landmarks: Option<&'a Landmarks>,
    layout: Layout,
    to: Pos,
    goal: Cell,
}

impl<W: Ways> Scanner<'_, W> {
    #[inline(always)]
    fn open(&self, cell: Cell, stride: isize) -> bool {
        self.ways.is_open(cell.wrapping_add_signed(stride))
    }

    /// Returns a lower bound on the cost from `pos` to the goal.
    fn estimate(&self, pos: Pos, cell: Cell) -> Cost {
        let (dx, dy, dz) = (pos.x.abs_diff(self.to.x), pos.y.abs_diff(self.to.y), pos.z.abs_diff(self.to.z));
        let unwalled = DIAGONAL * Cost::from(dx.min(dy)) + STRAIGHT * Cost::from(dx.abs_diff(dy) + dz);
        self.landmarks.map_or(unwalled, |landmarks| landmarks.least_between(cell, self.goal).max(unwalled))
    }

    fn is_stop(&self, cell: Cell) -> bool {
        cell == self.goal || self.ways.stairs(cell).is_some()
    }

    fn is_bend(&self, cell: Cell) -> bool {
        let openings = Dir::STRAIGHT.iter().filter(|&&dir| self.open(cell, self.layout.stride(dir)));
        openings.count() <= 2 && !self.is_stop(cell)
    }

    /// The steps by which a route can go on, in the order that breaks ties.
    fn onward(&self, cell: Cell, arrived: Option<Dir>) -> arrayvec::ArrayVec<Dir, 8> {
        let onward = self.ways.around(cell).onward(arrived);
        let Some(ahead) = arrived else { return onward.dirs().collect() };
        [0, -2, -1, 2, 1]
            .map(|turn| ahead.turned(turn))
            .into_iter()
            .filter(|&dir| onward.contains(dir))
            .collect()
    }

    /// Returns the number of steps to the next jump point in this direction.
    fn jump(&self, from: Cell, dir: Dir) -> Option<u32> {
        let layout = self.layout;
        if !dir.is_diagonal() {
            return self.jump_straight(from, layout.stride(dir), layout.stride(dir.turned(2)));
        }
        let [a, b] = dir.components().map(|part| layout.stride(part));
        let mut cell = from;
        for steps in 1..=LONGEST_JUMP {
            if !(self.open(cell, a) && self.open(cell, b) && self.open(cell, a + b)) {
                return None;
            }
            cell = cell.wrapping_add_signed(a + b);
            if self.is_stop(cell)
                || self.jump_straight(cell, a, b).is_some()
                || self.jump_straight(cell, b, a).is_some()
            {
                return Some(steps);
            }
        }
        Some(LONGEST_JUMP)
    }

    #[inline(always)]
    fn jump_straight(&self, cell: Cell, ahead: isize, side: isize) -> Option<u32> {
        let scan = self.scan(cell, ahead, side);
        let (Ok(steps) | Err(steps)) = scan;
        work::add(steps as usize / SCANNED_PER_UNIT);
        scan.ok()
    }

    /// Returns `Ok` with the steps to the next jump point, or `Err` with the steps to the wall.
    #[inline(always)]
    fn scan(&self, mut cell: Cell, ahead: isize, side: isize) -> Result<u32, u32> {
        let sides = |cell| (self.open(cell, side), self.open(cell, -side));
        let mut before = sides(cell);
        for steps in 1..=LONGEST_JUMP {
            if !self.open(cell, ahead) {
                return Err(steps);
            }
            cell = cell.wrapping_add_signed(ahead);
            let now = sides(cell);
            if now.0 & !before.0 | now.1 & !before.1 | self.is_stop(cell) {
                return Ok(steps);
            }
            before = now;
        }
        Ok(LONGEST_JUMP)
    }
}
