//! Dijkstra's search over control points: outward from one monster, or back from a goal that many share.

use std::collections::BTreeMap;

use super::prices::{Prices, Tariff};
use crate::ai::mind::Course;
use crate::grid::Pos;
use crate::work;
use crate::world::PointId;

/// How many shared searches are kept, each for one goal and one set of prices.
pub const MAX_SHARED: usize = 8;
/// How many of the chosen route's first links `detours` bans, one at a time, to find other routes.
const LINKS_TRIED: usize = 8;
/// The units of work counted for pricing the links of one point.
const WORK_PER_POINT: usize = 10;

/// Scratch space and shared searches, which never change an answer.
#[derive(Default)]
pub struct Searches {
    outward: Search,
    /// The shared searches, with the most recently used last.
    shared: Vec<(PointId, Tariff, Search)>,
    /// The latest answer of `detours`, cached because the inspector asks again for every frame.
    detours: Option<(Course, Tariff, Vec<Vec<Pos>>)>,
}

#[derive(Clone, Copy, Default)]
struct Visit {
    /// The lowest cost so far, and the previous point on that route. Ties are broken by reading order.
    best: Option<(u32, Option<PointId>)>,
    /// The point's toll, cached on first use. The outer `None` means that it has not been worked out yet.
    toll: Option<Option<i32>>,
}

#[derive(Default)]
struct Search {
    visits: Vec<Visit>,
    used: Vec<PointId>,
    /// The open points, grouped by their sums. No link costs less than 1, so the order within one sum does not
    /// matter.
    waiting: BTreeMap<u32, Vec<PointId>>,
}

impl Search {
    fn begin(&mut self, prices: &Prices, starts: &[(u32, PointId)]) {
        self.visits.resize(prices.graph().point_count(), Visit::default());
        self.used.drain(..).for_each(|id| self.visits[id.index()] = Visit::default());
        self.waiting.clear();
        starts.iter().for_each(|&(sum, id)| self.offer(id, sum, None));
    }

    fn sum(&self, id: PointId) -> Option<u32> {
        self.visits[id.index()].best.map(|best| best.0)
    }

    fn toll(&mut self, id: PointId, prices: &Prices) -> Option<i32> {
        *self.visits[id.index()].toll.get_or_insert_with(|| {
            self.used.push(id);
            prices.toll(id)
        })
    }

    fn offer(&mut self, id: PointId, sum: u32, by: Option<PointId>) {
        let best = &mut self.visits[id.index()].best;
        if best.is_none_or(|best| sum < best.0) {
            self.used.push(id);
            self.waiting.entry(sum).or_default().push(id);
        }
        *best = Some(best.map_or((sum, by), |best| best.min((sum, by))));
    }

    /// The open points that have the least sum.
    fn next_wave(&mut self) -> Option<(u32, Vec<PointId>)> {
        let (sum, mut wave) = self.waiting.pop_first()?;
        work::add(WORK_PER_POINT * wave.len());
        wave.retain(|&id| self.sum(id) == Some(sum));
        Some((sum, wave))
    }

    /// Searches for the cheapest point that `is_goal`. `may_take` is asked of each link, with the sum at its far
    /// end.
    fn spread(
        &mut self,
        prices: &Prices,
        starts: &[(u32, PointId)],
        may_take: impl Fn((PointId, PointId), u32) -> bool,
        is_goal: impl Fn(PointId) -> bool,
    ) -> Option<Course> {
        let graph = prices.graph();
        self.begin(prices, starts);
        loop {
            let (sum, wave) = self.next_wave()?;
            if let Some(goal) = wave.iter().copied().filter(|&id| is_goal(id)).min() {
                let mut points = self.trace(goal, prices);
                points.reverse();
                return Some(Course { points, goal: graph.point(goal).pos, sum, behind: None });
            }
            for id in wave {
                for link in &graph.point(id).links {
                    if self.sum(link.to).is_none_or(|known| known > sum)
                        && let Some(cost) = prices.cost(link.steps, &link.doors, self.toll(link.to, prices))
                        && may_take((id, link.to), sum.saturating_add(cost))
                    {
                        self.offer(link.to, sum.saturating_add(cost), Some(id));
                    }
                }
            }
        }
    }

    /// The points on the way back from this point to where the search began.
    fn trace(&self, id: PointId, prices: &Prices) -> Vec<Pos> {
        let back = std::iter::successors(Some(id), |id| self.visits[id.index()].best?.1);
        back.map(|id| prices.graph().point(id).pos).collect()
    }
}

impl Searches {
    /// Finds the course to the cheapest point that `is_goal`, without the link that is `banned`.
    pub fn outward(
        &mut self,
        prices: &Prices,
        starts: &[(u32, PointId)],
        banned: Option<(PointId, PointId)>,
        is_goal: impl Fn(PointId) -> bool,
    ) -> Option<Course> {
        self.outward.spread(prices, starts, |link, _| banned != Some(link), is_goal)
    }

    /// Returns exactly the course that [`Self::outward`] would, with ties broken the same way. It tries only the links
    /// that the shared search shows to be on a cheapest route, since no other link can win a tie.
    pub fn outward_to(&mut self, prices: &Prices, start: PointId, goal: PointId) -> Option<Course> {
        let least = self.shared(prices, &[(0, start)], goal)?.sum;
        let (_, _, back) = self.shared.last()?;
        let is_cheapest =
            |(_, to), sum: u32| back.sum(to).is_some_and(|rest| sum.saturating_add(rest) <= least);
        self.outward.spread(prices, &[(0, start)], is_cheapest, |id| id == goal)
    }

    /// A shared search runs only as far as the farthest monster that has asked. Its sums are exact, so they do not
    /// depend on who asked before.
    pub fn shared(&mut self, prices: &Prices, starts: &[(u32, PointId)], goal: PointId) -> Option<Course> {
        let (graph, search) = (prices.graph(), self.back_from(goal, prices));
        let best = |search: &Search| {
            starts.iter().filter_map(|&(walk, id)| Some((search.sum(id)?.saturating_add(walk), id))).min()
        };
        while search.waiting.keys().next().is_some_and(|&next| best(search).is_none_or(|best| next <= best.0))
        {
            let (sum, wave) = search.next_wave()?;
            for id in wave {
                // A link has the same steps and doors both ways.
                let toll = prices.toll(id);
                for link in &graph.point(id).links {
                    if search.sum(link.to).is_none_or(|known| known > sum)
                        && let Some(cost) = prices.cost(link.steps, &link.doors, toll)
                    {
                        search.offer(link.to, sum.saturating_add(cost), Some(id));
                    }
                }
            }
        }
        let (sum, start) = best(search)?;
        Some(Course { points: search.trace(start, prices), goal: graph.point(goal).pos, sum, behind: None })
    }

    /// The cheapest other ways to the goal of a course that has points left.
    pub fn detours(&mut self, prices: &Prices, course: &Course) -> Vec<Vec<Pos>> {
        if let Some((_, _, ways)) =
            self.detours.as_ref().filter(|old| old.0 == *course && prices.go_by(&old.1))
        {
            return ways.clone();
        }
        let (next, id) = (course.points[0], |pos| prices.graph().point_at(pos));
        let going_on = course.points.windows(2).take(LINKS_TRIED).map(|link| (next, [link[0], link[1]]));
        let turning_back = course.behind.map(|behind| (behind, [behind, next]));
        let without = |(from, [a, b]): (Pos, [Pos; 2])| {
            let (goal, banned) = (id(course.goal)?, (id(a)?, id(b)?));
            Some(self.outward(prices, &[(0, id(from)?)], Some(banned), |id| id == goal)?.points)
        };
        let ways: Vec<Vec<Pos>> = going_on.chain(turning_back).filter_map(without).collect();
        self.detours = Some((course.clone(), prices.tariff(), ways.clone()));
        ways
    }

    fn back_from(&mut self, goal: PointId, prices: &Prices) -> &mut Search {
        let entry = match self.shared.iter().rposition(|entry| entry.0 == goal && prices.go_by(&entry.1)) {
            Some(index) => self.shared.remove(index),
            None => {
                let mut search =
                    if self.shared.len() < MAX_SHARED { Search::default() } else { self.shared.remove(0).2 };
                search.begin(prices, &[(0, goal)]);
                (goal, prices.tariff(), search)
            }
        };
        &mut self.shared.push_mut(entry).2
    }
}
