//! Walks to a coin that the player has tossed, pockets it, and counts it there.

use super::proposal::{Proposed, begin_chore, noticed, walk_to};
use super::spec::{Need, RoutineSpec, Wording, if_sighted};
use crate::ai::{Context, Mind, Pass, Reason, Trigger};

pub const SPEC: RoutineSpec = RoutineSpec {
    propose,
    chore_turns: 8,
    notices: Some(Trigger::Coin),
    letter: '$',
    trigger: "sees a coin",
    introduction: "goes to any coin that you toss, and is blind for 8 turns while counting it.",
    excuses: &[(Pass::NoTrigger, "sees no coin")],
    started: "went for the coin",
    describe: |kind| if_sighted(kind, "goes for a tossed coin"),
    needs: Some(Need::Sight),
    explain,
    stopped: "went back on duty",
    began_chore: "began to count the coin",
    ..RoutineSpec::PLAIN
};

fn propose(cx: &mut Context, mind: &mut Mind) -> Proposed {
    let at = noticed(mind, Trigger::Coin)?;
    let is_beside_a_fellow = cx.ground.touches(cx.pos(), at) && (cx.percept.is_taken)(at);
    if cx.has_reached(at) || is_beside_a_fellow {
        begin_chore(at)
    } else {
        walk_to(cx, mind, Trigger::Coin, at)
    }
}

fn explain(reason: Reason, words: &Wording) -> Option<String> {
    Some(match reason {
        Reason::GoesTo { at } => format!("saw your coin {}, and goes to get it", words.at(at)),
        Reason::StaysAt { .. } => "saw your coin, and is counting it".into(),
        _ => return None,
    })
}
