//! Walks to a door that the player has left open, or that has stood open from the start, and shuts it.
//!
//! A door that a monster has opened is no trigger. Otherwise a guard would open and shut a door on its own round for ever.

use super::proposal::{Proposed, begin_chore, noticed, walk_to};
use super::spec::{Need, RoutineSpec, Wording, if_sighted};
use crate::ai::{Context, Mind, Pass, Reason, Trigger};

pub const SPEC: RoutineSpec = RoutineSpec {
    propose,
    chore_turns: 4,
    notices: Some(Trigger::OpenDoor),
    letter: 'D',
    trigger: "sees an open door",
    introduction: "goes to shut a door that you opened, and is blind for 4 turns.",
    excuses: &[(Pass::NoTrigger, "no door is open")],
    started: "went to shut a door",
    describe: |kind| if_sighted(kind, "shuts open doors"),
    needs: Some(Need::Sight),
    explain,
    stopped: "went back on duty",
    began_chore: "began to shut the door",
    ..RoutineSpec::PLAIN
};

fn propose(cx: &mut Context, mind: &mut Mind) -> Proposed {
    let at = noticed(mind, Trigger::OpenDoor)?;
    if cx.ground.touches(cx.pos(), at) { begin_chore(at) } else { walk_to(cx, mind, Trigger::OpenDoor, at) }
}

fn explain(reason: Reason, words: &Wording) -> Option<String> {
    Some(match reason {
        Reason::GoesTo { at } => format!("has seen an open door {}, and goes to shut it", words.at(at)),
        Reason::StaysAt { .. } => "is shutting the door".into(),
        _ => return None,
    })
}
