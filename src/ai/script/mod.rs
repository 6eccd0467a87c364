//! Routines that a level writes itself, in Rhai. A script reads its [`inputs`], and ends with an [`Order`].

mod acts;
mod engine;
mod faults;
mod inputs;
mod lists;
mod map;
mod names;
pub mod notes;
mod operators;
mod places;
mod run;
mod stop;
mod text;
mod tokens;
mod version;

use std::sync::Arc;

use rhai::{AST, ASTNode, EvalAltResult, Expr, Position};

use super::{Context, Mind, Routine, ScriptName, Trigger};
use crate::source::Problem;
use crate::world::Tile;
pub use acts::{Ending, Order, Spot};
pub use notes::{Notes, TeamNotes};
pub use run::{Asides, ScriptMark};
use text::Compiled;
pub use text::{ScriptText, SharedFunctions};
pub use version::{ScriptVersion, spare_steps};

#[derive(Clone, Debug)]
pub struct Script {
    pub name: ScriptName,
    pub source: ScriptText,
    pub shared: Arc<SharedFunctions>,
    /// The script, with the shared functions that it has not replaced.
    tree: AST,
    /// The names of the functions that the script itself defines.
    own_functions: Vec<String>,
    version: ScriptVersion,
    step_cost_multiplier: u32,
    /// For each input, whether the script mentions it.
    mentions: Vec<bool>,
    /// Whether what it does can depend on the number of the turn.
    pub depends_on_turn: bool,
    /// Whether the script asks what the monster has heard.
    pub listens: bool,
    /// The triggers that it asks `noticed` for.
    pub notices: Vec<Trigger>,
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
    pub fn depends_on_turn(&self, routine: Routine) -> bool {
        self.get(routine).map_or(routine.spec().depends_on_turn, |script| script.depends_on_turn)
    }

    /// The triggers that this routine looks out for.
    pub fn triggers(&self, routine: Routine) -> &[Trigger] {
        self.get(routine).map_or(routine.spec().notices.as_slice(), |script| &script.notices)
    }

    pub fn any_notices(&self, trigger: Trigger) -> bool {
        self.0.iter().any(|script| script.notices.contains(&trigger))
    }
}

/// An error that stopped a run before it could give a valid order.
pub struct Fault {
    /// The byte offset of the error in the level's text.
    pub offset: usize,
    pub words: String,
}

impl Script {
    /// A script with errors is still returned, so that the monsters which name it cause no further errors.
    pub fn compile(
        name: ScriptName,
        source: ScriptText,
        shared: &Arc<SharedFunctions>,
        version: ScriptVersion,
    ) -> (Self, Vec<Problem>) {
        let Compiled { tree, tokens, problems } =
            source.compile(&format!("the script `{name}`"), version, shared);
        // A function that is called as `name!()` sees the caller's inputs.
        let mentions = |name: &str| {
            tokens.contains_name(name) || tokens.has_a_bang_call() && shared.tokens.contains_name(name)
        };
        let is_asked_for = |field: &str| {
            mentions("noticed") && (tokens.contains_name(field) || shared.tokens.contains_name(field))
        };
        let triggers =
            inputs::TRIGGERS.into_iter().filter(|it| version != ScriptVersion::First && is_asked_for(it.0));
        let script = Self {
            name,
            source,
            shared: shared.clone(),
            own_functions: tree.iter_functions().map(|function| function.name.into()).collect(),
            version,
            step_cost_multiplier: tokens.step_cost_multiplier().max(shared.tokens.step_cost_multiplier()),
            mentions: inputs::names(version).map(mentions).collect(),
            depends_on_turn: inputs::CLOCKS.into_iter().any(mentions),
            listens: mentions("heard") && (version != ScriptVersion::First || walk_finds_heard(&tree)),
            notices: triggers.map(|it| it.1).collect(),
            is_habit: false,
            tree: if shared.tree.has_functions() { shared.tree.merge(&tree) } else { tree },
        };
        (script, problems)
    }

    pub fn mentions(&self, input: &str) -> bool {
        inputs::names(self.version)
            .zip(&self.mentions)
            .any(|(name, &is_mentioned)| is_mentioned && name == input)
    }

    /// A fault leaves the notes as they were.
    pub fn run(&self, cx: &mut Context, mind: &mut Mind) -> Result<(Ending, Asides), Fault> {
        let mut scope = inputs::of(cx, mind, self.version, &self.mentions);
        let given = scope.len();
        let fault = |at, words: &str| Fault { offset: self.source.offset_of(at), words: words.into() };
        let most_steps = self.version.steps_of_a_run(*cx.spare_steps);
        run::begin(cx.pos().z, most_steps / self.step_cost_multiplier);
        let (result, run, steps) =
            engine::run(&self.tree, &mut scope, self.version, self.step_cost_multiplier);
        *cx.spare_steps = cx.spare_steps.saturating_sub(steps.saturating_sub(version::MIN_STEPS));
        let Err(error) = result else { return Err(fault(Position::NONE, faults::NO_ENDING)) };
        let ending = match error.unwrap_inner() {
            EvalAltResult::ErrorTerminated(ending, _) => ending.clone().try_cast::<Ending>(),
            _ => None,
        };
        let ending = ending.ok_or_else(|| self.fault_of(&error, most_steps))?;
        match ending.order {
            Order::Shoot if cx.target_in_range().is_none() => {
                return Err(fault(error.position(), faults::NO_SHOT));
            }
            Order::Shut(door) if cx.ground.tile(door) != Tile::OpenDoor => {
                return Err(fault(error.position(), faults::NO_DOOR));
            }
            _ => {}
        }
        scope.rewind(given);
        let written = |input| {
            let replaced = || fault(error.position(), faults::no_notes(self.version));
            self.mentions(input).then(|| inputs::notes_in(&scope, input).ok_or_else(replaced)).transpose()
        };
        let (notes, team_notes) = (written("notes")?, written("team")?);
        if let Some(notes) = notes {
            mind.notes = notes;
        }
        match team_notes {
            Some(notes) if notes.are_blank() => _ = cx.team_notes.remove(cx.kind.team()),
            Some(notes) => _ = cx.team_notes.insert(cx.kind.team().into(), notes),
            None => {}
        }
        let asides = Asides {
            ended_at: Some(self.source.offset_of(error.position())),
            marks: (!run.marks.is_empty()).then(|| run.marks.into()),
            speech: run.speech,
            shout: run.shout,
        };
        Ok((ending, asides))
    }

    fn fault_of(&self, mut error: &EvalAltResult, most_steps: u32) -> Fault {
        let mut source = &self.source;
        while let EvalAltResult::ErrorInFunctionCall(function, _, inner, _) = error {
            source = if self.own_functions.contains(function) { &self.source } else { &self.shared.source };
            error = inner;
        }
        Fault {
            offset: source.offset_of(error.position()),
            words: faults::in_play(error, self.version, most_steps),
        }
    }
}

/// In the first script version, a monster hears only if Rhai's AST walk finds `heard`. It misses `break heard`.
///
/// The walk can take a very long time, so after 100,000 visits it is assumed to have found `heard`.
fn walk_finds_heard(tree: &AST) -> bool {
    let mut visits = 0..100_000;
    !tree.walk(&mut |path| {
        let is_heard =
            matches!(path.last(), Some(ASTNode::Expr(Expr::Variable(name, ..))) if name.1 == "heard");
        !is_heard && visits.next().is_some()
    })
}
