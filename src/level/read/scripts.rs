//! `[scripts]`: a level's own routines, and the lists of routines that name them.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use strum::VariantArray;

use crate::ai::{
    Kind, MAX_SCRIPTS, Routine, Script, ScriptName, ScriptText, ScriptVersion, Scripts, SharedFunctions,
    Spawn,
};
use crate::grid::Pos;
use crate::source::{Entry, Problem, Problems, Value};
use crate::text::quoted;

const LONGEST_SCRIPT: usize = 16 << 10;
/// The most script runs that a level may need in one turn. With the limit on each run's steps, this bounds a
/// turn's work.
const MAX_RUNS_A_TURN: usize = 400;
/// Built-in routines up to this one have reserved names. A script shadows any later routine of the same name, so that
/// adding a routine breaks no existing level.
const LAST_RESERVED: Routine = Routine::CutOff;

/// Each script, with the offset of its name in the level's text.
#[derive(Default)]
pub struct ScriptTable(Vec<(Script, usize)>);

impl ScriptTable {
    pub fn read(
        table: Value,
        functions: Option<Value>,
        source: &str,
        version: ScriptVersion,
        problems: &mut Problems,
    ) -> Self {
        let mut scripts = Self::default();
        let (shared, errors) = functions
            .map(|functions| SharedFunctions::compile(locate(functions, source, problems), version))
            .unwrap_or_default();
        problems.add_in_order(errors.into_iter());
        let shared = Arc::new(shared);
        let entries = problems.keep(table.entries()).unwrap_or_default();
        if let Some(extra) = entries.get(MAX_SCRIPTS) {
            problems.add(Problem::error(extra.offset, "this script is past the limit of 64 in a level"));
        }
        for &entry in entries.iter().take(MAX_SCRIPTS) {
            let Some(name) = problems.keep(scripts.read_name(entry)) else { continue };
            let (script, errors) =
                Script::compile(name, locate(entry.value, source, problems), &shared, version);
            problems.add_in_order(errors.into_iter());
            scripts.0.push((script, entry.offset));
        }
        scripts
    }

    /// Reads a script's name. Case is ignored, and a hyphen or a space counts as an underscore.
    fn read_name(&self, entry: Entry<&str>) -> Result<ScriptName, Problem> {
        let name = entry.key.trim().to_ascii_lowercase().replace(['-', ' '], "_");
        let fault = match ScriptName::new(&name) {
            None => "cannot name a script; use up to 20 of the letters a to z, digits and `_`",
            _ if Routine::named(&name).is_some_and(|routine| routine <= LAST_RESERVED) => {
                "is a built-in routine; give the script another name"
            }
            Some(name) if self.0.iter().any(|(script, _)| script.name == name) => {
                "is given twice; remove one"
            }
            Some(name) => return Ok(name),
        };
        Err(Problem::error(entry.offset, format!("{} {fault}", quoted(entry.key))))
    }

    /// Every routine that a list in this level can name.
    pub fn routines(&self) -> Vec<Routine> {
        let own: Vec<Routine> = self.0.iter().map(|(script, _)| Routine::Script(script.name)).collect();
        let is_free = |routine: &Routine| own.iter().all(|script| script.name() != routine.name());
        Routine::VARIANTS.iter().copied().filter(is_free).chain(own.iter().copied()).collect()
    }

    pub fn set_routines(&self, kind: &mut Kind, list: Value, problems: &mut Problems) {
        kind.routines = list.words("routine", &self.routines(), problems);
    }

    /// Reads `habit_scripts`.
    pub fn declare_habits(&mut self, list: Value, problems: &mut Problems) {
        let names: Vec<ScriptName> = self.0.iter().map(|(script, _)| script.name).collect();
        let habits = list.words("script", &names, problems);
        self.0.iter_mut().for_each(|(script, _)| script.is_habit = habits.contains(&script.name));
    }

    /// Reads `habits` under `[player]`.
    pub fn read_players_habits(&self, list: Value, problems: &mut Problems) -> Vec<Routine> {
        const MAX_HELD: usize = 3;
        let (scripts, mut known) = (self.scripts(), self.routines());
        known.retain(|&routine| scripts.is_habit(routine));
        // A trade can leave the player with two of one habit, and a career carries both into the next job.
        let habits: Vec<Routine> =
            list.one_or_many().into_iter().filter_map(|it| problems.keep(it.word("habit", &known))).collect();
        if habits.len() > MAX_HELD {
            problems.add(list.error("the player holds at most three habits; remove the others"));
        }
        habits
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn scripts(&self) -> Scripts {
        Scripts(self.0.iter().map(|(script, _)| script.clone()).collect())
    }

    pub fn warn_of_unused(&self, in_play: &FxHashSet<Routine>, warnings: &mut Problems) {
        for (script, offset) in &self.0 {
            if !in_play.contains(&Routine::Script(script.name)) {
                let message =
                    format!("no monster runs `{}`; add it to one's `routines`, or remove it", script.name);
                warnings.add(Problem::warning(*offset, message));
            }
        }
    }
}

/// Reads a script's text, and finds where it stands in the level.
fn locate(value: Value, source: &str, problems: &mut Problems) -> ScriptText {
    let (text, span) = (problems.keep(read_text(value)).unwrap_or_default(), value.span());
    let found = source.get(span.clone()).and_then(|written| written.find(text));
    ScriptText { text: text.into(), offset: span.start + found.unwrap_or(0), is_verbatim: found.is_some() }
}

fn read_text(value: Value<'_>) -> Result<&str, Problem> {
    Some(value.text()?)
        .filter(|text| text.len() <= LONGEST_SCRIPT)
        .ok_or_else(|| value.error("this script is past the limit of 16 KiB"))
}

/// Returns how many times the monsters' scripts may run in one turn.
pub fn count_runs(spawns: &[Spawn], offset_of: impl Fn(Pos) -> usize) -> Result<usize, Problem> {
    let mut runs = 0;
    for Spawn { kind, pos, .. } in spawns {
        runs += kind.routines.iter().filter(|routine| routine.is_script()).count()
            * kind.speed.div_ceil(100) as usize;
        if runs > MAX_RUNS_A_TURN {
            let message = "with this monster, scripts could run more than 400 times in a turn; use fewer";
            return Err(Problem::error(offset_of(*pos), message));
        }
    }
    Ok(runs)
}
