//! Terminator steering: on each axis, step +1 if the target is greater and −1 if it is less.

use super::step::{Steered, step_to};
use crate::ai::{Action, Context, Steer};
use crate::grid::{Dir, Pos};

pub fn towards(cx: &Context, target: Pos) -> Steered {
    match next_tile(cx, target) {
        // Straight above or below the target, with no stairs.
        to if to == cx.pos() => (Action::Bump, Some(Steer::Straight)),
        to => step_to(cx, to, Steer::Straight),
    }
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
