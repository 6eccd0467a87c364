//! Goes for a player whom radar finds through anything.

use super::{Aim, Context, Pass, Proposed, Reason};

pub fn propose(cx: &Context) -> Proposed {
    let at = cx.percept.radar.ok_or(Pass::NotOnRadar)?;
    Aim::Go(at).because(Reason::OnRadar { at })
}
