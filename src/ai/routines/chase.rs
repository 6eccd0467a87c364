//! Goes for a player in sight, or shoots.

use super::{Aim, Context, Pass, Proposed, Reason};

pub fn propose(cx: &Context) -> Proposed {
    let at = cx.percept.sees.ok_or(Pass::CannotSee)?;
    if cx.percept.has_line && cx.body.ammo != Some(0) && cx.pos().is_within(at, cx.kind.range) {
        if cx.kind.fires_moving {
            return Aim::Go(at).because(Reason::FiresMoving { at });
        }
        return Aim::Shoot(at).because(Reason::InRange { at });
    }
    Aim::Go(at).because(Reason::Sees { at })
}
