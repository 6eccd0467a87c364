//! Terminator steering: on each axis, step +1 if the target is greater and −1 if it is less.

use super::step::{Steered, step, step_to};
use crate::ai::{Action, Context, Steer};
use crate::grid::{Dir, Pos};

pub fn towards(cx: &Context, target: Pos) -> Steered {
    match next_tile(cx, target) {
        // Straight above or below the target, with no stairs.
        to if to == cx.pos() => (Action::Bump, Some(Steer::Straight)),
        to => match way_round(cx, to, target) {
            Some(dir) => step(cx, dir, Steer::Slides { dir, left: 0 }),
            None => step_to(cx, to, Steer::Straight),
        },
    }
}

/// A monster inside a wall cannot swap places with one that is in its way, so without a sidestep it would wait for ever.
fn way_round(cx: &Context, next: Pos, target: Pos) -> Option<Dir> {
    let is_stuck = cx.ai_rules.ghosts_go_round
        && cx.kind.phasing
        && !cx.ground.tile(cx.pos()).is_passable()
        && (cx.percept.is_taken)(next);
    let sides = is_stuck.then(|| cx.free_dirs())?;
    sides.into_iter().min_by_key(|&dir| cx.pos().step(dir).squared_distance(target))
}

/// The direction of the terminator step, if terrain refuses it.
pub fn blocked_heading(cx: &Context, target: Pos) -> Option<Dir> {
    let to = next_tile(cx, target);
    cx.pos().dir_to(to).filter(|_| !cx.can_step(to))
}

fn next_tile(cx: &Context, target: Pos) -> Pos {
    let here = cx.pos();
    let flat = here.offset((target.x - here.x).signum(), (target.y - here.y).signum());
    let z = here.z + (target.z - here.z).signum();
    if cx.kind.phasing {
        return Pos { z, ..flat };
    }
    cx.ground.stairs(here).filter(|other_end| other_end.z == z).unwrap_or(flat)
}
