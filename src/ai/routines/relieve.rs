//! Stands in at a colleague's empty post, facing as they did, until they are nearly back.

use super::proposal::{Aim, Proposed, noticed, walk_to};
use super::spec::{Need, RoutineSpec, Wording, if_sighted};
use crate::ai::{Context, Mind, Pass, Reason, Trigger};

pub const SPEC: RoutineSpec = RoutineSpec {
    propose,
    notices: Some(Trigger::EmptyPost),
    letter: 'E',
    trigger: "sees an empty post",
    introduction: "stands in at a colleague's empty post, which leaves their own post empty.",
    excuses: &[(Pass::NoTrigger, "no post is empty")],
    started: "went to stand in for a colleague",
    describe: |kind| if_sighted(kind, "stands in at an empty post"),
    needs: Some(Need::Sight),
    explain,
    stopped: "went back on duty",
    ..RoutineSpec::PLAIN
};

fn propose(cx: &mut Context, mind: &mut Mind) -> Proposed {
    let at = noticed(mind, Trigger::EmptyPost)?;
    if at != cx.pos() {
        return walk_to(cx, mind, Trigger::EmptyPost, at);
    }
    cx.percept.post_facing.map_or(Aim::Stand, Aim::Face).because(Reason::StaysAt { at })
}

fn explain(reason: Reason, words: &Wording) -> Option<String> {
    Some(match reason {
        Reason::GoesTo { at } => format!("has seen an empty post {}, and goes to stand in", words.at(at)),
        Reason::StaysAt { .. } => "stands in for a colleague".into(),
        _ => return None,
    })
}
