//! Goes for a player in sight, or shoots.

use super::proposal::{Aim, Proposed};
use super::spec::{Attack, Category, Need, Preempts, RoutineSpec, Wording, if_sighted};
use crate::ai::{Context, Kind, Pass, Reason};
use crate::text::count;

pub const SPEC: RoutineSpec = RoutineSpec {
    category: Category::Hostile,
    propose: |cx, _| propose(cx),
    uses_own_steering: true,
    begins_with_noticing: true,
    attack: Attack::OnClosing,
    letter: 'C',
    explain,
    started: "gave chase",
    describe,
    needs: Some(Need::PlayerInSight),
    preempts: |_, _| Preempts::SightedRoutines,
    trigger: "sees you",
    ..RoutineSpec::PLAIN
};

fn propose(cx: &Context) -> Proposed {
    let at = cx.percept.sees.ok_or(Pass::CannotSee)?;
    if cx.target_in_range().is_some() {
        if cx.kind.fires_moving {
            return Aim::Go(at).because(Reason::FiresMoving { at });
        }
        return Aim::Shoot(at).because(Reason::InRange { at });
    }
    Aim::Go(at).because(Reason::Sees { at })
}

fn explain(reason: Reason, words: &Wording) -> Option<String> {
    Some(match reason {
        Reason::Sees { at } => format!("sees you {}", words.at(at)),
        Reason::InRange { at } => format!("has you in range {}", words.at(at)),
        Reason::FiresMoving { at } => {
            format!("has you in range {}, and fires as {} comes", words.at(at), words.pronoun)
        }
        _ => return None,
    })
}

fn describe(kind: &Kind) -> Option<String> {
    if kind.range > 0 && kind.ammo != Some(0) {
        return if_sighted(kind, &format!("shoots from {} away", count(kind.range.min(kind.sight), "tile")));
    }
    if_sighted(kind, "chases what it sees")
}
