//! `[scripts]`: a level's own routines, and the lists of routines that name them.

use std::fmt;
use std::sync::Arc;

use super::ground_plan::GroundPlan;
use crate::ai::{Kind, Routine, Script, ScriptVersion, Spawn};
use crate::source::{Entry, Problem, Problems, Value};
use crate::text::quoted;

const MOST_SCRIPTS: usize = 64;
const LONGEST_SCRIPT: usize = 16 << 10;
const LONGEST_NAME: usize = 20;
/// With the limit on one run's steps, this bounds the work of a turn.
const MOST_RUNS_A_TURN: usize = 400;

/// Each with the place of its name.
#[derive(Default)]
pub struct Scripts(Vec<(Arc<Script>, usize)>);

/// A word in a list of routines.
#[derive(Clone, Copy, PartialEq)]
enum Listed<'a> {
    BuiltIn(Routine),
    Script(&'a Arc<Script>),
}

impl fmt::Display for Listed<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::BuiltIn(routine) => routine.name(),
            Self::Script(script) => &script.name,
        })
    }
}

impl Scripts {
    pub fn read(table: Value, source: &str, version: ScriptVersion, problems: &mut Problems) -> Self {
        let mut scripts = Self::default();
        let entries = problems.keep(table.entries()).unwrap_or_default();
        if let Some(extra) = entries.get(MOST_SCRIPTS) {
            problems.add(Problem::error(extra.offset, "this script is past the limit of 64 in a level"));
        }
        for &entry in entries.iter().take(MOST_SCRIPTS) {
            let Some(name) = problems.keep(scripts.read_name(entry)) else { continue };
            let (text, span) =
                (problems.keep(read_text(entry.value)).unwrap_or_default(), entry.value.span());
            let found = source.get(span.clone()).and_then(|written| written.find(text));
            let (script, errors) =
                Script::compile(name, text, span.start + found.unwrap_or(0), found.is_some(), version);
            problems.add_in_order(errors.into_iter());
            scripts.0.push((Arc::new(script), entry.offset));
        }
        scripts
    }

    /// As in every fixed word, case does not count, and a hyphen or a space is an underscore.
    fn read_name(&self, entry: Entry<&str>) -> Result<String, Problem> {
        let name = entry.key.trim().to_ascii_lowercase().replace(['-', ' '], "_");
        let is_a_word = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        let fault = if !is_a_word || !(1..=LONGEST_NAME).contains(&name.len()) {
            "cannot name a script; use up to 20 of the letters a to z, digits and `_`"
        } else if reserved().any(|routine| routine.name() == name) {
            "is a built-in routine; give the script another name"
        } else if self.0.iter().any(|(script, _)| script.name == name) {
            "is given twice; remove one"
        } else {
            return Ok(name);
        };
        Err(Problem::error(entry.offset, format!("{} {fault}", quoted(entry.key))))
    }

    pub fn set_routines(&self, kind: &mut Kind, list: Value, problems: &mut Problems) {
        let own = self.0.iter().map(|(script, _)| Listed::Script(script));
        let is_free = |routine: &Routine| self.0.iter().all(|(script, _)| script.name != routine.name());
        let known: Vec<Listed> =
            Routine::built_in().filter(is_free).map(Listed::BuiltIn).chain(own).collect();
        (kind.routines, kind.scripts) = Default::default();
        for listed in list.words("routine", &known, problems) {
            match (listed, Routine::scripts().nth(kind.scripts.len())) {
                (Listed::BuiltIn(routine), _) => kind.routines.push(routine),
                (Listed::Script(script), Some(routine)) => {
                    kind.routines.push(routine);
                    kind.scripts.push((routine, script.clone()));
                }
                (Listed::Script(_), None) => {
                    problems.add(list.error("this list is past the limit of 6 scripts for one monster"))
                }
            }
        }
    }

    pub fn remark_on_unused(&self, spawns: &[Spawn], remarks: &mut Problems) {
        for (script, offset) in &self.0 {
            if !spawns.iter().flat_map(|spawn| &spawn.kind.scripts).any(|used| Arc::ptr_eq(&used.1, script)) {
                let message =
                    format!("no monster runs `{}`; add it to one's `routines`, or remove it", script.name);
                remarks.add(Problem::warning(*offset, message));
            }
        }
    }
}

/// A routine that is newer than scripts gives way to a script of its name, so that no level stops loading.
fn reserved() -> impl Iterator<Item = Routine> {
    Routine::built_in().filter(|&routine| (routine as u8) < Routine::Script1 as u8)
}

fn read_text(value: Value<'_>) -> Result<&str, Problem> {
    Some(value.text()?)
        .filter(|text| text.len() <= LONGEST_SCRIPT)
        .ok_or_else(|| value.error("this script is past the limit of 16 KiB"))
}

pub fn check_load(spawns: &[Spawn], plan: &GroundPlan) -> Result<(), Problem> {
    let mut runs = 0;
    for Spawn { kind, pos, .. } in spawns {
        runs += kind.scripts.len() * kind.speed.div_ceil(100) as usize;
        if runs > MOST_RUNS_A_TURN {
            let message = "with this monster, scripts could run more than 400 times in a turn; use fewer";
            return Err(Problem::error(plan.offset_of(*pos), message));
        }
    }
    Ok(())
}
