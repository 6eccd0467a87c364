//! The files of progress, scores, recent levels and settings, which several copies of the game may write at once.

use std::io::ErrorKind;
use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::disk::{self, Claim};
use super::files::full_path;
use super::store::Store;
use crate::game::Outcome;
use crate::save::{
    Attempt, Fault, Ledger, Library, Origin, Playthrough, Preferences, Progress, SaveError, Score, Scores,
    envelope,
};

const PROGRESS: &str = "progress.json";
const SCORES: &str = "scores.json";
const LEDGER: &str = "careers.json";
const LIBRARY: &str = "library.json";
const SETTINGS: &str = "settings.json";

/// A game that has ended, until its result is noted and it is kept for replay.
pub struct Unrecorded {
    playthrough: Box<Playthrough>,
    note: Note,
    is_kept: bool,
}

/// How far a result has got, so that no later try counts it again.
#[derive(PartialEq, Eq)]
enum Note {
    Unwritten,
    NotInSpare,
    Done,
}

impl Unrecorded {
    pub fn new(playthrough: Box<Playthrough>) -> Self {
        Self { playthrough, note: Note::Unwritten, is_kept: false }
    }

    pub fn is_done(&self) -> bool {
        self.note == Note::Done && self.is_kept
    }
}

impl Store {
    pub fn progress(&self) -> Result<Progress, SaveError> {
        read(&self.folder.join(PROGRESS))
    }

    pub fn scores(&self) -> Result<Scores, SaveError> {
        read(&self.folder.join(SCORES))
    }

    pub fn ledger(&self) -> Result<Ledger, SaveError> {
        read(&self.folder.join(LEDGER))
    }

    /// Returns whether it is the first. Where nothing can be kept, every try is.
    pub fn begin(&self, attempt: Attempt) -> bool {
        let mut is_first = true;
        let _ = update(&self.folder.join(LEDGER), &mut Note::Unwritten, |it: &mut Ledger| {
            is_first = it.begin(attempt)
        });
        is_first
    }

    pub fn take_rank_from(&self, attempt: Attempt) -> Result<(), SaveError> {
        update(&self.folder.join(LEDGER), &mut Note::Unwritten, |it: &mut Ledger| it.spend(attempt))
    }

    pub fn library(&self) -> Result<Library, SaveError> {
        read(&self.folder.join(LIBRARY))
    }

    /// A level is played whether or not this can be kept.
    pub fn note_opened(&self, path: &Path) {
        if let Some(name) = full_path(path).to_str() {
            let note = |it: &mut Library| it.note_opened(name, path.is_dir());
            let _ = update(&self.folder.join(LIBRARY), &mut Note::Unwritten, note);
        }
    }

    pub fn preferences(&self) -> Result<Preferences, SaveError> {
        read(&self.folder.join(SETTINGS))
    }

    pub fn prefer(&self, choices: Preferences) -> Result<(), SaveError> {
        update(&self.folder.join(SETTINGS), &mut Note::Unwritten, |it: &mut Preferences| {
            *it = choices.over(*it)
        })
    }

    /// Does what is left to do for a game that has ended. What fails is left for the next try.
    pub fn record(&self, ended: &mut Unrecorded) -> Result<(), SaveError> {
        let noted = self.note(ended);
        if let Err(SaveError { fault: Fault::Newer { .. }, .. }) = noted {
            // No later try by this release would do better.
            ended.note = Note::Done;
        }
        if !ended.is_kept {
            self.keep_finished(&ended.playthrough)?;
            ended.is_kept = true;
        }
        noted
    }

    fn note(&self, Unrecorded { playthrough, note, .. }: &mut Unrecorded) -> Result<(), SaveError> {
        let state = playthrough.game().state();
        match &playthrough.origin {
            _ if *note == Note::Done => {}
            Origin::Lesson(stem) if state.outcome == Outcome::Won => {
                update(&self.folder.join(PROGRESS), note, |it: &mut Progress| {
                    it.note_win(stem, playthrough.game())
                })?
            }
            origin @ Origin::File(_) if state.outcome == Outcome::Won => {
                update(&self.folder.join(LIBRARY), note, |it: &mut Library| {
                    it.note_win(origin, playthrough.game())
                })?
            }
            Origin::Heist => {
                update(&self.folder.join(SCORES), note, |it: &mut Scores| it.add(Score::of(playthrough)))?
            }
            Origin::Job(_) | Origin::Career(_) => {
                update(&self.folder.join(LEDGER), note, |it: &mut Ledger| it.note_end(playthrough))?
            }
            _ => {}
        }
        *note = Note::Done;
        Ok(())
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
    note: &mut Note,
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
    if *note == Note::Unwritten {
        change(&mut record);
    }
    let bytes = envelope::seal(&record);
    disk::write(path, &bytes)?;
    *note = Note::NotInSpare;
    disk::write(&disk::spare_of(path), &bytes)
}
