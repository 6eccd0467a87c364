//! Walks to a monster that is down or dozing, and wakes it.

use super::proposal::{Proposed, go_and_work};
use super::spec::{Need, RoutineSpec, Wording, if_sighted};
use crate::ai::{Action, Context, Mind, Pass, Reason, Trigger};

pub const SPEC: RoutineSpec = RoutineSpec {
    propose,
    notices: Some(Trigger::Fallen),
    letter: 'R',
    explain,
    excuses: &[(Pass::NobodyFallen, "nobody is down")],
    started: "went to wake a colleague",
    stopped: "went back on duty",
    describe: |kind| if_sighted(kind, "wakes those who are down or dozing"),
    needs: Some(Need::Sight),
    trigger: "sees a sleeper",
    introduction: "goes to wake anyone who is asleep or knocked down. Nobody in its sight stays down for long.",
    ..RoutineSpec::PLAIN
};

fn propose(cx: &mut Context, mind: &mut Mind) -> Proposed {
    let at = mind.noticed.remove(&Trigger::Fallen).ok_or(Pass::NobodyFallen)?;
    let aim = go_and_work(cx, mind, at, Action::Rouse(at))?;
    mind.noticed.insert(Trigger::Fallen, at);
    aim.because(Reason::SeesFallen { at })
}

fn explain(reason: Reason, words: &Wording) -> Option<String> {
    Some(match reason {
        Reason::SeesFallen { at } => format!("has seen a colleague asleep or down, {}", words.at(at)),
        _ => return None,
    })
}
