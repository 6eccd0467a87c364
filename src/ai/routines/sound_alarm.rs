//! Runs to the nearest bell with news of the player.

use super::proposal::{Proposed, go_and_work};
use super::spec::{Category, RoutineSpec, Wording};
use crate::ai::{Action, Alarm, Context, Mind, Pass, Reason};
use crate::grid::Pos;

/// Walking distances are compared for only this many bells: the nearest in a straight line.
const BELLS_WEIGHED: usize = 8;

pub const SPEC: RoutineSpec = RoutineSpec {
    category: Category::Hostile,
    propose,
    begins_with_noticing: true,
    letter: 'A',
    explain,
    excuses: &[(Pass::NothingToReport, "no news to ring"), (Pass::NoBell, "no way to a bell")],
    started: "ran for the bell",
    stopped: "went back on duty",
    describe: |_| Some("runs to a bell with news of you".into()),
    trigger: "has seen you",
    ..RoutineSpec::PLAIN
};

fn propose(cx: &mut Context, mind: &mut Mind) -> Proposed {
    let alarm = mind.alarm.filter(|alarm| !alarm.is_reported).ok_or(Pass::NothingToReport)?;
    let mut run_to =
        |cx: &mut Context, bell| Some((bell, go_and_work(cx, mind, bell, Action::Ring(bell)).ok()?));
    let run = alarm
        .bell
        .and_then(|bell| run_to(cx, bell))
        .or_else(|| nearest_bell(cx).and_then(|bell| run_to(cx, bell)));
    // If it can reach no bell, the monster gives up until it sees the player somewhere else.
    mind.alarm = Some(Alarm { bell: run.map(|run| run.0), is_reported: run.is_none(), ..alarm });
    let (bell, aim) = run.ok_or(Pass::NoBell)?;
    aim.because(Reason::Reports { bell })
}

fn nearest_bell(cx: &mut Context) -> Option<Pos> {
    let (here, walker) = (cx.pos(), cx.walker());
    let mut bells = cx.ground.terrain.bells.clone();
    tiny_sort::stable::sort_by_key(&mut bells, |bell| (bell.z.abs_diff(here.z), bell.span(here)));
    let walk = |bell: Pos| {
        let steps = match cx.kind.phasing {
            true => bell.span(here) as usize,
            false => cx.navigator.route(walker.making_for(bell), here, bell)?.len(),
        };
        Some((steps, bell))
    };
    bells.into_iter().take(BELLS_WEIGHED).filter_map(walk).min().map(|walk| walk.1)
}

fn explain(reason: Reason, words: &Wording) -> Option<String> {
    Some(match reason {
        Reason::Reports { bell } => {
            format!("has seen {}, and runs to the bell {}", words.you, words.at(bell))
        }
        _ => return None,
    })
}
