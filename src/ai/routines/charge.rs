//! Runs at the spot where it saw the player, whether or not they are still there.

use super::{Aim, Context, Mind, Pass, Proposed, Reason};

pub fn propose(cx: &Context, mind: &mut Mind) -> Proposed {
    let at = mind.last_known.ok_or(Pass::NoSighting)?;
    let has_arrived = cx.pos() == at || cx.percept.sees.is_none() && cx.has_reached(at);
    mind.charging &= !has_arrived && (mind.countdown > 0 || cx.percept.sees.is_some());
    if !mind.charging {
        return Err(Pass::ChargeOver);
    }
    Aim::Go(at).because(Reason::Charges { at })
}
