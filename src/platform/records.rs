//! The files of progress and scores, which several copies of the game may write at once.

use std::io::ErrorKind;
use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::disk::{self, Claim};
use super::store::Store;
use crate::game::Outcome;
use crate::save::{Fault, Origin, Playthrough, Progress, SaveError, Score, Scores, envelope};

const PROGRESS: &str = "progress.json";
const SCORES: &str = "scores.json";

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
                update(&self.folder.join(PROGRESS), |progress: &mut Progress| progress.note_win(stem, state))
            }
            Origin::Heist => {
                update(&self.folder.join(SCORES), |scores: &mut Scores| scores.add(Score::of(playthrough)))
            }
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
