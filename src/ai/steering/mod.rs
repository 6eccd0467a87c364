//! Steering turns a monster's target into one step.

pub mod graph;
mod hints;
pub mod path;
mod slide;
mod step;
mod terminator;

use super::{Context, Mind, Steer, Steering};
use crate::grid::Pos;
use step::Steered;

pub fn towards(steering: Steering, cx: &mut Context, mind: &mut Mind, target: Pos) -> Steered {
    // Every steering takes the straight step if the monster is phasing, or if the target is one step away.
    if cx.kind.phasing || cx.walker().making_for(target).can_step(cx.pos(), target) && cx.pos().z == target.z
    {
        (mind.sidestep, mind.plan) = (None, None);
        let (action, steer) = terminator::towards(cx, target);
        let has_a_route = !cx.kind.phasing && matches!(steering, Steering::Path | Steering::Graph);
        return (action, if has_a_route { Some(Steer::Route) } else { steer });
    }
    match steering {
        Steering::Terminator => terminator::towards(cx, target),
        Steering::Slide => slide::towards(cx, mind, target),
        Steering::Hints => hints::towards(cx, mind, target),
        Steering::Path => path::towards(cx, mind, target),
        Steering::Graph => graph::towards(cx, mind, target),
    }
}

pub fn away(steering: Steering, cx: &mut Context, mind: &mut Mind, threat: Pos) -> Steered {
    let here = cx.pos();
    let mirrored = here.offset(here.x - threat.x, here.y - threat.y);
    let (action, steer) = match steering {
        _ if cx.kind.phasing => terminator::towards(cx, mirrored),
        Steering::Path => path::away(cx, threat),
        Steering::Graph => graph::away(cx, mind, threat),
        Steering::Terminator | Steering::Slide | Steering::Hints => towards(steering, cx, mind, mirrored),
    };
    (action, steer.map(|steer| if steer == Steer::Straight { Steer::Reversed } else { steer }))
}
