//! Places and directions as a script's values, and the arithmetic on them.

use rhai::Engine;

use super::run;
use super::stop::{ScriptResult, script_error};
use super::version::FARTHEST;
use crate::grid::{Dir, Pos};

pub fn register(engine: &mut Engine) {
    engine
        .register_type_with_name::<Pos>("place")
        .register_get("x", |at: &mut Pos| i64::from(at.x))
        .register_get("y", |at: &mut Pos| i64::from(at.y))
        .register_get("z", |at: &mut Pos| i64::from(at.z))
        .register_fn("==", |a: Pos, b: Pos| a == b)
        .register_fn("!=", |a: Pos, b: Pos| a != b)
        .register_fn("to_string", |at: Pos| at.without_storey().to_string())
        .register_fn("distance", |a: Pos, b: Pos| i64::from(a.span(b)));
    engine
        .register_type_with_name::<Dir>("direction")
        .register_get("x", |dir: &mut Dir| i64::from(dir.delta().0))
        .register_get("y", |dir: &mut Dir| i64::from(dir.delta().1))
        .register_fn("==", |a: Dir, b: Dir| a == b)
        .register_fn("!=", |a: Dir, b: Dir| a != b)
        .register_fn("to_string", |dir: Dir| dir.name().to_owned());
}

/// Registers arithmetic on places and directions. A sum or difference is on the storey of its left operand.
pub fn register_sums(engine: &mut Engine) {
    engine
        .register_fn("place", |x: i64, y: i64| place(x, y, run::with(|run| run.storey)))
        .register_fn("+", |a: Pos, b: Pos| plus(a, b, 1))
        .register_fn("-", |a: Pos, b: Pos| plus(a, b, -1))
        .register_fn("+", |a: Pos, dir: Dir| plus(a, offset(dir), 1))
        .register_fn("-", |a: Pos, dir: Dir| plus(a, offset(dir), -1))
        .register_fn("-", |dir: Dir| dir.opposite())
        .register_fn("*", times)
        .register_fn("*", |factor: i64, at: Pos| times(at, factor))
        .register_fn("*", |dir: Dir, factor: i64| times(offset(dir), factor))
        .register_fn("*", |factor: i64, dir: Dir| times(offset(dir), factor));
}

fn place(x: i64, y: i64, z: i32) -> ScriptResult<Pos> {
    let near = |number: i64| i32::try_from(number).ok().filter(|it| (-FARTHEST..=FARTHEST).contains(it));
    let at = near(x).zip(near(y)).map(|(x, y)| Pos::new(x, y, z));
    at.ok_or_else(|| script_error(format!("the x and y of a place are from -{FARTHEST} to {FARTHEST}")))
}

fn offset(dir: Dir) -> Pos {
    Pos::new(0, 0, run::with(|run| run.storey)).step(dir)
}

fn plus(a: Pos, b: Pos, sign: i32) -> ScriptResult<Pos> {
    place((a.x + sign * b.x).into(), (a.y + sign * b.y).into(), a.z)
}

fn times(at: Pos, factor: i64) -> ScriptResult<Pos> {
    place(factor.saturating_mul(at.x.into()), factor.saturating_mul(at.y.into()), at.z)
}
