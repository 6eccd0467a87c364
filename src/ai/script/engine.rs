//! The sandbox in which scripts are parsed and run.
//!
//! The engine starts empty, so a script has no files, clock, sleep or output. It has no object maps or function
//! pointers either, since Rhai's size limits do not count everything that those can hold.

use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use rhai::packages::{ArithmeticPackage, BasicIteratorPackage, BasicStringPackage, LogicPackage, Package};
use rhai::{AST, Dynamic, Engine, ParseError, Scope, Token};

use super::run::{self, Run};
use super::stop::{ScriptResult, Stop};
use super::tokens::Tokens;
use super::version::{
    BANNED, LONGEST_TEXT, MAX_CALL_DEPTH, MAX_FUNCTIONS, MAX_LIST_LENGTH, MAX_VARIABLES, ScriptVersion,
};
use super::{acts, inputs, lists, map, operators, places};
use crate::work;

/// The units of work counted for each step of a script.
const STEP_WORK: usize = 8;
/// The units of work counted for gathering a script's inputs and starting it.
const START_WORK: usize = 300;

/// Parses a script, and also returns the tokens that were read.
pub fn parse(text: &str, version: ScriptVersion) -> (Result<AST, ParseError>, Tokens) {
    let (mut parser, (depth, depth_in_functions)) = (Engine::new_raw(), version.depths());
    for word in BANNED {
        parser.disable_symbol(word);
    }
    if version == ScriptVersion::First {
        parser.disable_symbol("[");
    }
    // Each limit is set, since Rhai's defaults differ between debug and release builds.
    parser
        .set_max_string_size(LONGEST_TEXT)
        .set_max_array_size(MAX_LIST_LENGTH)
        .set_max_map_size(1)
        .set_max_functions(MAX_FUNCTIONS)
        .set_max_expr_depths(depth, depth_in_functions)
        .set_strict_variables(true)
        .set_allow_anonymous_fn(false);
    let tokens = Arc::new(Mutex::new(Tokens::default()));
    let read = tokens.clone();
    #[expect(deprecated, reason = "it marks an interface that may change, and the version is pinned")]
    parser.on_parse_token(move |token, at, _| {
        let mut read = read.lock().unwrap_or_else(PoisonError::into_inner);
        let token = match token {
            // A note may have any name, even a Rhai keyword.
            Token::Reserved(word) if read.expects_note_name() => Token::Identifier(word),
            word if word.is_standard_keyword() && read.expects_note_name() => {
                Token::Identifier(Box::new(word.literal_syntax().into()))
            }
            // Rhai reserves `go` for future use, but scripts call it as a function.
            Token::Reserved(word) if *word == "go" => Token::Identifier(word),
            token => token,
        };
        read.0.push((token.clone(), at));
        token
    });
    let tree = parser.compile_with_scope(&inputs::blank(version), text);
    (tree, std::mem::take(&mut tokens.lock().unwrap_or_else(PoisonError::into_inner)))
}

/// Runs a script until it ends or fails, both of which Rhai reports as an error. Call `run::begin` first. Also returns
/// the run's side effects, and its step count multiplied by `weight`.
pub fn run(
    tree: &AST,
    scope: &mut Scope,
    version: ScriptVersion,
    weight: u32,
) -> (ScriptResult<()>, Run, u32) {
    static FIRST: LazyLock<Engine> = LazyLock::new(|| sandbox(ScriptVersion::First));
    static SECOND: LazyLock<Engine> = LazyLock::new(|| sandbox(ScriptVersion::Second));
    let engine = match version {
        ScriptVersion::First => &FIRST,
        ScriptVersion::Second => &SECOND,
    };
    let result = engine.run_ast_with_scope(scope, tree);
    let (run, steps) = run::finish();
    let steps = steps as u32 * weight;
    work::add(START_WORK + STEP_WORK * steps as usize);
    (result, run, steps)
}

fn sandbox(version: ScriptVersion) -> Engine {
    let mut engine = Engine::new_raw();
    ArithmeticPackage::new().register_into_engine(&mut engine);
    LogicPackage::new().register_into_engine(&mut engine);
    BasicIteratorPackage::new().register_into_engine(&mut engine);
    BasicStringPackage::new().register_into_engine(&mut engine);
    engine
        .set_max_operations(version.steps_of_a_run(u32::MAX).into())
        .set_max_variables(MAX_VARIABLES)
        .set_max_call_levels(MAX_CALL_DEPTH)
        .set_max_string_size(LONGEST_TEXT)
        .set_max_map_size(1)
        .on_progress(|counted| run::is_out_of_steps(counted).then(|| Dynamic::from(Stop::OutOfSteps)));
    places::register(&mut engine);
    map::register(&mut engine);
    inputs::register(&mut engine, version);
    acts::register(&mut engine, version);
    if version != ScriptVersion::First {
        // Rhai counts the inputs among the variables.
        engine.set_max_variables(MAX_VARIABLES + inputs::names(version).count());
        operators::register(&mut engine);
        places::register_sums(&mut engine);
        map::register_places(&mut engine);
        lists::register(&mut engine);
    }
    engine
}
