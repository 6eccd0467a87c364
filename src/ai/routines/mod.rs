//! Where a monster wants to go. Each routine makes a proposal, or says why it does not apply.

mod charge;
mod chase;
mod flee;
mod go_back;
mod hunt;
mod investigate;
mod patrol;
mod pursue;
mod search;
mod track;
mod wander;

use super::{Context, Mind, Pass, Reason, Routine};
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
    Face(Dir),
    /// It has reached its target.
    StandOn(Pos),
    Stand,
}

impl Aim {
    pub fn target(self) -> Option<Pos> {
        match self {
            Self::Go(pos) | Self::Step(pos) | Self::Shoot(pos) | Self::StandOn(pos) => Some(pos),
            Self::Away(_) | Self::Face(_) | Self::Stand => None,
        }
    }

    fn because(self, reason: Reason) -> Proposed {
        Ok(Proposal { reason, aim: self })
    }
}

pub fn propose(routine: Routine, cx: &mut Context, mind: &mut Mind) -> Proposed {
    match routine {
        Routine::Hunt => hunt::propose(cx),
        Routine::Chase => chase::propose(cx),
        Routine::Pursue => pursue::propose(cx, mind),
        Routine::Charge => charge::propose(cx, mind),
        Routine::Flee => flee::propose(cx),
        Routine::Track => track::propose(cx, mind),
        Routine::Search => search::propose(cx, mind),
        Routine::Investigate => investigate::propose(cx, mind),
        Routine::Return => go_back::propose(cx, mind),
        Routine::Patrol => patrol::propose(cx, mind),
        Routine::Wander => wander::propose(cx),
        Routine::Idle => Aim::Stand.because(Reason::NothingToDo),
    }
}

/// What a monster does when none of its routines applies.
pub fn fall_back(cx: &mut Context, mind: &mut Mind) -> (Routine, Proposal) {
    if let Ok(proposal) = go_back::after_being_displaced(cx, mind) {
        return (Routine::Return, proposal);
    }
    let proposal = if cx.kind.has(Routine::Patrol) && cx.pos() == cx.spawn.pos {
        Proposal { reason: Reason::KeepsPost, aim: Aim::Face(cx.spawn.facing) }
    } else {
        Proposal { reason: Reason::NothingToDo, aim: Aim::Stand }
    };
    (Routine::Idle, proposal)
}
