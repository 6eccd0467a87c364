//! The `return` routine: walks back to where it left its patrol or post.

use super::proposal::{Aim, Proposed};
use super::spec::{Category, RoutineSpec, Wording};
use crate::ai::steering::path;
use crate::ai::{Context, Mind, Pass, Reason, Routine};
use crate::grid::Pos;

pub const SPEC: RoutineSpec = RoutineSpec {
    category: Category::Duty,
    propose,
    letter: 'r',
    explain,
    excuses: &[(Pass::NotDrawnOff, "is not away")],
    started: "turned back",
    trigger: "is off duty",
    ..RoutineSpec::PLAIN
};

fn propose(cx: &mut Context, mind: &mut Mind) -> Proposed {
    let left_at = mind.left_at.take();
    // A wanderer returns to its post only after being drawn off. If strolling counted, it would go to and fro for ever.
    let has_a_post = cx.spawn.waypoints.is_empty()
        && (left_at.is_some() || !mind.overrides.runs(cx.kind, Routine::Wander));
    let to = if has_a_post { Some(mind.overrides.post(cx.spawn)) } else { left_at };
    let proposed = walk_back(cx, mind, to);
    mind.left_at = to.filter(|_| proposed.is_ok());
    mind.displaced_from = None;
    proposed
}

/// Walks back to where it stood before another monster swapped places with it. Any monster does this, whatever its
/// routines.
pub fn after_being_displaced(cx: &mut Context, mind: &mut Mind) -> Proposed {
    let to = mind.displaced_from;
    let proposed = walk_back(cx, mind, to);
    mind.displaced_from = to.filter(|_| proposed.is_ok());
    proposed
}

fn walk_back(cx: &mut Context, mind: &mut Mind, to: Option<Pos>) -> Proposed {
    let to = to.filter(|&to| to != cx.pos()).ok_or(Pass::NotDrawnOff)?;
    if !path::can_reach(cx, mind, to) {
        return Err(Pass::CannotArrive);
    }
    Aim::Go(to).because(Reason::GoesBack { to })
}

fn explain(reason: Reason, words: &Wording) -> Option<String> {
    Some(match reason {
        Reason::GoesBack { to } if to == words.here => {
            format!("is back at {} duty", words.pronoun.possessive())
        }
        Reason::GoesBack { to } => {
            format!("goes back to {} duty, {}", words.pronoun.possessive(), words.at(to))
        }
        _ => return None,
    })
}
