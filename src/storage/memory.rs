//! A backend in memory, for tests. It can refuse writes, and it keeps its state after each write.

use std::collections::BTreeSet;
use std::io::{self, ErrorKind};
use std::sync::{Arc, Mutex, MutexGuard};

use super::backend::{Backend, EntryKind, FileLock, LockMode, StoreKey};

/// The file that was written last comes first.
type Files = Vec<(String, Vec<u8>)>;

#[derive(Clone, Default)]
pub struct MemoryBackend(Arc<Mutex<BackendState>>);

#[derive(Default)]
struct BackendState {
    files: Files,
    history: Vec<Files>,
    locked: BTreeSet<StoreKey>,
    /// Writes fail for each key that starts with this.
    refused: Option<String>,
}

impl MemoryBackend {
    fn contents(&self) -> MutexGuard<'_, BackendState> {
        self.0.lock().expect("no test has panicked while holding it")
    }

    pub fn get(&self, key: &str) -> Option<Vec<u8>> {
        self.read(&StoreKey::new(key), u64::MAX).ok()
    }

    pub fn put(&self, key: &str, bytes: impl AsRef<[u8]>) {
        self.write(&StoreKey::new(key), bytes.as_ref()).expect("the key is not refused");
    }

    pub fn refuse_writes(&self, key_prefix: Option<&str>) {
        self.contents().refused = key_prefix.map(String::from);
    }

    /// Returns one backend for each write so far, holding the files that a crash just after that write would leave.
    /// Clears the history.
    pub fn take_history(&self) -> Vec<Self> {
        let restart = |files| Self(Arc::new(Mutex::new(BackendState { files, ..BackendState::default() })));
        std::mem::take(&mut self.contents().history).into_iter().map(restart).collect()
    }
}

struct HeldLock(MemoryBackend, StoreKey);

impl Drop for HeldLock {
    fn drop(&mut self) {
        self.0.contents().locked.remove(&self.1);
    }
}

impl Backend for MemoryBackend {
    fn kind(&self, key: &StoreKey) -> Option<EntryKind> {
        let is_file = self.read(key, 0).is_ok();
        if is_file { Some(EntryKind::File) } else { self.list(key).ok().map(|_| EntryKind::Folder) }
    }

    fn read(&self, key: &StoreKey, most: u64) -> io::Result<Vec<u8>> {
        let contents = self.contents();
        let file = contents.files.iter().find(|file| file.0 == key.to_string()).ok_or(ErrorKind::NotFound)?;
        Ok(file.1.iter().copied().take(most as usize).collect())
    }

    fn write(&self, key: &StoreKey, bytes: &[u8]) -> io::Result<()> {
        let (key, mut contents) = (key.to_string(), self.contents());
        if contents.refused.as_ref().is_some_and(|prefix| key.starts_with(prefix)) {
            return Err(ErrorKind::StorageFull.into());
        }
        contents.files.retain(|file| file.0 != key);
        contents.files.insert(0, (key, bytes.to_vec()));
        let files = contents.files.clone();
        contents.history.push(files);
        Ok(())
    }

    fn delete(&self, key: &StoreKey) -> io::Result<()> {
        self.contents().files.retain(|file| file.0 != key.to_string());
        Ok(())
    }

    fn list(&self, folder: &StoreKey) -> io::Result<Vec<StoreKey>> {
        let mut keys = Vec::new();
        for (key, _) in &self.contents().files {
            let name = key.strip_prefix(&format!("{folder}/")).and_then(|rest| rest.split('/').next());
            keys.extend(name.map(|name| folder.child(name)).filter(|key| !keys.contains(key)));
        }
        if keys.is_empty() { Err(ErrorKind::NotFound.into()) } else { Ok(keys) }
    }

    fn lock(&self, key: &StoreKey, _: LockMode) -> io::Result<FileLock> {
        if !self.contents().locked.insert(key.clone()) {
            return Err(ErrorKind::WouldBlock.into());
        }
        Ok(Box::new(HeldLock(self.clone(), key.clone())))
    }

    fn resolve(&self, key: &StoreKey) -> StoreKey {
        key.clone()
    }

    fn parent(&self, key: &StoreKey) -> Option<StoreKey> {
        key.to_string().rsplit_once('/').map(|(folder, _)| StoreKey::new(folder))
    }
}
