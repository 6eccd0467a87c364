//! What is stored, as bytes: games, progress and scores. `storage` decides where they go.

pub mod envelope;
mod ledger;
mod library;
mod origin;
mod past;
mod playthrough;
mod preferences;
#[cfg(not(target_arch = "wasm32"))]
mod recording;
mod records;
pub mod snapshot;
mod summary;

use std::{fmt, io};

pub use ledger::{Attempt, Ledger, Run, Venture};
pub use library::Library;
pub use origin::{LevelFile, Origin, PathHash, REPLAYS_FOLDER, replay_file_name};
pub use past::Past;
pub use playthrough::{Playthrough, Writer};
pub use preferences::{Palette, Preferences};
#[cfg(not(target_arch = "wasm32"))]
pub use recording::Recording;
pub use records::{Best, DeletedReplays, Introduced, Progress, Score, Scores};
pub use snapshot::Snapshot;
pub use summary::Summary;
use thiserror::Error;

use crate::text::{clip, printable};

/// Why a file could not be read or written. It prints with the file's name.
#[derive(Debug, Error)]
#[error("{}: {}", printable(file), self.cause())]
pub struct SaveError {
    file: String,
    pub(crate) fault: SaveFault,
}

impl SaveError {
    /// Whether a newer release wrote the file.
    pub(crate) fn is_newer(&self) -> bool {
        matches!(self.fault, SaveFault::Newer { .. })
    }

    pub(crate) fn cause(&self) -> String {
        printable(&clip(&self.fault.to_string(), 400))
    }
}

#[derive(Debug, Error)]
pub enum SaveFault {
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

impl SaveFault {
    pub fn at(self, file: impl fmt::Display) -> SaveError {
        SaveError { file: file.to_string(), fault: self }
    }
}

impl From<serde_json::Error> for SaveFault {
    fn from(error: serde_json::Error) -> Self {
        Self::Damaged(error.to_string())
    }
}

#[cfg(feature = "internals")]
pub use envelope::seal_text;
