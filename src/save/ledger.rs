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
    /// The finished runs, best first, with practice runs after the others.
    pub runs: Vec<Run>,
    pub feats: BTreeSet<Feat>,
    begun: BTreeSet<Attempt>,
    /// The attempts that can no longer be ranked: a run has been ranked already, or the player has seen too much.
    spent: BTreeSet<Attempt>,
}

/// Identifies one career or one job, however often it is tried.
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
    /// The five-storey heist of the first release, whose scores have a file of their own.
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
    /// The low bits of the final state's hash, which distinguish this run from others. Earlier releases did not store
    /// it.
    #[serde(default)]
    last_turn: Option<u32>,
}

impl Run {
    fn is_same_as(self, new: Self) -> bool {
        Self { practice: new.practice, last_turn: self.last_turn.or(new.last_turn), ..self } == new
    }
}

impl Origin {
    /// Returns `None` for a game that has no score. `seed` is that of the game.
    pub fn attempt(&self, seed: u64) -> Option<Attempt> {
        match self {
            Self::Career(career) => Some(Attempt { seed: career.seed, at: Venture::Career }),
            Self::Job(job) => Some(Attempt { seed, at: Venture::Job(job.terms.tier, job.terms.place) }),
            Self::Heist => Some(Attempt { seed, at: Venture::Heist }),
            Self::Lesson(_) | Self::File(_) => None,
        }
    }
}

impl Playthrough {
    pub(crate) fn attempt(&self) -> Option<Attempt> {
        self.origin.attempt(self.game().state().seed)
    }

    /// Whether the player has done more than look at the start. Only then is the seed's one ranked attempt used up.
    pub(crate) fn has_begun(&self) -> bool {
        let has_taken_a_job =
            matches!(&self.origin, Origin::Career(career) if career.job.is_some() || !career.past.is_empty());
        self.practice || self.game().turn() > 0 || has_taken_a_job
    }

    /// Whether the game is ranked, and its job or its whole career has yet to end.
    pub(crate) fn has_a_rank_to_lose(&self) -> bool {
        let outcome = self.game().outcome();
        let goes_on = match &self.origin {
            Origin::Career(career) if career.is_between_jobs() => career.outcome() == Outcome::Playing,
            Origin::Career(career) if career.tier() != Tier::LAST => outcome != Outcome::Dead,
            _ => outcome == Outcome::Playing,
        };
        self.origin.is_scored() && !self.practice && goes_on
    }
}

impl Ledger {
    pub fn begin(&mut self, attempt: Attempt) {
        self.begun.insert(attempt);
    }

    pub fn was_tried(&self, attempt: Attempt) -> bool {
        self.begun.contains(&attempt) || self.is_spent(attempt)
    }

    pub fn spend(&mut self, attempt: Attempt) {
        self.spent.insert(attempt);
    }

    pub fn is_spent(&self, attempt: Attempt) -> bool {
        self.spent.contains(&attempt)
    }

    /// Notes the end of a job, and with it perhaps of a career. Noting the same ending again changes nothing.
    pub fn note_end(&mut self, ended: &Playthrough) {
        let Some(attempt) = ended.attempt() else { return };
        let (game, practice) = (ended.game(), ended.practice || self.is_spent(attempt));
        let jobs_done = usize::from(game.outcome() == Outcome::Won);
        let (outcome, last_turn) = (game.outcome(), Some(game.hash() as u32));
        let mut run = Run { attempt, thief: None, points: 0, outcome, jobs_done, practice, last_turn };
        let feats = match &ended.origin {
            Origin::Job(contract) => {
                let deeds = Deeds::of(&ended.timeline);
                run.points = Pay::of(contract, &ended.timeline, &deeds).total();
                deeds.feats(game)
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
        if run.outcome != Outcome::Playing && !self.runs.iter().any(|old| old.is_same_as(run)) {
            self.spend(attempt);
            self.runs.push(run);
            tiny_sort::stable::sort_by_key(&mut self.runs, |run| {
                (run.practice, std::cmp::Reverse(run.points))
            });
        }
    }
}
