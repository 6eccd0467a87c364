//! Routines that a level writes itself, in Rhai. A script reads its [`inputs`], and ends with an [`Order`].

mod engine;
mod faults;
mod inputs;
mod names;
mod notes;
mod operators;
mod tokens;
mod version;

use rhai::{AST, ASTNode, EvalAltResult, Expr, Position};

use super::{Context, Mind, Routine, ScriptName};
use crate::source::Problem;
pub use engine::{Ending, Order, Spot};
pub use notes::Notes;
pub use version::ScriptVersion;

#[derive(Clone, Debug)]
pub struct Script {
    pub name: ScriptName,
    text: String,
    /// Where the text begins in the level.
    offset: usize,
    /// False for a string with escapes, whose characters cannot be pointed at one by one.
    is_verbatim: bool,
    tree: AST,
    version: ScriptVersion,
    weight_of_a_step: u32,
    /// Whether what it does can depend on the number of the turn.
    pub minds_the_clock: bool,
    /// Whether the script asks what the monster has heard.
    pub listens: bool,
    /// Whether the level has declared it a habit, so that it can be traded.
    pub is_habit: bool,
}

/// A level's scripts. Any monster's list can name any of them.
#[derive(Debug, Default)]
pub struct Scripts(pub Vec<Script>);

impl Scripts {
    /// Returns `None` for a built-in routine.
    pub fn get(&self, routine: Routine) -> Option<&Script> {
        let Routine::Script(name) = routine else { return None };
        self.0.iter().find(|script| script.name == name)
    }

    pub fn is_habit(&self, routine: Routine) -> bool {
        self.get(routine).map_or(routine.is_built_in_habit(), |script| script.is_habit)
    }

    /// Whether this routine does anything about a noise.
    pub fn hears(&self, routine: Routine) -> bool {
        self.get(routine).map_or(routine.spec().hears, |script| script.listens)
    }

    /// Whether what this routine does can depend on the number of the turn.
    pub fn rolls_dice(&self, routine: Routine) -> bool {
        self.get(routine).map_or(routine.spec().rolls_dice, |script| script.minds_the_clock)
    }
}

/// Why a run came to no end of its own.
pub struct Fault {
    /// In the level's text.
    pub offset: usize,
    pub words: String,
}

impl Script {
    /// One with errors is returned too, and does nothing, so that the monsters which name it cause no more.
    pub fn compile(
        name: ScriptName,
        text: &str,
        offset: usize,
        is_verbatim: bool,
        version: ScriptVersion,
    ) -> (Self, Vec<Problem>) {
        let (parsed, tokens) = engine::parse(text, version);
        let (tree, slips) = match parsed {
            // Only a save has the first version, and it must open whatever a stricter check would find.
            Ok(tree) if version == ScriptVersion::First => (tree, Vec::new()),
            Ok(tree) => {
                let slips = names::unknown_in(&tokens, &tree);
                (tree, slips)
            }
            Err(error) => (AST::empty(), vec![(error.position(), faults::of_syntax(&error, text, &tokens))]),
        };
        let minds_the_clock = inputs::CLOCKS.iter().any(|clock| tokens.mention(clock));
        let listens = tokens.mention("heard") && (version != ScriptVersion::First || walk_finds_heard(&tree));
        let script = Self {
            name,
            text: text.into(),
            offset,
            is_verbatim,
            tree,
            version,
            weight_of_a_step: tokens.weight_of_a_step(),
            minds_the_clock,
            listens,
            is_habit: false,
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
        let mut scope = inputs::of(cx, mind, self.version);
        let given = scope.len();
        let fault = |at, words| Fault { offset: self.offset_of(at), words };
        let Err(error) = engine::run(&self.tree, &mut scope, self.version, self.weight_of_a_step) else {
            return Err(fault(Position::NONE, faults::NO_ENDING.into()));
        };
        let ending = match error.unwrap_inner() {
            EvalAltResult::ErrorTerminated(ending, _) => ending.clone().try_cast(),
            _ => None,
        };
        let ending = ending
            .ok_or_else(|| fault(error.unwrap_inner().position(), faults::in_play(&error, self.version)))?;
        mind.notes = inputs::notes_in(scope.rewind(given))
            .ok_or_else(|| fault(error.position(), faults::NO_NOTES.into()))?;
        Ok(ending)
    }

    fn offset_of(&self, at: Position) -> usize {
        let within = at.line().filter(|_| self.is_verbatim).map(|_| faults::index_of(at, &self.text));
        self.offset + within.unwrap_or(0)
    }
}

/// In the first version a monster hears only if Rhai's walk finds `heard`, which it does not in `break heard`.
///
/// The walk can be all but endless, so one that goes on for long is taken to find it.
fn walk_finds_heard(tree: &AST) -> bool {
    let mut visits = 0..100_000;
    !tree.walk(&mut |path| {
        let is_heard =
            matches!(path.last(), Some(ASTNode::Expr(Expr::Variable(name, ..))) if name.1 == "heard");
        !is_heard && visits.next().is_some()
    })
}
