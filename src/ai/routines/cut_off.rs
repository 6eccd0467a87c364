//! Leaves the chase to a nearer ally, and aims for where the player is going.

use super::{Aim, Context, Pass, Proposed, Reason};
use crate::world::nodes::straight_run;

const TILES_AHEAD: usize = 4;

pub fn propose(cx: &Context) -> Proposed {
    let at = cx.percept.sees.ok_or(Pass::CannotSee)?;
    if !(cx.percept.is_ally_nearer)(at) {
        return Err(Pass::NoAllyNearer);
    }
    let dir = cx.percept.heading.ok_or(Pass::NoHeading)?;
    let to = straight_run(&cx.walker(), at, dir).take(TILES_AHEAD).last().unwrap_or(at);
    let aim = if cx.pos() == to { Aim::StandOn(to) } else { Aim::Go(to) };
    aim.because(Reason::CutsOff { dir, to })
}
