//! Walks to a noise or a call, and looks round.

use super::{Aim, Context, Mind, Pass, Proposed, Reason};
use crate::ai::steering::path;

/// A quarter turn in each.
const LOOKING_TURNS: u32 = 4;

pub fn propose(cx: &mut Context, mind: &mut Mind) -> Proposed {
    let mut heard = mind.heard.ok_or(Pass::HeardNothing)?;
    let beside_a_fellow = cx.pos().is_near(heard.at, 1) && (cx.percept.is_taken)(heard.at);
    if !heard.arrived && (cx.has_reached(heard.at) || beside_a_fellow) {
        heard.arrived = true;
        heard.left = LOOKING_TURNS;
    }
    if !heard.arrived && !path::can_reach(cx, mind, heard.at) {
        mind.heard = None;
        return Err(Pass::CannotArrive);
    }
    mind.heard = Some(heard);
    if heard.arrived {
        let facing = if cx.action == 0 { cx.body.facing.turned(2) } else { cx.body.facing };
        return Aim::Face(facing).because(Reason::LooksRound { left: heard.left.saturating_sub(1) });
    }
    Aim::Go(heard.at).because(Reason::Heard { noise: heard.noise, at: heard.at })
}
