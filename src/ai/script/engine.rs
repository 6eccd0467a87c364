//! The sandbox, and the functions that end a script.
//!
//! The engine starts empty, so a script has no files, clock, sleep or output. It has no lists, maps or
//! function pointers either, since Rhai does not count all that those can be made to hold.

use std::sync::LazyLock;

use rhai::packages::{ArithmeticPackage, BasicIteratorPackage, BasicStringPackage, LogicPackage, Package};
use rhai::{Dynamic, Engine, EvalAltResult, Position, Token};

use super::inputs;
use crate::grid::Pos;
use crate::text::{clip, printable};

pub const MOST_STEPS: u64 = 5_000;
pub const MOST_VARIABLES: usize = 64;
pub const MOST_CALLS_DEEP: usize = 8;
pub const LONGEST_TEXT: usize = 400;
const LONGEST_REASON: usize = 120;

/// Rhai's own words that a script may not use.
pub const BANNED: [&str; 11] =
    ["eval", "print", "debug", "Fn", "call", "curry", "#{", "throw", "try", "import", "export"];

/// What a script asks for. A place with no storey is on the monster's own.
#[derive(Clone, Copy)]
pub enum Order {
    Go(Spot),
    Flee(Spot),
    Step(i32, i32),
    Face(i32, i32),
    Stand,
    Pass,
}

#[derive(Clone, Copy)]
pub struct Spot {
    pub x: i64,
    pub y: i64,
    pub z: Option<i32>,
}

#[derive(Clone)]
pub struct Ending {
    pub order: Order,
    pub words: String,
}

pub static ENGINE: LazyLock<Engine> = LazyLock::new(|| {
    let mut engine = Engine::new_raw();
    ArithmeticPackage::new().register_into_engine(&mut engine);
    LogicPackage::new().register_into_engine(&mut engine);
    BasicIteratorPackage::new().register_into_engine(&mut engine);
    BasicStringPackage::new().register_into_engine(&mut engine);
    for word in BANNED {
        engine.disable_symbol(word);
    }
    // Each limit is set, since Rhai's defaults differ between debug and release builds.
    engine
        .set_max_operations(MOST_STEPS)
        .set_max_variables(MOST_VARIABLES)
        .set_max_call_levels(MOST_CALLS_DEEP)
        .set_max_string_size(LONGEST_TEXT)
        .set_max_map_size(1)
        .set_max_functions(32)
        .set_max_expr_depths(48, 32)
        .set_strict_variables(true)
        .set_allow_anonymous_fn(false);
    // Rhai keeps `go` back for a future of its own.
    #[expect(deprecated, reason = "it marks an interface that may change, and the version is pinned")]
    engine.on_parse_token(|token, _, _| match token {
        Token::Reserved(word) if *word == "go" => Token::Identifier(word),
        token => token,
    });
    inputs::register(&mut engine);
    register_endings(&mut engine);
    engine
});

/// It unwinds as an error that no script can catch.
fn end(order: Order, words: &str) -> Result<(), Box<EvalAltResult>> {
    let ending = Ending { order, words: printable(&clip(words.trim(), LONGEST_REASON)) };
    Err(EvalAltResult::ErrorTerminated(Dynamic::from(ending), Position::NONE).into())
}

fn register_endings(engine: &mut Engine) {
    for (name, order) in [("go", Order::Go as fn(Spot) -> Order), ("flee", Order::Flee)] {
        engine
            .register_fn(name, move |x: i64, y: i64, why: &str| end(order(Spot { x, y, z: None }), why))
            .register_fn(name, move |at: Pos, why: &str| {
                end(order(Spot { x: at.x.into(), y: at.y.into(), z: Some(at.z) }), why)
            });
    }
    for (name, order) in [("step", Order::Step as fn(i32, i32) -> Order), ("face", Order::Face)] {
        engine.register_fn(name, move |dx: i64, dy: i64, why: &str| {
            end(order(dx.signum() as i32, dy.signum() as i32), why)
        });
    }
    engine.register_fn("stand", |why: &str| end(Order::Stand, why));
    engine.register_fn("pass", |why_not: &str| end(Order::Pass, why_not));
}
