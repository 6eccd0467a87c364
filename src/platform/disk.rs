//! Files that are written whole or not at all, by one copy of the game at a time.

use std::fs::{self, File, Metadata, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use crate::save::{Fault, SaveError, envelope};

/// How much is read of a pipe, or of a file that the game did not write.
const MAX_FOREIGN_BYTES: u64 = 128 << 20;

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

/// A file that begins as the game's own do is read whatever its size, so all that is written opens.
pub fn read(path: &Path) -> Result<Vec<u8>, Fault> {
    let is_ours = path.is_file() && head_of(path).is_ok_and(|head| envelope::begins(&head));
    let bytes = if is_ours { fs::read(path).map(Some) } else { read_at_most(path, MAX_FOREIGN_BYTES) };
    bytes.map_err(Fault::Read)?.ok_or_else(|| Fault::Damaged("it is over the limit of 128 MiB".into()))
}

fn head_of(path: &Path) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    File::open(path)?.take(64).read_to_end(&mut head)?;
    Ok(head)
}

/// The file that a symbolic link leads to, which need not exist yet. A link that leads to a device
/// or a folder, or round in a circle, stands for itself.
pub fn target_of(path: &Path) -> PathBuf {
    const MOST_LINKS: usize = 40;
    let mut target = path.to_owned();
    for _ in 0..MOST_LINKS {
        match fs::read_link(&target) {
            Ok(next) => target = folder_of(&target).join(next),
            Err(_) if target.is_file() || !target.exists() => return target,
            Err(_) => break,
        }
    }
    path.to_owned()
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
    beside(&target_of(path), "", ".bak")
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
    let path = &target_of(path);
    let folder = folder_of(path);
    may_go_on().and_then(|()| fs::create_dir_all(folder))?;
    may_go_on()?;
    let mut draft = tempfile::Builder::new().prefix(DRAFT).tempfile_in(folder)?;
    may_go_on().and_then(|()| draft.as_file_mut().write_all(bytes))?;
    if let Ok(old) = path.metadata() {
        copy_access(&old, draft.as_file());
    }
    match may_go_on().and_then(|()| draft.as_file().sync_all()) {
        Err(error) if is_unsupported(&error) => {}
        synced => synced?,
    }
    may_go_on()?;
    draft.persist(path)?;
    // Not every system can sync a folder, and the file is in place by now.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}

/// As far as this user and this file system allow. Neither is a reason not to save.
fn copy_access(old: &Metadata, new: &File) {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let _ = fchown(new, None, Some(old.gid()));
        let _ = fchown(new, Some(old.uid()), None);
    }
    let _ = new.set_permissions(old.permissions());
}

/// How file systems that cannot sync say so, as a network share does on macOS.
fn is_unsupported(error: &io::Error) -> bool {
    #[cfg(unix)]
    {
        use nix::errno::Errno;
        if matches!(error.raw_os_error().map(Errno::from_raw), Some(Errno::ENOTSUP | Errno::ENOTTY)) {
            return true;
        }
    }
    matches!(error.kind(), io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput)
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
    beside(&target_of(path), ".", ".lock")
}

fn open_lock(path: &Path) -> Result<File, Fault> {
    let lock = lock_of(path);
    fs::create_dir_all(folder_of(&lock)).map_err(Fault::Write)?;
    File::options().create(true).append(true).read(true).open(lock).map_err(Fault::Write)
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

    #[cfg(unix)]
    #[test]
    fn a_sync_that_is_unsupported_is_no_failure_but_one_that_fails_is() {
        use nix::errno::Errno::{self, EINVAL, EIO, ENOSPC, ENOSYS, ENOTTY};
        const SYNC: u32 = 4;
        let folder = tempfile::tempdir().unwrap();
        let is_written = |errno: Errno| {
            let (path, mut step) = (folder.path().join(format!("{errno:?}")), 0);
            let result = write_in_steps(&path, b"game", &mut || {
                step += 1;
                if step == SYNC { Err(errno.into()) } else { Ok(()) }
            });
            assert_eq!(result.is_ok(), fs::read(&path).is_ok_and(|bytes| bytes == b"game"));
            result.is_ok()
        };
        assert_eq!([Errno::ENOTSUP, ENOTTY, ENOSYS, EINVAL].map(is_written), [true; 4]);
        assert_eq!([EIO, ENOSPC].map(is_written), [false; 2]);
    }

    #[cfg(unix)]
    #[test]
    fn links_are_followed_to_a_file_or_to_where_one_will_be_and_to_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        fs::create_dir(path("deep")).unwrap();
        for (link, to) in [("a", "deep/b"), ("deep/b", "../new"), ("circle", "circle"), ("folder", "deep")] {
            std::os::unix::fs::symlink(to, path(link)).unwrap();
        }
        write(&path("a"), b"game").unwrap();
        assert!(path("a").is_symlink() && path("deep/b").is_symlink());
        assert_eq!(fs::read(path("new")).unwrap(), b"game");
        assert_eq!(
            [target_of(&path("circle")), target_of(&path("folder"))],
            [path("circle"), path("folder")]
        );

        let _claim = Claim::take(&path("a")).unwrap();
        assert!(Claim::is_taken(&path("new")));
    }
}
