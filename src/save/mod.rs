//! What is stored, as bytes: games, progress and scores. `platform` puts them on a disk.

pub mod envelope;
mod ledger;
mod library;
mod origin;
mod past;
mod plans;
mod playthrough;
mod preferences;
mod recording;
mod records;
mod routes;
mod snapshot;
mod summary;
#[cfg(test)]
mod tests;
mod validate;

use std::io;
use std::path::{Path, PathBuf};

pub use ledger::{Attempt, Ledger, Run, Venture};
pub use library::Library;
pub use origin::{LevelFile, Origin, PathHash};
pub use past::Past;
pub use playthrough::Playthrough;
pub use preferences::{Palette, Preferences};
pub use recording::Recording;
pub use records::{Best, Progress, Score, Scores};
pub use snapshot::Snapshot;
pub use summary::Summary;
use thiserror::Error;

use crate::text::{clip, printable};

/// Why a file could not be read or written. It prints with the file's name.
#[derive(Debug, Error)]
#[error("{}: {}", printable(&path.display().to_string()), self.cause())]
pub struct SaveError {
    path: PathBuf,
    pub(crate) fault: Fault,
}

impl SaveError {
    pub(crate) fn cause(&self) -> String {
        printable(&clip(&self.fault.to_string(), 400))
    }
}

/// A save, as a menu lists it.
pub struct Listing {
    pub path: PathBuf,
    pub summary: Result<Summary, SaveError>,
    /// The last good copy of a damaged save.
    pub spare: Option<(PathBuf, Summary)>,
}

#[derive(Debug, Error)]
pub enum Fault {
    #[error("cannot read it: {0}")]
    Read(io::Error),
    #[error("cannot write it: {0}")]
    Write(io::Error),
    #[error("cannot delete it: {0}")]
    Delete(io::Error),
    #[error("it is damaged, or is no save: {0}")]
    Damaged(String),
    #[error(
        "it has format {format}, and this release reads up to format {newest}; a newer lastknown opens it"
    )]
    Newer { format: u64, newest: u64 },
    #[error("another copy of the game is using it")]
    InUse,
}

impl Fault {
    pub fn at(self, path: &Path) -> SaveError {
        SaveError { path: path.to_owned(), fault: self }
    }
}

impl From<serde_json::Error> for Fault {
    fn from(error: serde_json::Error) -> Self {
        Self::Damaged(error.to_string())
    }
}

#[cfg(any(test, feature = "internals"))]
pub use envelope::seal_text;
