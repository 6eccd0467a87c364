//! The slow searches that a worker runs. A worker shares no memory with the page, so a game travels as a save.

use std::collections::BTreeSet;
use std::sync::atomic::AtomicBool;

use serde::{Deserialize, Serialize};

use crate::exercises;
use crate::game::{Command, Insight, Knowledge, KnowledgeCache};
use crate::generate::{Heist, Terms};
use crate::grid::Pos;
use crate::level::Level;
use crate::lint::lint;
use crate::save::Playthrough;
use crate::session::Advice;
use crate::solver::{self, Idea};
use crate::source::{Report, Source};
use crate::timeline::{Diversion, Preview};
use crate::work::Budget;

#[derive(Serialize, Deserialize)]
pub enum WorkerTask {
    Job(Terms),
    Hint { save: String },
    WayOut { save: String },
    Preview { save: String, insight: Insight, command: String },
    Lint(LevelText),
    Grade(LevelText),
}

#[derive(Serialize, Deserialize)]
pub struct LevelText {
    pub name: String,
    pub text: String,
}

#[derive(Serialize, Deserialize)]
pub enum WorkerAnswer {
    Job(Box<ProvedJob>),
    /// The moves of a win, as command words.
    Hint(Vec<String>),
    WayOut(Option<u32>),
    Preview(Box<PreviewFindings>),
    Lint(Report),
    Grade(Verdict),
}

/// The arguments for [`Heist::remake`]. Each proof holds its moves, as command words, and its ideas.
#[derive(Serialize, Deserialize)]
pub struct ProvedJob {
    pub terms: Terms,
    pub attempts: u32,
    pub proofs: [(Vec<String>, Vec<Idea>); 2],
}

/// A [`Preview`] without its resulting game, which the page recomputes.
#[derive(Serialize, Deserialize)]
pub struct PreviewFindings {
    pub diversions: Vec<Diversion>,
    pub freed: BTreeSet<Pos>,
    pub noise: Option<(Pos, u32)>,
    pub sentence: String,
    pub is_cut_short: bool,
}

/// The grader's report on an answer to an exercise.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Verdict {
    pub passed: bool,
    pub report: String,
    /// The text of a level that starts on the turn on which the answer went wrong.
    pub failed_case: Option<String>,
}

impl LevelText {
    pub fn of(source: &Source) -> Self {
        Self { name: source.name.clone(), text: source.text.clone() }
    }

    fn read(&self) -> Result<Level, Report> {
        Level::read(Source::new(&self.name, &self.text))
    }
}

impl WorkerTask {
    /// Returns `None` if the task's game cannot be read. The page cancels a task by terminating its worker.
    pub fn run(self) -> Option<WorkerAnswer> {
        let never = &AtomicBool::new(false);
        let open = |save: String| Playthrough::decode(save.as_bytes()).ok();
        let words = |moves: Vec<Command>| moves.iter().map(Command::to_string).collect();
        Some(match self {
            Self::Job(terms) => {
                let Heist { terms, attempts, proofs, .. } = Heist::new(terms);
                let proofs = proofs.map(|it| (words(it.moves), it.ideas));
                WorkerAnswer::Job(Box::new(ProvedJob { terms, attempts, proofs }))
            }
            Self::Hint { save } => WorkerAnswer::Hint(words(Advice::search(open(save)?.game(), never))),
            Self::WayOut { save } => {
                WorkerAnswer::WayOut(solver::latest_way_out(&open(save)?.timeline, never))
            }
            Self::Preview { save, insight, command } => {
                let (playthrough, cache) = (open(save)?, KnowledgeCache::new(insight));
                let knows = Knowledge::new(playthrough.game(), &cache);
                let Preview { diversions, freed, noise, sentence, is_cut_short, .. } =
                    Preview::of(&knows, command.parse().ok()?, Budget::new(Preview::FULL_BUDGET))?;
                WorkerAnswer::Preview(Box::new(PreviewFindings {
                    diversions,
                    freed,
                    noise,
                    sentence,
                    is_cut_short,
                }))
            }
            Self::Lint(level) => WorkerAnswer::Lint(lint(&level.read().ok()?.into(), never).warnings),
            Self::Grade(level) => {
                WorkerAnswer::Grade(match level.read().and_then(|it| exercises::grade(&it)) {
                    Ok(grade) => Verdict {
                        passed: grade.passed,
                        report: grade.to_string(),
                        failed_case: grade.failure.map(|case| case.level),
                    },
                    Err(report) => Verdict { passed: false, report: report.to_string(), failed_case: None },
                })
            }
        })
    }
}
