//! What is kept of careers and jobs: their scores, the feats, and which seeds have been tried.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Origin, Playthrough};
use crate::career::{Deeds, Feat, Pay, Thief};
use crate::game::Outcome;
use crate::generate::{Place, Tier};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Ledger {
    /// The best first, with practice after the others.
    pub runs: Vec<Run>,
    pub feats: BTreeSet<Feat>,
    begun: BTreeSet<Attempt>,
    /// Those that can have no rank: one has been given, or more has been shown than the thief knows.
    spent: BTreeSet<Attempt>,
}

/// What is the same in every try at one career or one job.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Attempt {
    #[serde(with = "crate::dice::seed_as_text")]
    pub seed: u64,
    pub at: Venture,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Venture {
    Career,
    Job(Tier, Place),
    /// The first release's, whose scores have a file of their own.
    Heist,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Run {
    pub attempt: Attempt,
    pub thief: Option<Thief>,
    pub points: u32,
    pub outcome: Outcome,
    pub jobs_done: usize,
    pub practice: bool,
}

impl Playthrough {
    pub(crate) fn attempt(&self) -> Option<Attempt> {
        let seed = self.game().state().seed;
        match &self.origin {
            Origin::Career(career) => Some(Attempt { seed: career.seed, at: Venture::Career }),
            Origin::Job(job) => Some(Attempt { seed, at: Venture::Job(job.terms.tier, job.terms.place) }),
            Origin::Heist => Some(Attempt { seed, at: Venture::Heist }),
            Origin::Lesson(_) | Origin::File(_) => None,
        }
    }
}

impl Ledger {
    /// Returns whether it is the first.
    pub fn begin(&mut self, attempt: Attempt) -> bool {
        self.begun.insert(attempt) && !self.is_spent(attempt)
    }

    pub fn spend(&mut self, attempt: Attempt) {
        self.spent.insert(attempt);
    }

    pub fn is_spent(&self, attempt: Attempt) -> bool {
        self.spent.contains(&attempt)
    }

    /// A job has ended, and with it perhaps a career.
    pub fn note_end(&mut self, ended: &Playthrough) {
        let Some(attempt) = ended.attempt() else { return };
        let (game, practice) = (ended.game(), ended.practice || self.is_spent(attempt));
        let jobs_done = usize::from(game.outcome() == Outcome::Won);
        let mut run = Run { attempt, thief: None, points: 0, outcome: game.outcome(), jobs_done, practice };
        let feats = match &ended.origin {
            Origin::Job(contract) => {
                run.points = Pay::of(contract, game).total();
                Deeds::of(&ended.timeline).feats(game)
            }
            Origin::Career(career) => {
                let mut career = career.clone();
                career.settle(&ended.timeline);
                let jobs_done = career.past.iter().filter(|it| it.outcome == Outcome::Won).count();
                run = Run {
                    thief: career.thief,
                    points: career.score(),
                    outcome: career.outcome(),
                    jobs_done,
                    ..run
                };
                career.past.pop().map(|last| last.feats).unwrap_or_default()
            }
            _ => return,
        };
        self.feats.extend(feats.into_iter().filter(|_| !practice));
        if run.outcome != Outcome::Playing {
            self.spend(attempt);
            self.runs.push(run);
            self.runs.sort_by_key(|run| (run.practice, std::cmp::Reverse(run.points)));
        }
    }
}
