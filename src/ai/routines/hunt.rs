//! Goes for a player whom radar finds through anything.

use super::{Aim, Context, Pass, Proposed, Reason};

pub fn propose(cx: &Context) -> Proposed {
    let at = cx.percept.radar.ok_or(Pass::NotOnRadar)?;
    let aim = if cx.pos() == at { Aim::StandOn(at) } else { Aim::Go(at) };
    aim.because(Reason::OnRadar { at })
}
