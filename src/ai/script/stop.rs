//! How the game's own functions stop a script.

use rhai::{Dynamic, EvalAltResult, Position};

use crate::text::count;

pub type ScriptResult<T> = Result<T, Box<EvalAltResult>>;

pub const UNKNOWN_VALUE_MESSAGE: &str =
    "it uses a place, a note or an entry that it does not know now; ask `known(…)` first";

/// Why the sandbox or one of the game's functions stopped a script.
#[derive(Clone)]
pub enum Stop {
    OutOfSteps,
    Mistake(String),
}

/// A fault that one of the game's functions finds.
pub fn script_error(words: String) -> Box<EvalAltResult> {
    EvalAltResult::ErrorRuntime(Dynamic::from(Stop::Mistake(words)), Position::NONE).into()
}

pub fn no_such_index(index: i64, length: usize) -> String {
    format!("it asks for number {index} in a list of {}; the first is number 0", count(length, "value"))
}
