//! Walks to the likeliest of the places where the player could be.

use super::proposal::{Aim, Proposed};
use super::spec::{Category, Need, RoutineSpec, Wording, if_sighted};
use crate::ai::steering::path;
use crate::ai::{Context, Mind, Pass, Reason};
use crate::grid::Pos;
use crate::text::{count, turns_left};

/// A searcher avoids the places within this distance of another searcher's goal, since that one will see them.
const CLAIM_RADIUS: u32 = 6;

pub const SPEC: RoutineSpec = RoutineSpec {
    category: Category::Seeking,
    propose,
    letter: 'S',
    explain,
    excuses: &[(Pass::NoLostPursuit, "has lost nobody"), (Pass::NowhereLeft, "nowhere is left")],
    started: "began to search",
    describe: |kind| if_sighted(kind, "searches when it has lost you"),
    needs: Some(Need::Memory),
    trigger: "suspects you",
    ..RoutineSpec::PLAIN
};

fn propose(cx: &mut Context, mind: &mut Mind) -> Proposed {
    // A suspicious monster with nowhere left to look keeps watch, from its post if it has one.
    look_somewhere(cx, mind).or_else(|pass| {
        let at = mind.suspicion.ok_or(pass)?.at;
        if let Some(post) = mind.overrides.kept_post(cx.spawn).filter(|&post| post != cx.pos())
            && path::can_reach(cx, mind, post)
        {
            return Aim::Go(post).because(Reason::GoesTo { at: post });
        }
        Aim::Face(cx.pos().dir_to(at).unwrap_or(cx.body.facing)).because(Reason::StaysAt { at })
    })
}

fn look_somewhere(cx: &mut Context, mind: &mut Mind) -> Proposed {
    let (Some(mut search), Some(set)) = (mind.search.take(), cx.percept.search) else {
        return Err(Pass::NoLostPursuit);
    };
    let places = &set.places_for(cx.kind, cx.ground);
    let still_open =
        search.goal.filter(|&goal| goal != cx.pos() && places.iter().any(|place| place.0 == goal));
    let goal = still_open.or_else(|| likeliest(cx, places)).ok_or(Pass::NowhereLeft)?;
    if !path::can_reach(cx, mind, goal) {
        return Err(Pass::CannotArrive);
    }
    search.goal = Some(goal);
    mind.search = Some(search);
    // It looks into a hiding place from beside it.
    let aim = if cx.has_reached(goal) { Aim::StandOn(goal) } else { Aim::Go(goal) };
    aim.because(Reason::Searches { places: places.len() as u32, left: search.left.saturating_sub(1) })
}

/// Picks the place to search next. A player who runs keeps running, so places far from the search's origin are likely.
/// The monster also prefers places that are close by, ahead of it, and not claimed by another searcher.
fn likeliest(cx: &Context, places: &[(Pos, u32)]) -> Option<Pos> {
    let (here, claims) = (cx.pos(), (cx.percept.claims)());
    let (fx, fy) = cx.body.facing.delta();
    let doubt = |&&(pos, walk): &&(Pos, u32)| {
        let behind = fx * (pos.x - here.x) + fy * (pos.y - here.y) < 0;
        let claimed = claims.iter().filter(|claim| claim.is_near(pos, CLAIM_RADIUS)).count() as i64;
        2 * i64::from(here.span(pos)) - i64::from(walk)
            + 6 * i64::from(behind)
            + 10 * i64::from(pos.z != here.z)
            + 40 * claimed
    };
    places.iter().filter(|place| place.0 != here).min_by_key(doubt).map(|place| place.0)
}

fn explain(reason: Reason, words: &Wording) -> Option<String> {
    Some(match reason {
        Reason::Searches { places, left } => {
            format!("has {} to search; {}", count(places, "tile"), turns_left(left))
        }
        Reason::GoesTo { at } => {
            format!("goes to watch from {} post, {}", words.pronoun.possessive(), words.at(at))
        }
        Reason::StaysAt { .. } => "watches all round".into(),
        _ => return None,
    })
}
