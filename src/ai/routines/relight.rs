//! Walks to a lamp that is out, and lights it.

use super::{Action, Context, Mind, Pass, Proposed, Reason, go_and_work};

pub fn propose(cx: &mut Context, mind: &mut Mind) -> Proposed {
    let at = mind.dead_lamp.take().ok_or(Pass::NoDeadLamp)?;
    let aim = go_and_work(cx, mind, at, Action::Light(at))?;
    mind.dead_lamp = Some(at);
    aim.because(Reason::SeesDeadLamp { at })
}
