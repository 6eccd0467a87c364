//! The sandbox, and the functions that end a script.
//!
//! The engine starts empty, so a script has no files, clock, sleep or output. It has no lists, maps or
//! function pointers either, since Rhai does not count all that those can be made to hold.

use std::cell::Cell;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use rhai::packages::{ArithmeticPackage, BasicIteratorPackage, BasicStringPackage, LogicPackage, Package};
use rhai::{AST, Dynamic, Engine, EvalAltResult, ParseError, Position, Scope, Token};

use super::faults::{Stop, mistake};
use super::tokens::Tokens;
use super::version::{BANNED, LONGEST_TEXT, MOST_CALLS_DEEP, MOST_FUNCTIONS, MOST_VARIABLES, ScriptVersion};
use super::{inputs, operators};
use crate::grid::Pos;
use crate::text::{clip, printable};
use crate::work;

const LONGEST_REASON: usize = 120;
/// The units of work counted for each step of a script.
const STEP_WORK: usize = 8;
/// The units of work counted for gathering a script's inputs and starting it.
const START_WORK: usize = 300;

thread_local! {
    /// The steps that the running script has taken, and the most that it may take.
    static STEPS: Cell<(u64, u64)> = const { Cell::new((0, 0)) };
}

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

/// Parses a script, and also returns the tokens that were read.
pub fn parse(text: &str, version: ScriptVersion) -> (Result<AST, ParseError>, Tokens) {
    let (mut parser, (depth, depth_in_functions)) = (Engine::new_raw(), version.limits().depths);
    for word in BANNED {
        parser.disable_symbol(word);
    }
    // Each limit is set, since Rhai's defaults differ between debug and release builds.
    parser
        .set_max_string_size(LONGEST_TEXT)
        .set_max_map_size(1)
        .set_max_functions(MOST_FUNCTIONS)
        .set_max_expr_depths(depth, depth_in_functions)
        .set_strict_variables(true)
        .set_allow_anonymous_fn(false);
    let tokens = Arc::new(Mutex::new(Tokens::default()));
    let read = tokens.clone();
    #[expect(deprecated, reason = "it marks an interface that may change, and the version is pinned")]
    parser.on_parse_token(move |token, at, _| {
        let token = match token {
            // Rhai keeps `go` back for a future of its own.
            Token::Reserved(word) if *word == "go" => Token::Identifier(word),
            token => token,
        };
        read.lock().unwrap_or_else(PoisonError::into_inner).0.push((token.clone(), at));
        token
    });
    let tree = parser.compile_with_scope(&inputs::blank(), text);
    (tree, std::mem::take(&mut tokens.lock().unwrap_or_else(PoisonError::into_inner)))
}

/// Runs a script until it ends or fails, both of which are errors to Rhai. Each step counts `weight` times.
pub fn run(
    tree: &AST,
    scope: &mut Scope,
    version: ScriptVersion,
    weight: u32,
) -> Result<(), Box<EvalAltResult>> {
    static FIRST: LazyLock<Engine> = LazyLock::new(|| sandbox(ScriptVersion::First));
    static SECOND: LazyLock<Engine> = LazyLock::new(|| sandbox(ScriptVersion::Second));
    let engine = match version {
        ScriptVersion::First => &FIRST,
        ScriptVersion::Second => &SECOND,
    };
    STEPS.set((0, (version.limits().steps / weight).into()));
    let result = engine.run_ast_with_scope(scope, tree);
    work::add(START_WORK + STEP_WORK * STEPS.get().0 as usize * weight as usize);
    result
}

fn sandbox(version: ScriptVersion) -> Engine {
    let mut engine = Engine::new_raw();
    ArithmeticPackage::new().register_into_engine(&mut engine);
    LogicPackage::new().register_into_engine(&mut engine);
    BasicIteratorPackage::new().register_into_engine(&mut engine);
    BasicStringPackage::new().register_into_engine(&mut engine);
    engine
        .set_max_operations(version.limits().steps.into())
        .set_max_variables(MOST_VARIABLES)
        .set_max_call_levels(MOST_CALLS_DEEP)
        .set_max_string_size(LONGEST_TEXT)
        .set_max_map_size(1)
        .on_progress(|taken| {
            let (_, most) = STEPS.get();
            STEPS.set((taken, most));
            (taken > most).then(|| Dynamic::from(Stop::OutOfSteps))
        });
    inputs::register(&mut engine);
    register_endings(&mut engine, version);
    if version != ScriptVersion::First {
        // Rhai counts the inputs among the variables.
        engine.set_max_variables(MOST_VARIABLES + inputs::names().count());
        operators::register(&mut engine);
    }
    engine
}

/// Ends the script with an order, by raising an error that no script can catch.
fn end(order: Order, words: &str) -> Result<(), Box<EvalAltResult>> {
    let ending = Ending { order, words: printable(&clip(words.trim(), LONGEST_REASON)) };
    Err(EvalAltResult::ErrorTerminated(Dynamic::from(ending), Position::NONE).into())
}

fn register_endings(engine: &mut Engine, version: ScriptVersion) {
    for (name, order) in [("go", Order::Go as fn(Spot) -> Order), ("flee", Order::Flee)] {
        engine
            .register_fn(name, move |x: i64, y: i64, why: &str| end(order(Spot { x, y, z: None }), why))
            .register_fn(name, move |at: Pos, why: &str| {
                end(order(Spot { x: at.x.into(), y: at.y.into(), z: Some(at.z) }), why)
            });
    }
    for (name, order) in [("step", Order::Step as fn(i32, i32) -> Order), ("face", Order::Face)] {
        engine.register_fn(name, move |dx: i64, dy: i64, why: &str| {
            if version != ScriptVersion::First && (dx != dx.signum() || dy != dy.signum()) {
                return Err(mistake(format!(
                    "`{name}` takes -1, 0 or 1 twice, and was given {dx} and {dy}; \
                     for the way to a place, write sign(place.x - here.x) and sign(place.y - here.y)"
                )));
            }
            end(order(dx.signum() as i32, dy.signum() as i32), why)
        });
    }
    engine.register_fn("stand", |why: &str| end(Order::Stand, why));
    engine.register_fn("pass", |why_not: &str| end(Order::Pass, why_not));
}
