//! Runs to the last known position, and on from there if it has a lead.

use super::proposal::{Aim, Proposed};
use super::spec::{Attack, Category, Need, Preempts, RoutineSpec, Wording, if_sighted};
use crate::ai::{Context, Follows, Kind, Lead, Mind, Pass, Reason};
use crate::grid::{Dir, Pos};
use crate::text::turns_left;
use crate::world::nodes::{Node, is_corridor, node_at, only_way_on, straight_run};

pub const SPEC: RoutineSpec = RoutineSpec {
    category: Category::Seeking,
    propose: |cx, mind| propose(cx, mind),
    uses_own_steering: true,
    attack: Attack::OnContact,
    letter: 'P',
    explain,
    started: "lost sight of you",
    describe,
    needs: Some(Need::Memory),
    preempts: |kind, _| Preempts::sighted_routines_if(kind.memory > 0),
    trigger: "loses you",
    ..RoutineSpec::PLAIN
};

fn propose(cx: &Context, mind: &mut Mind) -> Proposed {
    let at = mind.last_known.filter(|_| mind.countdown > 0).ok_or(Pass::NoSighting)?;
    match mind.lead {
        None if cx.pos() == at => {
            mind.lead = Some(by_heading(cx, mind).unwrap_or_else(|| by_nodes(cx, mind, cx.body.facing)));
        }
        // The player went in where it cannot follow.
        None if cx.percept.sees.is_none() && cx.has_reached(at) => mind.lead = Some(Lead::Spent),
        Some(Lead::Heading { dir, to } | Lead::Node { dir, to }) if cx.pos() == to => {
            mind.lead = Some(by_nodes(cx, mind, dir));
        }
        _ => {}
    }
    // The countdown falls at the end of the turn, so this is what the inspector will show.
    let left = mind.countdown - 1;
    match mind.lead {
        None if cx.percept.sees.is_some() => Aim::Go(at).because(Reason::Sees { at }),
        None => Aim::Go(at).because(Reason::LostSight { at, left }),
        Some(Lead::Heading { dir, to }) => Aim::Go(to).because(Reason::FollowsHeading { dir, left }),
        Some(Lead::Node { to, .. }) => Aim::Go(to).because(Reason::FollowsNodes { to, left }),
        Some(Lead::Spent) => Aim::StandOn(cx.pos()).because(Reason::Watches { left }),
    }
}

fn by_heading(cx: &Context, mind: &mut Mind) -> Option<Lead> {
    let dir = mind.heading?;
    let knows_nodes = cx.kind.follows.contains(&Follows::Nodes);
    let to = run_until(cx, dir, |pos| knows_nodes && node_at(&cx.walker(), pos).is_some())?;
    if knows_nodes {
        pass_node(cx, mind);
    }
    Some(Lead::Heading { dir, to })
}

fn by_nodes(cx: &Context, mind: &mut Mind, arrived: Dir) -> Lead {
    let walker = cx.walker();
    if cx.kind.follows.contains(&Follows::Nodes)
        && !mind.nodes.contains(&cx.pos())
        && let Some(dir) = only_way_on(&walker, cx.pos(), arrived)
        && let Some(to) =
            run_until(cx, dir, |pos| !is_corridor(&walker, pos) || node_at(&walker, pos).is_some())
    {
        pass_node(cx, mind);
        return Lead::Node { dir, to };
    }
    Lead::Spent
}

/// At a bend, records the node and restarts the countdown, since a bend leaves no doubt where the player went.
fn pass_node(cx: &Context, mind: &mut Mind) {
    if node_at(&cx.walker(), cx.pos()) == Some(Node::Bend) {
        mind.nodes.push(cx.pos());
        mind.countdown = cx.kind.memory.max(1);
    }
}

/// The first tile in direction `dir` for which `stop` holds, or else the last tile before a wall.
fn run_until(cx: &Context, dir: Dir, stop: impl Fn(Pos) -> bool) -> Option<Pos> {
    let mut last = None;
    straight_run(&cx.walker(), cx.pos(), dir).any(|pos| stop(*last.insert(pos)));
    last
}

fn explain(reason: Reason, words: &Wording) -> Option<String> {
    Some(match reason {
        Reason::Sees { at } => format!("sees you {}", words.at(at)),
        Reason::LostSight { at, left } => {
            format!("lost sight of {} {}; {}", words.you, words.at(at), turns_left(left))
        }
        Reason::FollowsHeading { dir, left } => {
            format!("saw you go {}, and runs that way; {}", dir.name(), turns_left(left))
        }
        Reason::FollowsNodes { to, left } => {
            format!("takes the only way on, to the node {}; {}", words.at(to), turns_left(left))
        }
        Reason::Watches { left } => format!("has no more leads, and watches; {}", turns_left(left)),
        _ => return None,
    })
}

fn describe(kind: &Kind) -> Option<String> {
    if kind.follows.contains(&Follows::Nodes) {
        if_sighted(kind, "follows you round bends")
    } else if kind.follows.contains(&Follows::Heading) {
        if_sighted(kind, "notes which way you ran")
    } else {
        if_sighted(kind, "runs to where it last saw you")
    }
}
