//! The shortest route.
//!
//! Many monsters go for the player or answer the same call, so those targets get a shared flow field. For any other
//! target, a monster plans its own route and keeps it in `Mind::plan`.

use super::step::{Steered, step_to};
use crate::ai::mind::Plan;
use crate::ai::navigator::SharedTarget;
use crate::ai::{Action, Context, Mind, Steer};
use crate::grid::{Pos, Ways};
use crate::world::{Tile, by_any_door_beside};

pub fn towards(cx: &mut Context, mind: &mut Mind, target: Pos) -> Steered {
    let next = if let Some(shared) = as_shared(cx, mind, target) {
        mind.plan = None;
        down_the_flow(cx, shared, target)
    } else {
        along_a_plan(cx, mind, target)
    };
    match next {
        Some(to) => step_along(cx, to, Steer::Route),
        None => (Action::Stand, Some(Steer::NoRoute)),
    }
}

/// The step that puts the longest walk between it and the threat.
pub fn away(cx: &mut Context, threat: Pos) -> Steered {
    let (walker, here) = (cx.walker().making_for(threat), cx.pos());
    let exits = cx.walker().exits(here);
    let reachable = walker.ground.terrain.connects(here, threat);
    let flow = cx.navigator.flow(walker, SharedTarget::Player, threat);
    let mut distance = |pos: Pos| {
        let walk = reachable.then(|| flow.distance(&walker, pos)).flatten();
        (walk, pos.span(threat))
    };
    let mut best = (distance(here), here);
    for to in exits {
        if !(cx.percept.is_taken)(to) && distance(to) > best.0 {
            best = (distance(to), to);
        }
    }
    if best.1 == here {
        return (Action::Stand, Some(Steer::Cornered));
    }
    step_along(cx, best.1, Steer::Farther)
}

/// Whether the monster can still get to the target. It leaves a plan for [`towards`] to follow.
pub fn can_reach(cx: &mut Context, mind: &mut Mind, target: Pos) -> bool {
    let shared = as_shared(cx, mind, target);
    // A monster that has been blocked for too long gives up only the target that it was already going to.
    let was_on_its_way = shared.is_some()
        || cx.kind.phasing
        || mind.plan.as_ref().is_some_and(|plan| plan.tiles.last() == Some(&target));
    match shared {
        _ if was_on_its_way && cx.body.is_out_of_patience() => false,
        _ if cx.kind.phasing => true,
        Some(shared) => down_the_flow(cx, shared, target).is_some(),
        None => plan(cx, mind, target).is_some(),
    }
}

fn as_shared(cx: &Context, mind: &Mind, target: Pos) -> Option<SharedTarget> {
    let is_called = mind.heard.is_some_and(|heard| heard.noise.caller().is_some() && heard.at == target);
    (cx.percept.player() == Some(target))
        .then_some(SharedTarget::Player)
        .or(is_called.then_some(SharedTarget::Call))
}

fn down_the_flow(cx: &mut Context, shared: SharedTarget, target: Pos) -> Option<Pos> {
    let (walker, here) = (cx.walker().making_for(target), cx.pos());
    if !walker.ground.terrain.connects(here, target) {
        return None;
    }
    let steps = cx.navigator.flow(walker, shared, target).nearer(&walker, here);
    steps.iter().find(|&&to| !(cx.percept.is_taken)(to)).or(steps.first()).copied()
}

fn along_a_plan(cx: &mut Context, mind: &mut Mind, target: Pos) -> Option<Pos> {
    let walker = cx.walker();
    let (next, after) = match *plan(cx, mind, target)?.ahead() {
        [next, after, ..] if (cx.percept.is_taken)(next) => (next, after),
        [next, ..] => return Some(next),
        [] => return None,
    };
    let mut past_a_fellow = walker.exits(cx.pos()).into_iter();
    Some(past_a_fellow.find(|&to| !(cx.percept.is_taken)(to) && walker.can_step(to, after)).unwrap_or(next))
}

/// Returns the rest of the monster's planned route, or plans a new route if the old one is of no more use.
fn plan<'m>(cx: &mut Context, mind: &'m mut Mind, target: Pos) -> Option<&'m Plan> {
    let (walker, here) = (cx.walker().making_for(target), cx.pos());
    let kept = mind.plan.take().filter(|plan| plan.tiles.last() == Some(&target)).and_then(|mut plan| {
        let is_a_step = |&tile: &Pos| {
            tile.span(here) == 1 && (walker.can_step(here, tile) || walker.exits(here).contains(&tile))
        };
        plan.done += plan.ahead().iter().take(2).rposition(is_a_step)?;
        Some(plan)
    });
    mind.plan =
        kept.or_else(|| Some(Plan { tiles: cx.navigator.cached_route(walker, here, target)?, done: 0 }));
    mind.plan.as_ref()
}

fn step_along(cx: &Context, to: Pos, steer: Steer) -> Steered {
    step_to(cx, by_any_door_beside(cx.pos(), to, |pos| cx.ground.tile(pos) == Tile::ShutDoor), steer)
}
