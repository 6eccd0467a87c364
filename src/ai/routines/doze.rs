//! Sleeps where it stands, if that is in the dark. Light or a noise wakes it early.

use super::proposal::{Proposed, begin_chore, noticed};
use super::spec::{Need, RoutineSpec, Wording, if_sighted};
use crate::ai::{Context, Mind, Pass, Reason, Trigger};

pub const SPEC: RoutineSpec = RoutineSpec {
    propose,
    hears: true,
    chore_turns: 12,
    rest_turns: 12,
    notices: Some(Trigger::Dark),
    letter: 'z',
    trigger: "is in the dark",
    introduction: "sleeps for 12 turns in the dark. Put out their lamp, and make no noise.",
    excuses: &[(Pass::NoTrigger, "is in the light")],
    started: "dozed off",
    describe: |kind| if_sighted(kind, "dozes in the dark"),
    needs: Some(Need::Sight),
    explain,
    stopped: "woke",
    began_chore: "dozed off",
    ..RoutineSpec::PLAIN
};

fn propose(cx: &mut Context, mind: &mut Mind) -> Proposed {
    // A fast monster may have walked on since it noticed the dark.
    let at = noticed(mind, Trigger::Dark)?;
    if at == cx.pos() { begin_chore(at) } else { Err(Pass::NoTrigger) }
}

fn explain(reason: Reason, words: &Wording) -> Option<String> {
    Some(match reason {
        Reason::StaysAt { .. } => {
            format!("is dozing in the dark, unless light or a noise wakes {}", words.pronoun.object())
        }
        _ => return None,
    })
}
