//! Follows a colleague, and stands facing them when they stop.

use super::proposal::{Aim, Proposed, noticed, walk_to};
use super::spec::{Need, RoutineSpec, Wording, if_sighted};
use crate::ai::{Context, Mind, Pass, Reason, Trigger};

/// A follower that is this close to its leader does not push past anyone.
const LONGEST_QUEUE: u32 = 4;

pub const SPEC: RoutineSpec = RoutineSpec {
    propose,
    notices: Some(Trigger::Leader),
    letter: 't',
    trigger: "sees a colleague",
    introduction: "follows a colleague about. It needs a colleague in sight.",
    excuses: &[(Pass::NoTrigger, "nobody to follow")],
    started: "fell in behind a colleague",
    describe: |kind| if_sighted(kind, "follows a colleague about"),
    needs: Some(Need::Sight),
    explain,
    stopped: "went back on duty",
    ..RoutineSpec::PLAIN
};

fn propose(cx: &mut Context, mind: &mut Mind) -> Proposed {
    let at = noticed(mind, Trigger::Leader)?;
    // Several followers who pushed for the one place beside their leader would swap places for ever.
    let is_queuing = cx.body.blocked > 0 && cx.pos().is_near(at, LONGEST_QUEUE);
    if !cx.pos().is_near(at, 1) && !is_queuing {
        return walk_to(cx, mind, Trigger::Leader, at);
    }
    cx.pos().dir_to(at).map_or(Aim::Stand, Aim::Face).because(Reason::StaysAt { at })
}

fn explain(reason: Reason, words: &Wording) -> Option<String> {
    Some(match reason {
        Reason::GoesTo { at } => format!("follows a colleague, {}", words.at(at)),
        Reason::StaysAt { .. } => "keeps close to a colleague".into(),
        _ => return None,
    })
}
