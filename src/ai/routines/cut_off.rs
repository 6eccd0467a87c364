//! Leaves the chase to a nearer ally, and aims for where the player is going.

use super::proposal::{Aim, Proposed};
use super::spec::{Attack, Category, Need, RoutineSpec, Wording, if_sighted};
use crate::ai::{Context, Pass, Reason};
use crate::world::nodes::straight_run;

const TILES_AHEAD: usize = 4;

pub const SPEC: RoutineSpec = RoutineSpec {
    category: Category::Hostile,
    propose: |cx, _| propose(cx),
    reads_heading: true,
    uses_own_steering: true,
    begins_with_noticing: true,
    attack: Attack::OnContact,
    letter: 'X',
    explain,
    excuses: &[(Pass::NoAllyNearer, "no ally is nearer"), (Pass::NoHeading, "saw no step")],
    started: "ran to cut you off",
    describe: |kind| if_sighted(kind, "runs to cut you off"),
    needs: Some(Need::PlayerInSight),
    trigger: "sees you chased",
    ..RoutineSpec::PLAIN
};

fn propose(cx: &Context) -> Proposed {
    let at = cx.percept.sees.ok_or(Pass::CannotSee)?;
    if !(cx.percept.is_ally_nearer)(at) {
        return Err(Pass::NoAllyNearer);
    }
    let dir = cx.percept.heading.ok_or(Pass::NoHeading)?;
    let to = straight_run(&cx.walker(), at, dir).take(TILES_AHEAD).last().unwrap_or(at);
    let aim = if cx.pos() == to { Aim::StandOn(to) } else { Aim::Go(to) };
    aim.because(Reason::CutsOff { dir, to })
}

fn explain(reason: Reason, words: &Wording) -> Option<String> {
    Some(match reason {
        Reason::CutsOff { dir, to } => {
            format!("sees you head {}, and aims to cut you off {}", dir.name(), words.at(to))
        }
        _ => return None,
    })
}
