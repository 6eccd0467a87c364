//! Chooses a monster's action: the first routine that applies says where to go, and steering says how.

use super::routines::{Aim, Proposal, Proposed, go_back, scripted};
use super::script::Scripts;
use super::{Action, Chore, Context, Decision, Mind, Pass, Reason, Remark, Routine, Steering, steering};

pub fn decide(cx: &mut Context, mind: &mut Mind, scripts: &Scripts) -> Decision {
    let mut passed = arrayvec::ArrayVec::new();
    let (mut chosen, mut said) = (None, Vec::new());
    for place in 0..mind.overrides.list(cx.kind).len() {
        let routine = mind.overrides.list(cx.kind)[place];
        // During a chore or a search on suspicion, the list is tried only as far as its first habit or duty.
        if (mind.chore.is_some() || mind.suspicion.is_some())
            && (routine.is_duty() || scripts.is_habit(routine))
        {
            break;
        }
        match ask(routine, cx, mind, scripts, &mut said) {
            Ok(proposal) => {
                chosen = Some((routine, proposal));
                break;
            }
            Err(pass) => passed.push(pass),
        }
    }
    if chosen.is_some() {
        mind.end_chore();
    }
    let (routine, mut proposal) = chosen.unwrap_or_else(|| fall_back(cx, mind));
    let target = proposal.aim.target();
    if cx.percept.startled && routine.spec().begins_with_noticing {
        proposal = Proposal { reason: Reason::Noticing, aim: Aim::Stand };
    }
    let steering = if routine.spec().uses_own_steering { cx.kind.steering } else { Steering::Path };
    let (action, steer) = match proposal.aim {
        Aim::Go(target) => steering::towards(steering, cx, mind, target),
        Aim::Away(threat) => steering::away(steering, cx, mind, threat),
        Aim::Step(to) => (Action::Step(to), None),
        Aim::Shoot(at) => (Action::Shoot(at), None),
        Aim::Work(_, action) => (action, None),
        Aim::Face(dir) => (Action::Face(dir), None),
        Aim::Stand | Aim::StandOn(_) => (Action::Stand, None),
    };
    mind.keep_only_for(steer, steering);
    Decision { routine, reason: proposal.reason, target, action, steer, passed, said }
}

/// Asks one routine for its proposal. A script also adds its words to `said`.
fn ask(
    routine: Routine,
    cx: &mut Context,
    mind: &mut Mind,
    scripts: &Scripts,
    said: &mut Vec<Remark>,
) -> Proposed {
    if mind.overrides.struck.contains(&routine) {
        return Err(Pass::StruckOut);
    }
    match scripts.get(routine) {
        Some(script) => scripted::propose(script, cx, mind, said),
        None => (routine.spec().propose)(cx, mind),
    }
}

/// What a monster does when no routine in its list has applied.
fn fall_back(cx: &mut Context, mind: &mut Mind) -> (Routine, Proposal) {
    if let Some(Chore { routine, at, .. }) = mind.chore {
        return (routine, Proposal { reason: Reason::StaysAt { at }, aim: Aim::Work(at, Action::Stand) });
    }
    if mind.suspicion.is_some()
        && let Ok(proposal) = (Routine::Search.spec().propose)(cx, mind)
    {
        return (Routine::Search, proposal);
    }
    if let Ok(proposal) = go_back::after_being_displaced(cx, mind) {
        return (Routine::Return, proposal);
    }
    let proposal =
        if mind.overrides.runs(cx.kind, Routine::Patrol) && cx.pos() == mind.overrides.post(cx.spawn) {
            Proposal { reason: Reason::KeepsPost, aim: Aim::Face(cx.spawn.facing) }
        } else {
            Proposal { reason: Reason::NothingToDo, aim: Aim::Stand }
        };
    (Routine::Idle, proposal)
}
