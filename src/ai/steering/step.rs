//! Builds the single step that every kind of steering returns.

use crate::ai::{Action, Context, Steer};
use crate::grid::{Dir, Pos};

pub type Steered = (Action, Option<Steer>);

pub fn step_to(cx: &Context, to: Pos, steer: Steer) -> Steered {
    let on_the_map = cx.ground.terrain.layout().contains(to);
    (if on_the_map { Action::Step(to) } else { Action::Bump }, Some(steer))
}

pub fn step(cx: &Context, dir: Dir, steer: Steer) -> Steered {
    step_to(cx, cx.pos().step(dir), steer)
}
