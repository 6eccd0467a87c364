//! Runs at the spot where it saw the player, whether or not they are still there.

use super::proposal::{Aim, Proposed};
use super::spec::{Attack, Category, Preempts, RoutineSpec, Wording, if_sighted};
use crate::ai::{Context, Mind, Pass, Reason};

pub const SPEC: RoutineSpec = RoutineSpec {
    category: Category::Hostile,
    propose: |cx, mind| propose(cx, mind),
    uses_own_steering: true,
    begins_with_noticing: true,
    attack: Attack::OnContact,
    letter: 'G',
    explain,
    excuses: &[(Pass::ChargeOver, "charge is over")],
    started: "charged",
    describe: |kind| if_sighted(kind, "charges at the spot where it saw you"),
    preempts: |_, _| Preempts::SightedRoutines,
    trigger: "has seen you",
    ..RoutineSpec::PLAIN
};

fn propose(cx: &Context, mind: &mut Mind) -> Proposed {
    let at = mind.last_known.ok_or(Pass::NoSighting)?;
    let has_arrived = cx.pos() == at || cx.percept.sees.is_none() && cx.has_reached(at);
    mind.charging &= !has_arrived && (mind.countdown > 0 || cx.percept.sees.is_some());
    if !mind.charging {
        return Err(Pass::ChargeOver);
    }
    Aim::Go(at).because(Reason::Charges { at })
}

fn explain(reason: Reason, words: &Wording) -> Option<String> {
    Some(match reason {
        Reason::Charges { at } => {
            format!("charges at the spot where {} saw {}, {}", words.pronoun, words.you, words.at(at))
        }
        _ => return None,
    })
}
