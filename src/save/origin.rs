//! Where a game's level came from.

use serde::{Deserialize, Serialize};

use crate::career::{Career, Contract};
use crate::level::Lesson;
use crate::text::{file_name, file_stem};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    Lesson(String),
    File(LevelFile),
    /// The five-storey heist of the first release.
    Heist,
    /// A job on its own.
    Job(Box<Contract>),
    /// A career. Between its jobs, the saved game is the latest job.
    Career(Box<Career>),
}

impl Origin {
    pub fn lesson(&self) -> Option<Lesson> {
        match self {
            Self::Lesson(stem) => Lesson::named(stem),
            _ => None,
        }
    }

    /// Whether a win leads on to another level.
    pub fn is_in_a_pack(&self) -> bool {
        matches!(self, Self::File(LevelFile { pack: Some(_), .. })) || self.lesson().is_some()
    }

    pub fn is_between_jobs(&self) -> bool {
        matches!(self, Self::Career(career) if career.is_between_jobs())
    }

    pub fn is_scored(&self) -> bool {
        matches!(self, Self::Heist | Self::Job(_) | Self::Career(_))
    }

    pub fn contract(&self) -> Option<&Contract> {
        match self {
            Self::Job(contract) => Some(contract),
            Self::Career(career) => career.job.as_ref(),
            _ => None,
        }
    }

    /// The origin that this game's replay has. A career's job is replayed as a job on its own.
    pub fn of_replay(&self) -> Self {
        let Self::Career(career) = self else { return self.clone() };
        let job = career.job.as_ref().or(career.past.last().map(|last| &last.contract));
        job.map_or_else(|| self.clone(), |job| Self::Job(Box::new(job.clone())))
    }

    /// The name of this game's save, without its extension. Level files in different folders get different names.
    pub fn slot_name(&self) -> String {
        let safe = |text: &str| -> String {
            text.chars().filter(|&c| c.is_alphanumeric() || c == '-').take(40).collect()
        };
        match self {
            Self::Lesson(stem) => safe(stem),
            Self::Heist | Self::Job(_) => "heist".into(),
            Self::Career(_) => "career".into(),
            Self::File(LevelFile { name, path, .. }) => {
                format!("{}-{:08x}", safe(file_stem(name)), path.0)
            }
        }
    }
}

/// A hash of a path. A save holds this in place of the path itself, since saves are handed to other people.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PathHash(u32);

impl PathHash {
    pub fn of(path: &str) -> Self {
        Self(crc32fast::hash(path.as_bytes()))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "StoredFile")]
pub struct LevelFile {
    pub name: String,
    pub path: PathHash,
    /// The folder of the pack that it was opened from.
    pub pack: Option<PathHash>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum StoredFile {
    /// Format 1 held the whole path.
    Path(String),
    Parts {
        name: String,
        path: PathHash,
        pack: Option<PathHash>,
    },
}

impl From<StoredFile> for LevelFile {
    fn from(stored: StoredFile) -> Self {
        match stored {
            StoredFile::Path(path) => Self::at(&path),
            StoredFile::Parts { name, path, pack } => Self { name, path, pack },
        }
    }
}

impl LevelFile {
    pub fn at(path: &str) -> Self {
        Self { name: file_name(path).into(), path: PathHash::of(path), pack: None }
    }
}

/// The folder, inside the data folder, that keeps every finished game.
pub const REPLAYS_FOLDER: &str = "finished";

/// The name of the file that keeps a finished game, whose last turn has this hash.
pub fn replay_file_name(slot_name: &str, hash: u64) -> String {
    format!("{slot_name}-{hash:016x}.save")
}
