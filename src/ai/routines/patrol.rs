//! Goes for each waypoint in order, and pauses on it.

use super::{Aim, Context, Mind, Pass, Proposed, Reason};

pub fn propose(cx: &Context, mind: &mut Mind) -> Proposed {
    let waypoints = &cx.spawn.waypoints;
    if waypoints.is_empty() {
        return Err(Pass::NoWaypoints);
    }
    let current = mind.scars.waypoint(cx.spawn, mind.waypoint);
    mind.left_at = None;
    if cx.pos() == current {
        mind.pause.get_or_insert(cx.kind.pause);
    }
    if mind.pause == Some(0) || cx.body.is_out_of_patience() {
        mind.pause = None;
        mind.waypoint = (mind.waypoint + 1) % waypoints.len();
    }
    let (target, waypoint) = (mind.scars.waypoint(cx.spawn, mind.waypoint), mind.waypoint as u32 + 1);
    if cx.pos() == target {
        let left = mind.pause.get_or_insert(cx.kind.pause).saturating_sub(1);
        let turns = cx.kind.looks_round && cx.action == 0;
        let aim = if turns { Aim::Face(cx.body.facing.turned(2)) } else { Aim::StandOn(target) };
        return aim.because(Reason::Pauses { waypoint, left });
    }
    Aim::Go(target).because(Reason::Patrols { waypoint, of: waypoints.len() as u32 })
}
