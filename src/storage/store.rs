//! The data folder on a backend, and the reading and writing of single files, with their limits.

use std::io::ErrorKind;
use std::sync::{Arc, Mutex};

use super::backend::{Backend, EntryKind, FileLock, LockMode, StoreKey};
use crate::save::{SaveError, SaveFault, envelope};
use crate::source::{MAX_FILE_BYTES, Report, Source};

/// The size limit for a stream, or for a file that the game did not write.
const MAX_FOREIGN_BYTES: u64 = 128 << 20;

/// The player's stored files. The other files of this module add the methods for each kind of file.
#[derive(Clone)]
pub struct Store {
    pub(super) backend: Arc<dyn Backend>,
    pub folder: StoreKey,
    /// The packs opened since the program began. They are known even if `library.json` cannot be written.
    pub(super) opened_packs: Arc<Mutex<Vec<StoreKey>>>,
}

impl Store {
    pub fn new(backend: impl Backend + 'static, folder: StoreKey) -> Self {
        Self { backend: Arc::new(backend), folder, opened_packs: Arc::default() }
    }

    pub fn backend(&self) -> &dyn Backend {
        &*self.backend
    }

    pub(super) fn write(&self, key: &StoreKey, bytes: &[u8]) -> Result<(), SaveError> {
        self.backend.write(key, bytes).map_err(|error| SaveFault::Write(error).at(key))
    }

    /// The key of a file's second copy, which stands in when the first is damaged.
    pub fn spare_of(&self, key: &StoreKey) -> StoreKey {
        self.backend.resolve(key).with_suffix(".bak")
    }

    pub(super) fn lock(&self, key: &StoreKey, mode: LockMode) -> Result<FileLock, SaveError> {
        self.backend.lock(key, mode).map_err(|error| match error.kind() {
            ErrorKind::WouldBlock => SaveFault::InUse.at(key),
            _ => SaveFault::Write(error).at(key),
        })
    }

    pub fn is_file(&self, key: &StoreKey) -> bool {
        self.backend.kind(key) == Some(EntryKind::File)
    }

    pub fn is_folder(&self, key: &StoreKey) -> bool {
        self.backend.kind(key) == Some(EntryKind::Folder)
    }
}

/// Reads a save or a file of records, and decodes it. A file that starts with the game's own envelope has no size
/// limit, so that the game can open anything that it writes.
pub fn read_save<T>(
    backend: &dyn Backend,
    key: &StoreKey,
    decode: impl FnOnce(&[u8]) -> Result<T, SaveFault>,
) -> Result<T, SaveError> {
    let is_ours = backend.kind(key) == Some(EntryKind::File)
        && backend.read(key, 64).is_ok_and(|head| envelope::begins(&head));
    let most = if is_ours { u64::MAX } else { MAX_FOREIGN_BYTES + 1 };
    let decoded = match backend.read(key, most) {
        Ok(bytes) if bytes.len() as u64 == most => {
            Err(SaveFault::Damaged("it is over the limit of 128 MiB".into()))
        }
        Ok(bytes) => decode(&bytes),
        Err(error) => Err(SaveFault::Read(error)),
    };
    decoded.map_err(|fault| fault.at(key))
}

/// Reads a text file that a person wrote, such as a level.
pub fn read_source(backend: &dyn Backend, key: &StoreKey) -> Result<Source, Report> {
    let name = key.to_string();
    match backend.read(key, MAX_FILE_BYTES + 1) {
        Ok(bytes) => Source::decode(&name, &bytes),
        Err(_) if backend.kind(key) == Some(EntryKind::Folder) => {
            Err(Report::of_file(&name, "this is a folder; name a file in it"))
        }
        Err(error) => Err(Report::of_file(&name, &format!("cannot read it: {error}"))),
    }
}
