//! Hint steering: the terminator step, or when that is blocked, the sidestep that the wall points to.

use super::step::{Steered, step};
use super::terminator;
use crate::ai::mind::Sidestep;
use crate::ai::{Context, Mind, Steer};
use crate::grid::{Dir, Pos};

pub fn towards(cx: &Context, mind: &mut Mind, target: Pos) -> Steered {
    // The monster finishes a sidestep once begun. Otherwise the straight step would pull it back after each tile.
    if let Some(Sidestep::Hint { dir, heading }) = mind.sidestep {
        if !cx.can_go(heading) && cx.can_go(dir) {
            return step(cx, dir, Steer::FollowsHint { dir });
        }
        mind.sidestep = None;
        return step(cx, heading, Steer::LeavesHint { dir: heading });
    }
    match terminator::blocked_heading(cx, target) {
        None => terminator::towards(cx, target),
        Some(heading) if heading.is_diagonal() => keep_a_component(cx, heading, target),
        Some(heading) => {
            let dir = cx.ground.terrain.hint(cx.pos().step(heading)).sidestep(heading);
            mind.sidestep = cx.can_go(dir).then_some(Sidestep::Hint { dir, heading });
            step(cx, dir, Steer::FollowsHint { dir })
        }
    }
}

/// Of the free horizontal and vertical parts of a diagonal step, the one with further to go. A tie goes to the
/// horizontal.
fn keep_a_component(cx: &Context, heading: Dir, target: Pos) -> Steered {
    let here = cx.pos();
    let further = |dir: &Dir| match dir {
        Dir::E | Dir::W => (here.x.abs_diff(target.x), true),
        _ => (here.y.abs_diff(target.y), false),
    };
    match heading.components().into_iter().filter(|&dir| cx.can_go(dir)).max_by_key(further) {
        Some(dir) => step(cx, dir, Steer::KeepsComponent { dir }),
        None => terminator::towards(cx, target),
    }
}
