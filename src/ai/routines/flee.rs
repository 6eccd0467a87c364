//! Runs from the player.

use super::{Aim, Context, Mind, Pass, Proposed, Reason};

pub fn propose(cx: &Context, mind: &Mind) -> Proposed {
    let remembered = mind.last_known.filter(|_| cx.wits.flight_lasts && mind.countdown > 0);
    let from = cx.percept.sees.or(remembered).ok_or(Pass::CannotSee)?;
    if cx.kind.flee_below.is_some_and(|limit| cx.body.hp >= limit) {
        return Err(Pass::NotHurt);
    }
    if cx.percept.sees.is_some() {
        return Aim::Away(from).because(Reason::Flees { from });
    }
    let from = cx.percept.radar.unwrap_or(from);
    Aim::Away(from).because(Reason::FleesOn { from, left: mind.countdown - 1 })
}
