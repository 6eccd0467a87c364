//! How a monster makes up its mind.
//!
//! A monster is a [`Kind`] (numbers, and a list of routines), a [`Body`] and a [`Mind`]. Each
//! turn the game hands it a [`Percept`] of what it senses, and never the game itself, so it
//! cannot cheat. Then [`decide`] asks two questions:
//!
//! 1. *Where does it want to go?* The routines are tried in order. Each makes a proposal with
//!    its evidence, or says why it does not apply. The first proposal wins.
//! 2. *How does it get there?* Steering turns the proposal into one step.
//!
//! The answer is a [`Decision`]. The monster acts on that value and the inspector reads the same
//! value, so the inspector cannot lie.

mod context;
mod decision;
mod kind;
mod mind;
mod navigator;
mod rehearsal;
mod routine;
mod routines;
mod scars;
mod script;
mod search_set;
mod steering;
mod trail;

pub use context::{Context, Danger, Percept};
pub use decision::{Action, Decision, Pass, Reason, Remark, Steer};
pub use kind::{Follows, Kind, Looks, MonsterId, Spawn, Steering, Wakes, Wits};
pub use mind::{Alarm, Body, Lead, Mind, Noise, Plan, Searching, Sidestep, Supply};
pub use navigator::Navigator;
pub use rehearsal::rehearse_walk;
pub use routine::Routine;
pub(crate) use routine::any_script;
pub use scars::Scars;
pub use script::{Notes, Script, ScriptVersion};
pub use search_set::{SearchId, SearchSet};
pub use steering::graph::{Prices, SHUT_DOOR};
pub use trail::{Mark, Trail};

use routines::{Aim, Proposal};

/// Chooses one action.
pub fn decide(cx: &mut Context, mind: &mut Mind) -> Decision {
    let mut passed = arrayvec::ArrayVec::new();
    let (mut chosen, mut said) = (None, Vec::new());
    for &routine in &cx.kind.routines {
        let is_struck_out = mind.scars.struck.contains(&routine);
        match if is_struck_out {
            Err(Pass::StruckOut)
        } else {
            routines::propose(routine, cx, mind, &mut said)
        } {
            Ok(proposal) => {
                chosen = Some((routine, proposal));
                break;
            }
            Err(pass) => passed.push(pass),
        }
    }
    let (routine, mut proposal) = chosen.unwrap_or_else(|| routines::fall_back(cx, mind));
    let target = proposal.aim.target();
    if cx.percept.startled && routine.begins_with_noticing() {
        proposal = Proposal { reason: Reason::Noticing, aim: Aim::Stand };
    }
    let steering = if routine.uses_own_steering() { cx.kind.steering } else { Steering::Path };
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
