//! Goes for each waypoint in order, and pauses on it.

use super::proposal::{Aim, Proposed};
use super::spec::{Category, Preempts, RoutineSpec, Wording};
use crate::ai::{Context, Mind, Pass, Reason};
use crate::text::turns_left;

pub const SPEC: RoutineSpec = RoutineSpec {
    category: Category::Duty,
    propose: |cx, mind| propose(cx, mind),
    uses_own_steering: true,
    letter: '-',
    explain,
    excuses: &[(Pass::NoWaypoints, "no waypoints")],
    started: "took up the patrol",
    describe: |_| Some("keeps a round or a post".into()),
    preempts: |_, has_waypoints| if has_waypoints { Preempts::Everything } else { Preempts::Nothing },
    trigger: "otherwise",
    ..RoutineSpec::PLAIN
};

fn propose(cx: &Context, mind: &mut Mind) -> Proposed {
    let waypoints = &cx.spawn.waypoints;
    if waypoints.is_empty() {
        return Err(Pass::NoWaypoints);
    }
    let current = mind.overrides.waypoint(cx.spawn, mind.waypoint);
    mind.left_at = None;
    if cx.pos() == current {
        mind.pause.get_or_insert(cx.kind.pause);
    }
    if mind.pause == Some(0) || cx.body.is_out_of_patience() {
        mind.pause = None;
        mind.waypoint = (mind.waypoint + 1) % waypoints.len();
    }
    let (target, waypoint) = (mind.overrides.waypoint(cx.spawn, mind.waypoint), mind.waypoint as u32 + 1);
    if cx.pos() == target {
        let left = mind.pause.get_or_insert(cx.kind.pause).saturating_sub(1);
        let turns = cx.kind.looks_round && cx.action == 0;
        let aim = if turns { Aim::Face(cx.body.facing.turned(2)) } else { Aim::StandOn(target) };
        return aim.because(Reason::Pauses { waypoint, left });
    }
    Aim::Go(target).because(Reason::Patrols { waypoint, of: waypoints.len() as u32 })
}

fn explain(reason: Reason, _: &Wording) -> Option<String> {
    Some(match reason {
        Reason::Patrols { waypoint, of } => format!("walks to waypoint {waypoint} of {of}"),
        Reason::Pauses { waypoint, left: 0 } => format!("stands on waypoint {waypoint}, about to leave"),
        Reason::Pauses { waypoint, left } => format!("stands on waypoint {waypoint}; {}", turns_left(left)),
        _ => return None,
    })
}
