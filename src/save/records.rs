//! Progress through the lessons, and the scores of heists. Each has a file of its own.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::disk::{self, Claim};
use super::{Fault, Origin, Playthrough, SaveError, Store, envelope};
use crate::game::Outcome;

const PROGRESS: &str = "progress.json";
const SCORES: &str = "scores.json";

/// By the lesson's stem.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    pub lessons: BTreeMap<String, Best>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Best {
    pub turns: u32,
    /// Whether any win was unseen.
    pub unseen: bool,
}

/// The best first, with practice runs after the others.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scores {
    pub runs: Vec<Score>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    pub points: u32,
    #[serde(with = "crate::dice::seed_as_text")]
    pub seed: u64,
    pub outcome: Outcome,
    pub turns: u32,
    pub gold: u32,
    pub sightings: u32,
    pub practice: bool,
}

impl Score {
    /// Each part of the score under its name. Only loot counts for those who die.
    pub fn parts(playthrough: &Playthrough) -> [(&'static str, u32); 4] {
        let state = playthrough.game().state();
        let if_won = |points: u32| if state.outcome == Outcome::Won { points } else { 0 };
        [
            (
                "loot",
                state.player.gold.saturating_add(state.player.relics.saturating_mul(5)).saturating_mul(100),
            ),
            ("escape", if_won(1000)),
            ("speed", if_won(2000u32.saturating_sub(state.turn) / 2)),
            ("stealth", if_won(1500u32.saturating_sub(state.sightings.saturating_mul(50)))),
        ]
    }

    pub fn of(playthrough: &Playthrough) -> Self {
        let state = playthrough.game().state();
        Self {
            points: Self::parts(playthrough).iter().fold(0, |sum, part| part.1.saturating_add(sum)),
            seed: state.seed,
            outcome: state.outcome,
            turns: state.turn,
            gold: state.player.gold,
            sightings: state.sightings,
            practice: playthrough.practice,
        }
    }
}

impl Store {
    pub fn progress(&self) -> Result<Progress, SaveError> {
        read(&self.folder.join(PROGRESS))
    }

    pub fn scores(&self) -> Result<Scores, SaveError> {
        read(&self.folder.join(SCORES))
    }

    /// Notes a game that has just ended, and keeps it for replay.
    pub fn record(&self, playthrough: &Playthrough) -> Result<(), SaveError> {
        let state = playthrough.game().state();
        let noted = match &playthrough.origin {
            Origin::Lesson(stem) if state.outcome == Outcome::Won => {
                update(&self.folder.join(PROGRESS), |progress: &mut Progress| {
                    let best = progress
                        .lessons
                        .entry(stem.clone())
                        .or_insert(Best { turns: state.turn, unseen: false });
                    *best = Best {
                        turns: best.turns.min(state.turn),
                        unseen: best.unseen || state.sightings == 0,
                    };
                })
            }
            Origin::Heist => update(&self.folder.join(SCORES), |scores: &mut Scores| {
                scores.runs.push(Score::of(playthrough));
                scores.runs.sort_by_key(|run| (run.practice, std::cmp::Reverse(run.points)));
            }),
            _ => Ok(()),
        };
        noted.and(self.keep_finished(playthrough))
    }
}

fn read_one<T: DeserializeOwned>(path: &Path) -> Result<T, Fault> {
    envelope::open(&disk::read(path)?)
}

/// A file that is damaged or gone gives way to its spare. With neither there, it is empty.
fn read<T: DeserializeOwned + Default>(path: &Path) -> Result<T, SaveError> {
    let spare = || read_one(&disk::spare_of(path));
    match read_one(path) {
        Err(Fault::Read(error)) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(spare().unwrap_or_default())
        }
        Err(damage @ Fault::Damaged(_)) => spare().map_err(|_| damage.at(path)),
        other => other.map_err(|fault| fault.at(path)),
    }
}

/// Reads, changes and writes under a lock, so that two games lose nothing of each other's.
fn update<T: Serialize + DeserializeOwned + Default>(
    path: &Path,
    change: impl FnOnce(&mut T),
) -> Result<(), SaveError> {
    let _claim = Claim::wait_for(path).map_err(|fault| fault.at(path))?;
    let mut record = match read(path) {
        Err(SaveError { fault: Fault::Damaged(_), .. }) => T::default(),
        other => other?,
    };
    if let Ok(bytes) = disk::read(path)
        && envelope::open::<T>(&bytes).is_err()
    {
        disk::write(&disk::beside(path, "", &format!(".damaged-{:08x}", crc32fast::hash(&bytes))), &bytes)?;
    }
    change(&mut record);
    disk::write_with_spare(path, &envelope::seal(&record))
}
