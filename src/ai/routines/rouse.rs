//! Walks to a fallen monster, and wakes it.

use super::{Action, Context, Mind, Pass, Proposed, Reason, go_and_work};

pub fn propose(cx: &mut Context, mind: &mut Mind) -> Proposed {
    let at = mind.fallen.take().ok_or(Pass::NobodyFallen)?;
    let aim = go_and_work(cx, mind, at, Action::Rouse(at))?;
    mind.fallen = Some(at);
    aim.because(Reason::SeesFallen { at })
}
