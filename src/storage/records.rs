//! The files of progress, scores, recent levels and settings, which several copies of the game may write at once.

use std::io::ErrorKind;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::backend::{LockMode, StoreKey};
use super::store::{Store, read_save};
use crate::save::{
    DeletedReplays, Introduced, Ledger, Library, Preferences, Progress, SaveError, SaveFault, Scores,
    envelope,
};

/// A value that has one file in the data folder, and a spare copy beside it.
pub trait RecordFile: Serialize + DeserializeOwned + Default {
    const NAME: &str;
}

impl RecordFile for Progress {
    const NAME: &str = "progress.json";
}

impl RecordFile for Scores {
    const NAME: &str = "scores.json";
}

impl RecordFile for Ledger {
    const NAME: &str = "careers.json";
}

impl RecordFile for Library {
    const NAME: &str = "library.json";
}

impl RecordFile for Preferences {
    const NAME: &str = "settings.json";
}

impl RecordFile for DeletedReplays {
    const NAME: &str = "deleted.json";
}

impl RecordFile for Introduced {
    const NAME: &str = "introduced.json";
}

impl Store {
    /// Reads a record, or its spare if the first copy is damaged or gone. With neither there, the record is empty.
    pub fn record<T: RecordFile>(&self) -> Result<T, SaveError> {
        let key = self.folder.child(T::NAME);
        let read = |key: &StoreKey| read_save(self.backend(), key, envelope::open);
        read(&key).or_else(|error| match &error.fault {
            SaveFault::Read(cause)
                if matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                Ok(read(&self.spare_of(&key)).unwrap_or_default())
            }
            SaveFault::Damaged(_) => read(&self.spare_of(&key)).map_err(|_| error),
            _ => Err(error),
        })
    }

    /// Reads, changes and writes a record under a lock, so that two running games do not overwrite each other's
    /// changes. `change` must be idempotent, since a failed write is retried with the same change.
    pub fn update<T: RecordFile>(&self, change: impl FnOnce(&mut T)) -> Result<(), SaveError> {
        let key = self.folder.child(T::NAME);
        let _lock = self.lock(&key, LockMode::Wait)?;
        let mut record = match self.record() {
            Err(SaveError { fault: SaveFault::Damaged(_), .. }) => T::default(),
            other => other?,
        };
        let bytes_of = |key: &StoreKey| read_save(self.backend(), key, |bytes| Ok(bytes.to_vec())).ok();
        if let Some(damaged) = bytes_of(&key).filter(|bytes| envelope::open::<T>(bytes).is_err()) {
            self.write(&key.with_suffix(&format!(".damaged-{:08x}", crc32fast::hash(&damaged))), &damaged)?;
        }
        change(&mut record);
        let bytes = envelope::seal(&record);
        let write_if_changed = |key: &StoreKey| match bytes_of(key) {
            Some(old) if old == bytes => Ok(()),
            _ => self.write(key, &bytes),
        };
        write_if_changed(&key)?;
        write_if_changed(&self.spare_of(&key))
    }
}
