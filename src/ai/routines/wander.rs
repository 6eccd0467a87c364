//! Strolls at random. The monster mostly keeps its direction, so that the player can watch it and slip past.

use super::proposal::{Aim, Proposed};
use super::spec::{Category, Preempts, RoutineSpec};
use crate::ai::{Context, Reason};
use crate::dice::Purpose;

pub const SPEC: RoutineSpec = RoutineSpec {
    category: Category::Duty,
    propose: |cx, _| propose(cx),
    depends_on_turn: true,
    letter: '~',
    explain: |_, _| Some("strolls where the dice say".into()),
    started: "strolled off",
    describe: |_| Some("strolls".into()),
    preempts: |_, _| Preempts::Everything,
    trigger: "otherwise",
    ..RoutineSpec::PLAIN
};

fn propose(cx: &Context) -> Proposed {
    let mut dice = cx.dice(Purpose::Wander);
    let dir = match dice.below(10) {
        0..3 => None,
        3..8 if cx.is_free(cx.body.facing) => Some(cx.body.facing),
        _ => dice.pick(&cx.free_dirs()),
    };
    dir.map_or(Aim::Stand, |dir| Aim::Step(cx.pos().step(dir))).because(Reason::Strolls)
}
