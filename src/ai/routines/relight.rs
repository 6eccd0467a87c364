//! Walks to a lamp that is out, and lights it.

use super::proposal::{Aim, Proposed, begin_chore, go_and_work};
use super::spec::{Need, RoutineSpec, Wording, if_sighted};
use crate::ai::{Action, Context, Mind, Pass, Reason, Trigger};

pub const SPEC: RoutineSpec = RoutineSpec {
    propose,
    notices: Some(Trigger::DeadLamp),
    chore_turns: 6,
    letter: 'L',
    explain,
    excuses: &[(Pass::NoDeadLamp, "no lamp is out")],
    started: "went to light the lamp",
    stopped: "went back on duty",
    describe: |kind| if_sighted(kind, "lights lamps that are out"),
    needs: Some(Need::Sight),
    trigger: "sees a dead lamp",
    introduction: "goes to light a lamp that is out, and is blind for 6 turns. Step into a lamp to put it out.",
    began_chore: "began to light the lamp",
    ..RoutineSpec::PLAIN
};

fn propose(cx: &mut Context, mind: &mut Mind) -> Proposed {
    let at = mind.noticed.remove(&Trigger::DeadLamp).ok_or(Pass::NoDeadLamp)?;
    let aim = go_and_work(cx, mind, at, Action::Light(at))?;
    mind.noticed.insert(Trigger::DeadLamp, at);
    if cx.ai_rules.lamps_take_time && matches!(aim, Aim::Work(..)) {
        return begin_chore(at);
    }
    aim.because(Reason::SeesDeadLamp { at })
}

fn explain(reason: Reason, words: &Wording) -> Option<String> {
    Some(match reason {
        Reason::SeesDeadLamp { at } => format!("has seen a dead lamp {}", words.at(at)),
        Reason::StaysAt { .. } => "is lighting the lamp".into(),
        _ => return None,
    })
}
