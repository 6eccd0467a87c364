//! Runs one of the level's scripts, and turns its order into a proposal.

use super::proposal::{Aim, Proposed, go_and_work};
use super::spec::{Attack, Category, RoutineSpec};
use crate::ai::script::{Ending, Fault, Order, Script, Spot};
use crate::ai::{Action, Asides, Context, Mind, Pass, Reason, Remark, Routine};
use crate::grid::{Dir, Pos, Ways};

/// A target in a wall is replaced by the nearest open tile, if there is one this close.
const NEAR_ENOUGH: i32 = 8;

/// What all scripts have in common. `decide` calls [`propose`] itself, with the script.
pub const SPEC: RoutineSpec = RoutineSpec {
    category: Category::Seeking,
    reads_trail: true,
    reads_heading: true,
    uses_own_steering: true,
    begins_with_noticing: true,
    attack: Attack::OnContact,
    excuses: &[(Pass::Scripted, "passes"), (Pass::Faulty, "has a fault")],
    started: "went by its script",
    stopped: "went back on duty",
    trigger: "by its script",
    ..RoutineSpec::PLAIN
};

pub fn propose(script: &Script, cx: &mut Context, mind: &mut Mind, said: &mut Vec<Remark>) -> Proposed {
    let routine = Routine::Script(script.name);
    let (Ending { order, words }, mut asides) = script.run(cx, mind).map_err(|Fault { offset, words }| {
        said.push(Remark { routine, words, fault_at: Some(offset), asides: Asides::default() });
        Pass::Faulty
    })?;
    asides.shout = asides.shout.map(|at| nearest_open(cx, on_the_map(cx, at.into())));
    said.push(Remark { routine, words, fault_at: None, asides });
    let aim = match order {
        Order::Go(spot) => match nearest_open(cx, on_the_map(cx, spot)) {
            target if target == cx.pos() => Aim::StandOn(target),
            target => Aim::Go(target),
        },
        Order::Flee(spot) => Aim::Away(on_the_map(cx, spot)),
        Order::Step(0, 0) | Order::Stand => Aim::Stand,
        Order::Step(dx, dy) => match cx.pos().offset(dx, dy) {
            to if cx.ground.terrain.layout().contains(to) => Aim::Step(to),
            _ => Aim::Work(cx.pos(), Action::Bump),
        },
        Order::Face(dx, dy) => Dir::from_delta(dx, dy).map_or(Aim::Stand, Aim::Face),
        Order::Shoot => cx.target_in_range().map_or(Aim::Stand, Aim::Shoot),
        Order::Shut(door) => go_and_work(cx, mind, door, Action::Shut(door)).unwrap_or(Aim::Stand),
        Order::Pass => return Err(Pass::Scripted),
    };
    aim.because(Reason::Scripted)
}

fn on_the_map(cx: &Context, Spot { x, y, z }: Spot) -> Pos {
    let layout = cx.ground.terrain.layout();
    let within = |at: i64, size: i32| at.clamp(0, i64::from(size) - 1) as i32;
    Pos::new(
        within(x, layout.width),
        within(y, layout.height),
        within(z.unwrap_or(cx.pos().z).into(), layout.storeys),
    )
}

fn nearest_open(cx: &Context, target: Pos) -> Pos {
    let walker = cx.walker();
    if cx.kind.phasing || walker.is_open_at(target) || cx.percept.player() == Some(target) {
        return target;
    }
    let offsets = || -NEAR_ENOUGH..=NEAR_ENOUGH;
    let near = offsets().flat_map(|dy| offsets().map(move |dx| target.offset(dx, dy)));
    near.filter(|&pos| walker.is_open_at(pos))
        .min_by_key(|pos| pos.squared_distance(target))
        .unwrap_or(target)
}
