//! A script's text and its place in the level file, and the functions that a level's scripts share.

use std::collections::BTreeSet;
use std::ops::Range;

use rhai::{AST, Position};

use super::tokens::Tokens;
use super::version::ScriptVersion;
use super::{engine, faults, names};
use crate::source::Problem;

#[derive(Clone, Debug, Default)]
pub struct ScriptText {
    pub text: String,
    /// Where the text begins in the level.
    pub offset: usize,
    /// False for a string with escapes, whose characters cannot be pointed at one by one.
    pub is_verbatim: bool,
}

impl ScriptText {
    /// The bytes of the level that the text fills.
    pub fn span(&self) -> Range<usize> {
        self.offset..self.offset + if self.is_verbatim { self.text.len() } else { 0 }
    }

    pub(super) fn offset_of(&self, at: Position) -> usize {
        let within = at.line().filter(|_| self.is_verbatim).map(|_| faults::index_of(at, &self.text));
        self.offset + within.unwrap_or(0)
    }

    /// Parses the text and looks for misspelt names. `what` names the text in messages.
    pub(super) fn compile(&self, what: &str, version: ScriptVersion, shared: &SharedFunctions) -> Compiled {
        let (parsed, tokens) = engine::parse(&self.text, version);
        let (tree, slips) = match parsed {
            // Only saves use the first version. Its names go unchecked, so that a stricter check cannot reject a save.
            Ok(tree) if version == ScriptVersion::First => (tree, Vec::new()),
            Ok(tree) => {
                let own = tree.iter_functions().map(|own| own.name);
                let slips = names::unknown_in(&tokens, &own.chain(shared.names()).collect::<BTreeSet<_>>());
                (tree, slips)
            }
            Err(error) => {
                (AST::empty(), vec![(error.position(), faults::of_syntax(&error, &self.text, &tokens))])
            }
        };
        let problem = |(at, words): (Position, String)| {
            let line = at
                .line()
                .filter(|_| !self.is_verbatim)
                .map(|line| format!(", line {line}"))
                .unwrap_or_default();
            Problem::error(self.offset_of(at), format!("in {what}{line}: {words}"))
        };
        Compiled { tree, tokens, problems: slips.into_iter().map(problem).collect() }
    }
}

#[derive(Debug, Default)]
pub(super) struct Compiled {
    pub tree: AST,
    pub tokens: Tokens,
    pub problems: Vec<Problem>,
}

/// The level's `functions`, which each of its scripts can call.
#[derive(Debug, Default)]
pub struct SharedFunctions {
    pub source: ScriptText,
    pub(super) tree: AST,
    pub(super) tokens: Tokens,
}

impl SharedFunctions {
    pub fn compile(source: ScriptText, version: ScriptVersion) -> (Self, Vec<Problem>) {
        let Compiled { tree, tokens, mut problems } =
            source.compile("`functions`", version, &Self::default());
        if let Some(statement) = tree.statements().iter().find(|statement| !statement.is_noop()) {
            let message =
                "`functions` holds only functions, each as `fn name(values) { … }`; move this into a script";
            problems.push(Problem::error(source.offset_of(statement.position()), message));
        }
        (Self { tree: tree.clone_functions_only(), source, tokens }, problems)
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.tree.iter_functions().map(|function| function.name)
    }
}
