//! Runs to the last known position, and on from there if it has a lead.

use super::{Aim, Context, Mind, Pass, Proposed, Reason};
use crate::ai::{Follows, Lead};
use crate::grid::{Dir, Pos};
use crate::world::nodes::{Node, is_corridor, node_at, only_way_on, straight_run};

pub fn propose(cx: &Context, mind: &mut Mind) -> Proposed {
    let at = mind.last_known.filter(|_| mind.countdown > 0).ok_or(Pass::NoSighting)?;
    match mind.lead {
        None if cx.pos() == at => {
            mind.lead = Some(by_heading(cx, mind).unwrap_or_else(|| by_nodes(cx, mind, cx.body.facing)));
        }
        // They went in where it cannot follow.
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

/// A bend leaves no doubt where the player went, so it is as good as a sighting.
fn pass_node(cx: &Context, mind: &mut Mind) {
    if node_at(&cx.walker(), cx.pos()) == Some(Node::Bend) {
        mind.nodes.push(cx.pos());
        mind.countdown = cx.kind.memory.max(1);
    }
}

/// The first tile that way at which to stop, or else the last before a wall.
fn run_until(cx: &Context, dir: Dir, stop: impl Fn(Pos) -> bool) -> Option<Pos> {
    let mut last = None;
    straight_run(&cx.walker(), cx.pos(), dir).any(|pos| stop(*last.insert(pos)));
    last
}
