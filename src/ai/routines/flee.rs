//! Runs from the player.

use super::proposal::{Aim, Proposed};
use super::spec::{Category, Need, Preempts, RoutineSpec, Wording, if_sighted};
use crate::ai::{Context, Kind, Mind, Pass, Reason};
use crate::text::turns_left;

pub const SPEC: RoutineSpec = RoutineSpec {
    category: Category::Fleeing,
    propose: |cx, mind| propose(cx, mind),
    uses_own_steering: true,
    begins_with_noticing: true,
    letter: 'F',
    explain,
    excuses: &[(Pass::NotHurt, "not hurt enough")],
    started: "fled",
    stopped: "stopped running",
    describe: |kind| if_sighted(kind, if flees_unhurt(kind) { "runs from you" } else { "flees when hurt" }),
    needs: Some(Need::PlayerInSight),
    preempts: |kind, _| Preempts::sighted_routines_if(flees_unhurt(kind)),
    trigger: "sees you",
    ..RoutineSpec::PLAIN
};

fn propose(cx: &Context, mind: &Mind) -> Proposed {
    let remembered = mind.last_known.filter(|_| cx.ai_rules.flight_lasts && mind.countdown > 0);
    let from = cx.percept.sees.or(remembered).ok_or(Pass::CannotSee)?;
    if cx.kind.flee_below.is_some_and(|limit| cx.body.hp >= limit) {
        return Err(Pass::NotHurt);
    }
    if cx.percept.sees.is_some() {
        return Aim::Away(from).because(Reason::Flees { from });
    }
    let from = cx.percept.radar.unwrap_or(from);
    Aim::Away(from).because(Reason::FleesOn { from, left: mind.countdown - 1 })
}

fn explain(reason: Reason, words: &Wording) -> Option<String> {
    Some(match reason {
        Reason::Flees { from } => format!("runs from {}, {}", words.you, words.at(from)),
        Reason::FleesOn { left, .. } => {
            format!("runs on, though {} cannot be seen; {}", words.you, turns_left(left))
        }
        _ => return None,
    })
}

fn flees_unhurt(kind: &Kind) -> bool {
    kind.flee_below.is_none_or(|limit| limit > kind.hp)
}
