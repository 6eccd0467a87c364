//! Files that are written whole or not at all, by one copy of the game at a time.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use crate::save::{Fault, SaveError};

/// Room for the largest level with the longest history.
const MAX_BYTES: u64 = 128 << 20;

/// Reads a file, or returns `None` if it is over the limit. An endless one is over it.
pub fn read_at_most(path: &Path, limit: u64) -> io::Result<Option<Vec<u8>>> {
    let file = std::fs::File::open(path)?;
    if file.metadata()?.len() > limit {
        return Ok(None);
    }
    let mut bytes = Vec::new();
    file.take(limit + 1).read_to_end(&mut bytes)?;
    Ok((bytes.len() as u64 <= limit).then_some(bytes))
}

pub fn read(path: &Path) -> Result<Vec<u8>, Fault> {
    let bytes = read_at_most(path, MAX_BYTES).map_err(Fault::Read)?;
    bytes.ok_or_else(|| Fault::Damaged("it is over the limit of 128 MiB".into()))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A file in the same folder, named `before`, this file's name, `after`.
pub fn beside(path: &Path, before: &str, after: &str) -> PathBuf {
    let mut name = std::ffi::OsString::from(before);
    name.extend([path.file_name().unwrap_or_default(), after.as_ref()]);
    path.with_file_name(name)
}

/// The second copy, which is offered when the first is damaged.
pub fn spare_of(path: &Path) -> PathBuf {
    beside(path, "", ".bak")
}

pub fn write(path: &Path, bytes: &[u8]) -> Result<(), SaveError> {
    write_in_steps(path, bytes, &mut || Ok(())).map_err(|error| Fault::Write(error).at(path))
}

pub fn write_with_spare(path: &Path, bytes: &[u8]) -> Result<(), SaveError> {
    write(path, bytes)?;
    write(&spare_of(path), bytes)
}

/// `may_go_on` is asked before each step, so that a test can fail each.
fn write_in_steps(
    path: &Path,
    bytes: &[u8],
    may_go_on: &mut dyn FnMut() -> io::Result<()>,
) -> io::Result<()> {
    let folder = folder_of(path);
    may_go_on().and_then(|()| fs::create_dir_all(folder))?;
    may_go_on()?;
    let mut draft = tempfile::Builder::new().prefix(DRAFT).tempfile_in(folder)?;
    may_go_on().and_then(|()| draft.as_file_mut().write_all(bytes))?;
    may_go_on().and_then(|()| draft.as_file().sync_all())?;
    may_go_on()?;
    draft.persist(path)?;
    // Not every system can sync a folder, and the file is in place by now.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}

const DRAFT: &str = ".lastknown-draft-";

/// Removes the drafts that a killed game left behind. One that is a minute old has no writer.
pub fn sweep(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        if entry.file_name().to_string_lossy().starts_with(DRAFT)
            && age().is_some_and(|age| age.as_secs() > 60)
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// The right to write one file. The system takes it back when the process ends, however it ends.
#[derive(Debug)]
pub struct Claim {
    _lock: File,
}

impl Claim {
    pub fn take(path: &Path) -> Result<Self, Fault> {
        let lock = open_lock(path)?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => Err(Fault::InUse),
            // A file system with no locks is no reason not to save.
            Ok(()) | Err(TryLockError::Error(_)) => Ok(Self { _lock: lock }),
        }
    }

    /// For files that are held only for a moment.
    pub fn wait_for(path: &Path) -> Result<Self, Fault> {
        let lock = open_lock(path)?;
        let _ = lock.lock();
        Ok(Self { _lock: lock })
    }

    /// Asks without leaving a lock file in a folder that has none.
    pub fn is_taken(path: &Path) -> bool {
        lock_of(path).exists() && matches!(Self::take(path), Err(Fault::InUse))
    }
}

fn lock_of(path: &Path) -> PathBuf {
    beside(path, ".", ".lock")
}

fn open_lock(path: &Path) -> Result<File, Fault> {
    fs::create_dir_all(folder_of(path)).map_err(Fault::Write)?;
    File::options().create(true).append(true).read(true).open(lock_of(path)).map_err(Fault::Write)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_that_fails_at_any_step_leaves_the_earlier_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.save");
        write(&path, b"earlier").unwrap();
        let mut failures = 0;
        loop {
            let mut steps = 0..failures;
            let mut may_go_on = || steps.next().map(drop).ok_or(io::ErrorKind::StorageFull.into());
            match write_in_steps(&path, b"later", &mut may_go_on) {
                Ok(()) => break,
                Err(error) => assert_eq!(error.kind(), io::ErrorKind::StorageFull),
            }
            assert_eq!(fs::read(&path).unwrap(), b"earlier");
            assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
            failures += 1;
        }
        assert_eq!((failures, fs::read(&path).unwrap()), (5, b"later".to_vec()));
    }
}
