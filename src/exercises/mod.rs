//! Exercises, in which a student writes a monster's routine as a script, and the grader that tries it on many maps.

mod cases;
mod catalogue;
mod judge;
mod sheet;

use std::fmt;

use serde::Serialize;

use crate::ai::{Remark, Routine, Script};
use crate::level::Level;
use crate::source::Report;
use crate::work::Budget;
use cases::Case;
pub use catalogue::Exercise;
use catalogue::Judge;
use judge::{Failure, Finding};
use sheet::Answer;

/// The work budget for grading one answer, which is about 15 seconds.
const BUDGET: u64 = 800_000_000;

#[derive(Serialize)]
pub struct Grade {
    pub exercise: &'static str,
    pub passed: bool,
    pub cases: u32,
    /// How many cases the answer passed. Grading stops at the first failure, unless the exercise needs only some to
    /// pass.
    pub right: u32,
    /// How many cases the answer must pass.
    pub needed: u32,
    pub failure: Option<FailedCase>,
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { exercise, cases, right, needed, failure, .. } = self;
        let Some(FailedCase { case, turn, expected, happened, map, .. }) = failure else {
            return write!(f, "{exercise}: passed, on {right} of {cases} maps");
        };
        write!(f, "{exercise}: FAILED")?;
        if needed < cases {
            write!(f, ", with {right} of {cases} maps where it needs {needed}")?;
        }
        writeln!(f, ". On turn {turn} of map {case}:\n  it should {expected}\n  but {happened}")?;
        write!(f, "  The map as it began, with x and y counted from 0 at the top left:")?;
        map.iter().try_for_each(|row| write!(f, "\n    {row}"))
    }
}

/// The first case that an answer failed, which is the smallest.
#[derive(Serialize)]
pub struct FailedCase {
    pub case: u32,
    pub turn: usize,
    pub expected: String,
    pub happened: String,
    pub map: Vec<String>,
    /// The case as a level file, which opens on that turn.
    #[serde(skip)]
    pub level: String,
}

/// Grades the `answer` script of a level made by the `exercise` command. The rest of the level is ignored, except for
/// its `functions`.
pub fn grade(handed_in: &Level) -> Result<Grade, Report> {
    let refuse = |why: &str| Report::of_file(&handed_in.source.name, why);
    let no_key = "it has no `exercise = \"…\"` at its top; `lastknown exercise` lists the exercises";
    let name = handed_in.exercise.as_deref().ok_or_else(|| refuse(no_key))?;
    let exercise = Exercise::named(name).map_err(|why| refuse(&why))?;
    let script =
        answer_of(handed_in).ok_or_else(|| refuse("it has no script named `answer` under `[scripts]`"))?;
    let answer = Answer { script: &script.source.text, functions: &script.shared.source.text };

    let (cases, budget) = (exercise.judge.number_of_cases(), Budget::new(BUDGET));
    let needed = if exercise.judge == Judge::Catch { cases.div_ceil(4) } else { cases };
    let mut grade = Grade { exercise: &exercise.name, passed: false, cases, right: 0, needed, failure: None };
    for number in 0..cases {
        let case = Case::new(exercise, number);
        let level = Level::parse(&handed_in.source.name, &exercise.level(&case, Some(answer)))?;
        let copy = answer_of(&level).cloned();
        let Some(Failure { moves, finding }) = exercise.judge(&case, level, budget) else {
            grade.right += 1;
            continue;
        };
        let is_only_a_miss = matches!(finding, Finding::BotNotCaught(_));
        if grade.failure.is_none() || !is_only_a_miss {
            let (expected, happened) = match finding {
                Finding::Wrong { expected, happened } => (expected, happened),
                Finding::ScriptError(fault) => {
                    ("run without a fault".into(), fault_in(handed_in, script, copy.as_ref(), &fault))
                }
                Finding::BotNotCaught(how) => ("have caught the bot by now".into(), format!("the bot {how}")),
                Finding::TooMuchWork => (
                    "think less on each turn".into(),
                    format!("the maps so far took more than {BUDGET} units of work"),
                ),
            };
            let (turn, map) = (moves.len(), case.rows.iter().map(String::from_iter).collect());
            let level = exercise.failed_case(
                &case,
                answer,
                &moves,
                &format!("On turn {turn} it should {}. But {happened}.", expected.trim_end_matches('.')),
            );
            grade.failure = Some(FailedCase { case: number + 1, turn, expected, happened, map, level });
        }
        if !is_only_a_miss {
            return Ok(grade);
        }
    }
    let passed = grade.right >= needed;
    Ok(Grade { passed, failure: grade.failure.filter(|_| !passed), ..grade })
}

fn answer_of(level: &Level) -> Option<&Script> {
    level.scripts.get(Routine::named("answer")?)
}

/// Describes a fault in `copy`, the answer as embedded in a case's level, giving the line in the student's own file.
fn fault_in(handed_in: &Level, script: &Script, copy: Option<&Script>, fault: &Remark) -> String {
    let texts = copy
        .into_iter()
        .flat_map(|copy| [(&copy.source, &script.source), (&copy.shared.source, &script.shared.source)]);
    let mut offsets = texts
        .filter(|(copy, own)| own.is_verbatim && fault.fault_at.is_some_and(|at| copy.span().contains(&at)));
    let offset = offsets
        .next()
        .zip(fault.fault_at)
        .map_or(script.source.offset, |((copy, own), at)| own.offset + at - copy.offset);
    format!("line {} has a fault: {}", handed_in.source.line_of(offset), fault.words)
}
