//! The route with the least sum over the level's control points.
//!
//! It plans afresh on every action, so it answers a change of values at once. One that prices the
//! whole trip does so from its own tile; any other from the point that it is walking to.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use super::{Context, Mind, Steer, Steered, path};
use crate::ai::mind::Course;
use crate::ai::{Body, Danger, Kind};
use crate::grid::Pos;
use crate::world::{ControlGraph, Ground, Link, PointId, Tile};

const USEFUL_ITEM: i32 = -8;
pub const SHUT_DOOR: i32 = 4;
const DANGER: i32 = 12;
const NEAR_PLAYER_WHEN_WOUNDED: i32 = 10;
const NEAR: u32 = 4;

/// What points and links cost one monster, now.
pub struct Prices<'a> {
    pub kind: &'a Kind,
    pub body: &'a Body,
    pub ground: Ground<'a>,
    pub dangers: &'a [Danger],
    /// Where it senses the player.
    pub player: Option<Pos>,
}

impl<'a> Prices<'a> {
    fn of(cx: &Context<'a>) -> Self {
        let Context { kind, body, ground, dangers, .. } = *cx;
        Self { kind, body, ground, dangers, player: cx.percept.player() }
    }

    fn graph(&self) -> &'a ControlGraph {
        self.ground.terrain.graph()
    }

    pub fn value(&self, id: PointId) -> i32 {
        self.graph().point(id).value + self.lure(id) + self.danger(id)
    }

    pub fn lure(&self, id: PointId) -> i32 {
        let mut items = self.ground.overlay.items.at(self.graph().point(id).pos);
        USEFUL_ITEM * i32::from(items.any(|item| self.body.use_for(self.kind, item).is_some()))
    }

    pub fn danger(&self, id: PointId) -> i32 {
        let pos = self.graph().point(id).pos;
        let dangerous = self.dangers.iter().any(|danger| self.graph().nearest(danger.at) == Some(id));
        let feared = self.body.hp < self.kind.hp && self.player.is_some_and(|at| at.is_near(pos, NEAR));
        DANGER * i32::from(dangerous) + NEAR_PLAYER_WHEN_WOUNDED * i32::from(feared)
    }

    fn cost(&self, link: &Link) -> Option<u32> {
        let shut = link.doors.iter().filter(|&&door| self.ground.tile(door) == Tile::ShutDoor).count() as i32;
        let sum = link.steps as i32 + SHUT_DOOR * shut + self.value(link.to);
        let can_pass = link.doors.iter().all(|&door| {
            !self.ground.tile(door).is_shut() || self.kind.gait().passes(self.ground.tile(door))
        });
        can_pass.then_some(sum.max(1) as u32)
    }

    /// The price of a walk to the first of some points, and of the links from there to the last.
    pub fn sum(&self, walk: &[Pos], points: &[Pos]) -> u32 {
        let first = match points.first().and_then(|&pos| self.graph().point_at(pos)) {
            Some(to) if !walk.is_empty() => {
                self.cost(&Link { to, steps: walk.len() as u32, doors: walk.to_vec() })
            }
            _ => Some(walk.len() as u32),
        };
        self.links_along(points)
            .into_iter()
            .filter_map(|link| self.cost(link))
            .chain(first)
            .fold(0, u32::saturating_add)
    }

    /// The cheapest link from each of these points to the next.
    pub fn links_along(&self, points: &[Pos]) -> Vec<&'a Link> {
        let graph = self.graph();
        let link = |pair: &[Pos]| {
            let links = graph
                .point(graph.point_at(pair[0])?)
                .links
                .iter()
                .filter(|link| graph.point(link.to).pos == pair[1]);
            links.min_by_key(|link| self.cost(link).unwrap_or(u32::MAX))
        };
        points.windows(2).filter_map(link).collect()
    }

    /// The points of the cheapest route that does without one link.
    pub fn cheapest_without(&self, from: Pos, to: Pos, link: [Pos; 2]) -> Option<Vec<Pos>> {
        let id = |pos| self.graph().point_at(pos);
        let (goal, banned) = (id(to)?, (id(link[0])?, id(link[1])?));
        Some(self.cheapest(&[(0, id(from)?)], Some(banned), |id| id == goal)?.points)
    }

    /// Dijkstra's search to the cheapest point that `is_goal`. Ties go by reading order.
    fn cheapest(
        &self,
        starts: &[(u32, PointId)],
        banned: Option<(PointId, PointId)>,
        is_goal: impl Fn(PointId) -> bool,
    ) -> Option<Course> {
        let graph = self.graph();
        let mut came_from = BTreeMap::new();
        let mut queue = BinaryHeap::from_iter(starts.iter().map(|&(sum, id)| Reverse((sum, id, None))));
        while let Some(Reverse((sum, id, parent))) = queue.pop() {
            if came_from.contains_key(&id) {
                continue;
            }
            came_from.insert(id, parent);
            if is_goal(id) {
                let back = std::iter::successors(Some(id), |id| came_from[id]);
                let mut points: Vec<Pos> = back.map(|id| graph.point(id).pos).collect();
                points.reverse();
                return Some(Course { points, goal: graph.point(id).pos, sum, behind: None });
            }
            for link in &graph.point(id).links {
                if let Some(cost) = self.cost(link).filter(|_| banned != Some((id, link.to))) {
                    queue.push(Reverse((sum.saturating_add(cost), link.to, Some(id))));
                }
            }
        }
        None
    }
}

pub fn towards(cx: &mut Context, mind: &mut Mind, target: Pos) -> Steered {
    let graph = cx.ground.terrain.graph();
    if let Some(goal) = graph.nearest(target) {
        let goal_pos = graph.point(goal).pos;
        let on_last_stretch =
            mind.course.as_ref().is_some_and(|old| old.points.is_empty() && old.goal == goal_pos);
        if on_last_stretch || graph.nearest(cx.pos()) == Some(goal) {
            mind.course = Some(Course { points: Vec::new(), goal: goal_pos, sum: 0, behind: None });
        } else if let Some(steered) = follow(cx, mind, |id| id == goal) {
            return steered;
        }
    }
    path::towards(cx, mind, target)
}

pub fn away(cx: &mut Context, mind: &mut Mind, threat: Pos) -> Steered {
    let (graph, here) = (cx.ground.terrain.graph(), cx.pos());
    let is_away = |pos: Pos| pos.z != threat.z || pos.span(threat) > here.span(threat).max(pos.span(here));
    // A point that it was making for may lie towards the threat.
    mind.course.take_if(|old| !old.points.first().is_some_and(|&next| is_away(next)));
    follow(cx, mind, |id| is_away(graph.point(id).pos)).unwrap_or_else(|| path::away(cx, threat))
}

fn follow(cx: &mut Context, mind: &mut Mind, is_goal: impl Fn(PointId) -> bool) -> Option<Steered> {
    let course = if cx.wits.prices_whole_trip {
        from_its_tile(cx, mind, is_goal)
    } else {
        from_its_point(cx, mind, is_goal)
    }?;
    let (action, steer) = path::towards(cx, mind, *course.points.first()?);
    let sum = course.sum;
    (steer != Some(Steer::NoRoute)).then(|| {
        mind.course = Some(course);
        (action, Some(Steer::ByPoints { sum }))
    })
}

fn from_its_tile(cx: &mut Context, mind: &mut Mind, is_goal: impl Fn(PointId) -> bool) -> Option<Course> {
    let (graph, here, walker, prices) = (cx.ground.terrain.graph(), cx.pos(), cx.walker(), Prices::of(cx));
    let on_a_link = mind.course.take().and_then(|old| Some([*old.points.first()?, old.behind?]));
    let ends: Vec<Pos> = match on_a_link {
        Some([next, _]) if next == here => vec![here],
        Some(ends) if !cx.body.is_out_of_patience() => ends.into(),
        _ => {
            let nearest = graph.point(graph.nearest(here)?);
            let linked =
                nearest.links.iter().map(|link| graph.point(link.to).pos).filter(|_| nearest.pos != here);
            linked.chain([nearest.pos]).collect()
        }
    };
    let mut starts = Vec::new();
    for &end in &ends {
        // A walk that passes another of them joins the graph there, and must pay for it.
        let is_direct = |walk: &Vec<Pos>| !walk.iter().any(|pos| *pos != end && ends.contains(pos));
        let walk = if end == here {
            Some(Vec::new())
        } else {
            cx.navigator.route(walker, here, end).filter(is_direct)
        };
        starts.extend(walk.map(|walk| prices.sum(&walk, &[end])).zip(graph.point_at(end)));
    }
    let mut course = prices.cheapest(&starts, None, is_goal)?;
    course.behind = match on_a_link {
        _ if course.points[0] == here => Some(course.points.remove(0)),
        Some([next, behind]) if course.points[0] == behind => Some(next),
        Some([next, behind]) if course.points[0] == next => Some(behind),
        _ => starts
            .iter()
            .map(|start| graph.point(start.1).pos)
            .filter(|&end| end != course.points[0])
            .min_by_key(|end| end.span(here)),
    };
    Some(course)
}

fn from_its_point(cx: &mut Context, mind: &mut Mind, is_goal: impl Fn(PointId) -> bool) -> Option<Course> {
    let graph = cx.ground.terrain.graph();
    let making_for = mind.course.take().and_then(|old| graph.point_at(*old.points.first()?));
    let mut course =
        Prices::of(cx).cheapest(&[(0, making_for.or(graph.nearest(cx.pos()))?)], None, is_goal)?;
    let reached = course.points[0] == cx.pos() || cx.body.is_out_of_patience();
    if reached || making_for.is_none() && is_past_first_point(cx, &course) {
        course.points.remove(0);
    }
    Some(course)
}

/// Whether it already stands on the first link, where joining at its start would be a step back.
fn is_past_first_point(cx: &mut Context, course: &Course) -> bool {
    let (walker, here) = (cx.walker(), cx.pos());
    let [first, second, ..] = course.points[..] else { return false };
    let mut steps = |from| cx.navigator.route(walker, from, second).map(|route| route.len());
    steps(here).zip(steps(first)).is_some_and(|(mine, whole)| mine < whole)
}
