//! Runs from a player in sight.

use super::{Aim, Context, Pass, Proposed, Reason};

pub fn propose(cx: &Context) -> Proposed {
    let from = cx.percept.sees.ok_or(Pass::CannotSee)?;
    if cx.kind.flee_below.is_some_and(|limit| cx.body.hp >= limit) {
        return Err(Pass::NotHurt);
    }
    Aim::Away(from).because(Reason::Flees { from })
}
