//! Walks up to a calm colleague, and keeps both of them talking.

use super::proposal::{Proposed, begin_chore, noticed, walk_to};
use super::spec::{Need, RoutineSpec, Wording, if_sighted};
use crate::ai::{Context, Mind, Pass, Reason, Trigger};

/// They talk from this many tiles apart.
const TALKING_DISTANCE: u32 = 2;
/// The monster gives up after this many steps, since it may never catch a colleague on a ring of corridors.
const MAX_STEPS: u32 = 12;

pub const SPEC: RoutineSpec = RoutineSpec {
    propose,
    chore_turns: 8,
    rest_turns: 30,
    notices: Some(Trigger::Listener),
    letter: 'g',
    trigger: "sees a colleague",
    introduction: "stops a colleague to talk, and both are blind for 8 turns.",
    excuses: &[(Pass::NoTrigger, "nobody to talk to")],
    started: "went for a chat",
    describe: |kind| if_sighted(kind, "stops colleagues to talk"),
    needs: Some(Need::Sight),
    explain,
    stopped: "went back on duty",
    began_chore: "began to talk",
    ..RoutineSpec::PLAIN
};

fn propose(cx: &mut Context, mind: &mut Mind) -> Proposed {
    let steps_left = mind.approach.take().unwrap_or(MAX_STEPS);
    let at = noticed(mind, Trigger::Listener)?;
    if cx.pos().is_near(at, TALKING_DISTANCE) {
        return begin_chore(at);
    }
    if steps_left == 0 {
        mind.noticed.remove(&Trigger::Listener);
        mind.resting.insert(Trigger::Listener, SPEC.rest_turns);
        return Err(Pass::Resting);
    }
    mind.approach = Some(steps_left - 1);
    walk_to(cx, mind, Trigger::Listener, at)
}

fn explain(reason: Reason, words: &Wording) -> Option<String> {
    Some(match reason {
        Reason::GoesTo { at } => format!("has seen a colleague {}, and goes to talk", words.at(at)),
        Reason::StaysAt { .. } => "is talking with a colleague".into(),
        _ => return None,
    })
}
