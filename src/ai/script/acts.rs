//! The functions by which a script acts: the endings, which choose its action, and `mark`, `say` and `shout`.

use arrayvec::ArrayString;
use rhai::{Dynamic, Engine, EvalAltResult, Position};

use super::run::{self, ScriptMark};
use super::stop::{ScriptResult, script_error};
use super::version::ScriptVersion;
use crate::grid::{Dir, Pos};
use crate::text::{clip, printable};

const LONGEST_REASON: usize = 120;
const LONGEST_SPEECH: usize = 30;
pub const MAX_MARKS: usize = 1_000;
/// The steps charged for a mark. Marks are kept with each turn of the history, so this charge bounds their memory.
const STEPS_FOR_A_MARK: usize = 150;
/// The steps charged for `say`, which must sanitise its text.
const STEPS_FOR_SPEECH: usize = 50;

/// What a script asks for. A `Spot` with no `z` is on the monster's own storey.
#[derive(Clone, Copy)]
pub enum Order {
    Go(Spot),
    Flee(Spot),
    Step(i32, i32),
    Face(i32, i32),
    Shoot,
    Shut(Pos),
    Stand,
    Pass,
}

#[derive(Clone, Copy)]
pub struct Spot {
    pub x: i64,
    pub y: i64,
    pub z: Option<i32>,
}

impl From<Pos> for Spot {
    fn from(at: Pos) -> Self {
        Self { x: at.x.into(), y: at.y.into(), z: Some(at.z) }
    }
}

#[derive(Clone)]
pub struct Ending {
    pub order: Order,
    pub words: String,
}

/// Ends the script with an order, by raising an error that no script can catch.
fn end(order: Order, words: &str) -> ScriptResult<()> {
    let ending = Ending { order, words: printable(&clip(words.trim(), LONGEST_REASON)) };
    Err(EvalAltResult::ErrorTerminated(Dynamic::from(ending), Position::NONE).into())
}

pub fn register(engine: &mut Engine, version: ScriptVersion) {
    for (name, order) in [("go", Order::Go as fn(Spot) -> Order), ("flee", Order::Flee)] {
        engine
            .register_fn(name, move |x: i64, y: i64, why: &str| end(order(Spot { x, y, z: None }), why))
            .register_fn(name, move |at: Pos, why: &str| end(order(at.into()), why));
    }
    for (name, order) in [("step", Order::Step as fn(i32, i32) -> Order), ("face", Order::Face)] {
        let by_numbers = move |dx: i64, dy: i64, why: &str| {
            if version != ScriptVersion::First && (dx != dx.signum() || dy != dy.signum()) {
                return Err(script_error(format!(
                    "`{name}` takes -1, 0 or 1 twice, and was given {dx} and {dy}; \
                     for the way to a place, write sign(place.x - here.x) and sign(place.y - here.y)"
                )));
            }
            end(order(dx.signum() as i32, dy.signum() as i32), why)
        };
        engine.register_fn(name, by_numbers);
        if version != ScriptVersion::First {
            engine.register_fn(name, move |by: Pos, why: &str| by_numbers(by.x.into(), by.y.into(), why));
            engine
                .register_fn(name, move |dir: Dir, why: &str| end(order(dir.delta().0, dir.delta().1), why));
        }
    }
    engine.register_fn("stand", |why: &str| end(Order::Stand, why));
    engine.register_fn("pass", |why_not: &str| end(Order::Pass, why_not));
    if version != ScriptVersion::First {
        engine
            .register_fn("shoot", |why: &str| end(Order::Shoot, why))
            .register_fn("shut", |door: Pos, why: &str| end(Order::Shut(door), why))
            .register_fn("shout", |at: Pos| run::with(|run| run.shout = Some(at)))
            .register_fn("say", say)
            .register_fn("mark", mark)
            .register_fn("mark", |at: Pos, number: i64| mark(at, &number.to_string()));
    }
}

fn say(words: &str) {
    run::charge(STEPS_FOR_SPEECH);
    let speech = Some(printable(&clip(words.trim(), LONGEST_SPEECH))).filter(|it| !it.is_empty());
    run::with(|run| run.speech = speech.map(Into::into));
}

/// Marks past the limit are dropped, since they change nothing but the picture.
fn mark(at: Pos, text: &str) {
    if run::with(|run| run.marks.len() < MAX_MARKS) {
        run::charge(STEPS_FOR_A_MARK);
        let mut label = ArrayString::new();
        _ = printable(text.trim()).chars().try_for_each(|letter| label.try_push(letter));
        run::with(|run| run.marks.push(ScriptMark { at, label }));
    }
}
