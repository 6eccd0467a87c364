//! What a routine answers when it is asked where the monster should go.

use crate::ai::steering::path;
use crate::ai::{Action, Context, Mind, Pass, Reason, Trigger};
use crate::grid::{Dir, Pos};

pub struct Proposal {
    pub reason: Reason,
    pub aim: Aim,
}

/// A proposal, or why the routine does not apply.
pub type Proposed = Result<Proposal, Pass>;

#[derive(Clone, Copy)]
pub enum Aim {
    /// Steering picks the step.
    Go(Pos),
    /// Steering picks a step away.
    Away(Pos),
    /// The routine has picked the step itself.
    Step(Pos),
    Shoot(Pos),
    /// The monster performs this action on a tile, which is usually beside it.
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

    pub fn because(self, reason: Reason) -> Proposed {
        Ok(Proposal { reason, aim: self })
    }
}

/// Where the monster has noticed this trigger. If it has not, the error says whether it is ignoring the trigger.
pub fn noticed(mind: &Mind, trigger: Trigger) -> Result<Pos, Pass> {
    let missing = if mind.resting.contains_key(&trigger) { Pass::Resting } else { Pass::NoTrigger };
    mind.noticed.get(&trigger).copied().ok_or(missing)
}

/// Walks towards a trigger, or forgets it if there is no way there.
pub fn walk_to(cx: &mut Context, mind: &mut Mind, trigger: Trigger, at: Pos) -> Proposed {
    if !path::can_reach(cx, mind, at) {
        mind.noticed.remove(&trigger);
        return Err(Pass::CannotArrive);
    }
    Aim::Go(at).because(Reason::GoesTo { at })
}

pub fn begin_chore(at: Pos) -> Proposed {
    Aim::Work(at, Action::Chore(at)).because(Reason::StaysAt { at })
}

/// Walks up to a tile, and then does something to it.
pub fn go_and_work(cx: &mut Context, mind: &mut Mind, at: Pos, action: Action) -> Result<Aim, Pass> {
    if cx.pos() == at || cx.ground.touches(cx.pos(), at) {
        Ok(Aim::Work(at, action))
    } else if path::can_reach(cx, mind, at) {
        Ok(Aim::Go(at))
    } else {
        Err(Pass::CannotArrive)
    }
}
