//! Graph steering: the cheapest route over the level's control points.
//!
//! The route is planned afresh on every action, so a change of prices takes effect at once. With `prices_whole_trip` it
//! is priced from the monster's own tile, and otherwise from the point that the monster is walking to.

mod prices;
pub mod search;

use super::path;
use super::step::Steered;
use crate::ai::mind::Course;
use crate::ai::{Context, Mind, Steer};
use crate::grid::Pos;
use crate::world::{Ground, PointId};
pub use prices::{Danger, Prices, SHUT_DOOR};
pub use search::Searches;

#[derive(Clone, Copy)]
enum Goal<'a> {
    Point(PointId),
    Any(&'a dyn Fn(PointId) -> bool),
}

pub fn towards(cx: &mut Context, mind: &mut Mind, target: Pos) -> Steered {
    let graph = cx.ground.terrain.graph();
    if let Some(goal) = graph.nearest(target) {
        let goal_pos = graph.point(goal).pos;
        let on_last_stretch =
            mind.course.as_ref().is_some_and(|old| old.points.is_empty() && old.goal == goal_pos);
        // Where the level sets link costs, a monster keeps to the graph even near the goal, since the direct way there
        // may be an expensive link.
        let is_on_a_link = graph.has_own_costs
            && cx.pos() != goal_pos
            && mind.course.as_ref().is_some_and(|old| !old.points.is_empty());
        if on_last_stretch || graph.nearest(cx.pos()) == Some(goal) && !is_on_a_link {
            mind.course = Some(Course { points: Vec::new(), goal: goal_pos, sum: 0, behind: None });
        } else if let Some(steered) = follow(cx, mind, Goal::Point(goal)) {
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
    follow(cx, mind, Goal::Any(&|id| is_away(graph.point(id).pos))).unwrap_or_else(|| path::away(cx, threat))
}

fn follow(cx: &mut Context, mind: &mut Mind, goal: Goal) -> Option<Steered> {
    let course = if cx.ai_rules.prices_whole_trip {
        from_its_tile(cx, mind, goal)
    } else {
        from_its_point(cx, mind, goal)
    }?;
    let (action, steer) = path::towards(cx, mind, *course.points.first()?);
    let sum = course.sum;
    (steer != Some(Steer::NoRoute)).then(|| {
        mind.course = Some(course);
        (action, Some(Steer::ByPoints { sum }))
    })
}

fn from_its_tile(cx: &mut Context, mind: &mut Mind, goal: Goal) -> Option<Course> {
    let (graph, here, walker) = (cx.ground.terrain.graph(), cx.pos(), cx.walker());
    // Prices use the doors as they were before any monster acted in this turn, so that monsters can share a search.
    let prices = Prices { ground: Ground::new(cx.ground.terrain, cx.before_any_acted), ..prices_for(cx) };
    let on_a_link = mind.course.take().and_then(|old| Some([*old.points.first()?, old.behind?]));
    let ends: Vec<Pos> = match on_a_link {
        Some([next, _]) if next == here => vec![here],
        Some([next, _]) if graph.has_own_costs && !cx.body.is_out_of_patience() => vec![next],
        Some(ends) if !cx.body.is_out_of_patience() => ends.into(),
        _ => {
            let nearest = graph.point(graph.nearest(here)?);
            let linked = nearest
                .links
                .iter()
                .map(|link| graph.point(link.to).pos)
                .filter(|_| nearest.pos != here && !graph.has_own_costs);
            linked.chain([nearest.pos]).collect()
        }
    };
    let mut starts = Vec::new();
    for &end in &ends {
        // A walk that passes another control point joins the graph there, and must pay that point's price.
        let is_direct = |walk: &Vec<Pos>| !walk.iter().any(|pos| *pos != end && ends.contains(pos));
        let walk = if end == here {
            Some(Vec::new())
        } else {
            cx.navigator.route(walker, here, end).filter(is_direct)
        };
        starts.extend(walk.map(|walk| prices.sum(&walk, &[end])).zip(graph.point_at(end)));
    }
    let mut course = match goal {
        Goal::Point(goal) => cx.navigator.graph_searches.shared(&prices, &starts, goal),
        Goal::Any(is_goal) => cx.navigator.graph_searches.outward(&prices, &starts, None, is_goal),
    }?;
    // A link's price leaves out any door that is not a control point, so going back to the link's start and along it
    // again can seem cheaper than walking on. Drop that backward leg.
    if cx.ai_rules.keeps_to_its_link
        && on_a_link.is_some_and(|[next, behind]| course.points.starts_with(&[behind, next]))
    {
        course.points.remove(0);
    }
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

fn from_its_point(cx: &mut Context, mind: &mut Mind, goal: Goal) -> Option<Course> {
    let graph = cx.ground.terrain.graph();
    let making_for = mind.course.take().and_then(|old| graph.point_at(*old.points.first()?));
    let (prices, start) = (prices_for(cx), making_for.or(graph.nearest(cx.pos()))?);
    let mut course = match goal {
        Goal::Point(goal) => cx.navigator.graph_searches.outward_to(&prices, start, goal),
        Goal::Any(is_goal) => cx.navigator.graph_searches.outward(&prices, &[(0, start)], None, is_goal),
    }?;
    let reached = course.points[0] == cx.pos() || cx.body.is_out_of_patience();
    if reached || making_for.is_none() && is_past_first_point(cx, &course) {
        course.points.remove(0);
    }
    Some(course)
}

/// Whether the monster is already part of the way along the first link, so that the first point is behind it.
fn is_past_first_point(cx: &mut Context, course: &Course) -> bool {
    let (walker, here) = (cx.walker(), cx.pos());
    let [first, second, ..] = course.points[..] else { return false };
    let mut steps = |from| cx.navigator.route(walker, from, second).map(|route| route.len());
    steps(here).zip(steps(first)).is_some_and(|(mine, whole)| mine < whole)
}

fn prices_for<'a>(cx: &Context<'a>) -> Prices<'a> {
    let Context { kind, body, ground, dangers, .. } = *cx;
    Prices { kind, body, ground, dangers, player: cx.percept.player() }
}
