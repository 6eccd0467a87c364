//! Stands. It is also the routine of a monster to which no other applies, or that cannot act.

use super::proposal::Aim;
use super::spec::{Category, Preempts, RoutineSpec, Wording};
use crate::ai::Reason;

pub const SPEC: RoutineSpec = RoutineSpec {
    category: Category::Duty,
    propose: |_, _| Aim::Stand.because(Reason::NothingToDo),
    letter: '.',
    explain,
    started: "stood still",
    preempts: |_, _| Preempts::Everything,
    trigger: "otherwise",
    ..RoutineSpec::PLAIN
};

fn explain(reason: Reason, words: &Wording) -> Option<String> {
    Some(match reason {
        Reason::NotYetActed => "has not acted yet".into(),
        Reason::Asleep { until } => format!("sleeps until turn {until}"),
        Reason::AsleepUntilRobbed => "sleeps until a relic is taken".into(),
        Reason::Still => "cannot move".into(),
        Reason::NothingToDo => "has nothing to do".into(),
        Reason::KeepsPost => format!("keeps {} post", words.pronoun.possessive()),
        Reason::AwaitsRoute => "waits for its turn to plan a route, since too many are being planned".into(),
        Reason::GotUp => "has just got up".into(),
        _ => return None,
    })
}
