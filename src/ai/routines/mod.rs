//! Where a monster wants to go. Each routine makes a proposal, or says why it does not apply.

mod charge;
mod chase;
mod cut_off;
mod flee;
mod go_back;
mod hunt;
mod investigate;
mod patrol;
mod pursue;
mod relight;
mod rouse;
mod scripted;
mod search;
mod sound_alarm;
mod track;
mod wander;

use super::steering::path;
use super::{Action, Context, Mind, Pass, Reason, Remark, Routine, any_script};
use crate::grid::{Dir, Pos};

pub struct Proposal {
    pub reason: Reason,
    pub aim: Aim,
}

/// A proposal, or why the routine does not apply.
type Proposed = Result<Proposal, Pass>;

#[derive(Clone, Copy)]
pub enum Aim {
    /// Steering picks the step.
    Go(Pos),
    /// Steering picks a step away.
    Away(Pos),
    /// The routine has picked the step itself.
    Step(Pos),
    Shoot(Pos),
    /// It does this to the tile beside it.
    Work(Pos, Action),
    Face(Dir),
    /// It has reached its target.
    StandOn(Pos),
    Stand,
}

impl Aim {
    pub fn target(self) -> Option<Pos> {
        match self {
            Self::Go(pos) | Self::Step(pos) | Self::Shoot(pos) | Self::StandOn(pos) | Self::Work(pos, _) => {
                Some(pos)
            }
            Self::Away(_) | Self::Face(_) | Self::Stand => None,
        }
    }

    fn because(self, reason: Reason) -> Proposed {
        Ok(Proposal { reason, aim: self })
    }
}

/// A script adds its words to `said`.
pub fn propose(routine: Routine, cx: &mut Context, mind: &mut Mind, said: &mut Vec<Remark>) -> Proposed {
    match routine {
        Routine::Hunt => hunt::propose(cx),
        Routine::Chase => chase::propose(cx),
        Routine::Pursue => pursue::propose(cx, mind),
        Routine::Charge => charge::propose(cx, mind),
        Routine::Flee => flee::propose(cx, mind),
        Routine::Track => track::propose(cx, mind),
        Routine::Search => search::propose(cx, mind),
        Routine::Investigate => investigate::propose(cx, mind),
        Routine::Return => go_back::propose(cx, mind),
        Routine::Patrol => patrol::propose(cx, mind),
        Routine::Wander => wander::propose(cx),
        Routine::Relight => relight::propose(cx, mind),
        Routine::Rouse => rouse::propose(cx, mind),
        Routine::SoundAlarm => sound_alarm::propose(cx, mind),
        Routine::CutOff => cut_off::propose(cx),
        Routine::Idle => Aim::Stand.because(Reason::NothingToDo),
        any_script!() => scripted::propose(routine, cx, mind, said),
    }
}

/// Walks up to a tile, and then does something to it.
fn go_and_work(cx: &mut Context, mind: &mut Mind, at: Pos, action: Action) -> Result<Aim, Pass> {
    if cx.pos() == at || cx.ground.touches(cx.pos(), at) {
        Ok(Aim::Work(at, action))
    } else if path::can_reach(cx, mind, at) {
        Ok(Aim::Go(at))
    } else {
        Err(Pass::CannotArrive)
    }
}

/// What a monster does when none of its routines applies.
pub fn fall_back(cx: &mut Context, mind: &mut Mind) -> (Routine, Proposal) {
    if let Ok(proposal) = go_back::after_being_displaced(cx, mind) {
        return (Routine::Return, proposal);
    }
    let proposal = if mind.scars.runs(cx.kind, Routine::Patrol) && cx.pos() == mind.scars.post(cx.spawn) {
        Proposal { reason: Reason::KeepsPost, aim: Aim::Face(cx.spawn.facing) }
    } else {
        Proposal { reason: Reason::NothingToDo, aim: Aim::Stand }
    };
    (Routine::Idle, proposal)
}
