//! Strolls by the dice. It mostly keeps its direction, so that it can be watched and passed.

use super::{Aim, Context, Proposed, Reason};
use crate::dice::Purpose;

pub fn propose(cx: &Context) -> Proposed {
    let mut dice = cx.dice(Purpose::Wander);
    let dir = match dice.below(10) {
        0..3 => None,
        3..8 if cx.is_free(cx.body.facing) => Some(cx.body.facing),
        _ => dice.pick(&cx.free_dirs()),
    };
    dir.map_or(Aim::Stand, |dir| Aim::Step(cx.pos().step(dir))).because(Reason::Strolls)
}
