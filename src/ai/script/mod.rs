//! Routines that a level writes itself, in Rhai. A script reads its [`inputs`], and ends with an [`Order`].

mod engine;
mod faults;
mod inputs;
mod names;

use std::panic::AssertUnwindSafe;

use rhai::{AST, EvalAltResult, Position};

use super::{Context, Mind};
use crate::source::Problem;
use engine::ENGINE;
pub use engine::{Ending, Order, Spot};
pub use inputs::Notes;

#[derive(Debug)]
pub struct Script {
    pub name: String,
    text: String,
    /// Where the text begins in the level.
    offset: usize,
    /// False for a string with escapes, whose characters cannot be pointed at one by one.
    is_verbatim: bool,
    /// Running it never changes it.
    tree: AssertUnwindSafe<AST>,
    /// Whether what it does can depend on the number of the turn.
    pub minds_the_clock: bool,
    /// Whether it asks what the monster has heard.
    pub listens: bool,
}

/// Why a run came to no end of its own.
pub struct Fault {
    /// In the level's text.
    pub offset: usize,
    pub words: String,
}

impl PartialEq for Script {
    fn eq(&self, other: &Self) -> bool {
        (&self.name, &self.text) == (&other.name, &other.text)
    }
}

impl Script {
    /// One with errors is returned too, and does nothing, so that the monsters which name it cause no more.
    pub fn compile(name: String, text: &str, offset: usize, is_verbatim: bool) -> (Self, Vec<Problem>) {
        let (tree, slips) = match ENGINE.compile_with_scope(&inputs::blank(), text) {
            Ok(tree) => {
                let slips = names::unknown_in(&tree);
                (tree, slips)
            }
            Err(error) => (AST::empty(), vec![(error.position(), faults::of_syntax(&error, text))]),
        };
        let minds_the_clock = names::reads_any(&tree, &inputs::CLOCKS);
        let listens = names::reads_any(&tree, &["heard"]);
        let script = Self {
            name,
            text: text.into(),
            offset,
            is_verbatim,
            tree: AssertUnwindSafe(tree),
            minds_the_clock,
            listens,
        };
        let problem = |(at, words): (Position, String)| {
            let line =
                at.line().filter(|_| !is_verbatim).map(|line| format!(", line {line}")).unwrap_or_default();
            Problem::error(script.offset_of(at), format!("in the script `{}`{line}: {words}", script.name))
        };
        let problems = slips.into_iter().map(problem).collect();
        (script, problems)
    }

    /// A fault leaves the notes as they were.
    pub fn run(&self, cx: &Context, mind: &mut Mind) -> Result<Ending, Fault> {
        let mut scope = inputs::of(cx, mind);
        let given = scope.len();
        let fault = |at, words| Fault { offset: self.offset_of(at), words };
        let Err(error) = ENGINE.run_ast_with_scope(&mut scope, &self.tree) else {
            return Err(fault(Position::NONE, faults::NO_ENDING.into()));
        };
        let ending = match error.unwrap_inner() {
            EvalAltResult::ErrorTerminated(ending, _) => ending.clone().try_cast(),
            _ => None,
        };
        let ending = ending.ok_or_else(|| fault(error.unwrap_inner().position(), faults::in_play(&error)))?;
        mind.notes = inputs::notes_in(scope.rewind(given))
            .ok_or_else(|| fault(error.position(), faults::NO_NOTES.into()))?;
        Ok(ending)
    }

    fn offset_of(&self, at: Position) -> usize {
        let within = at.line().filter(|_| self.is_verbatim).map(|_| faults::index_of(at, &self.text));
        self.offset + within.unwrap_or(0)
    }
}
