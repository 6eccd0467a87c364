//! The disk as a storage backend. Writes are atomic, and locks keep running copies of the game apart.

use std::cmp::Reverse;
use std::fs::{self, File, Metadata, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::storage::{Backend, EntryKind, FileLock, LockMode, StoreKey};

pub struct Disk;

impl From<&Path> for StoreKey {
    fn from(path: &Path) -> Self {
        Self::new(path)
    }
}

impl AsRef<Path> for StoreKey {
    fn as_ref(&self) -> &Path {
        self.as_os_str().as_ref()
    }
}

impl Backend for Disk {
    fn kind(&self, key: &StoreKey) -> Option<EntryKind> {
        Some(match fs::metadata(key).ok()? {
            it if it.is_file() => EntryKind::File,
            it if it.is_dir() => EntryKind::Folder,
            _ => EntryKind::Stream,
        })
    }

    fn read(&self, key: &StoreKey, most: u64) -> io::Result<Vec<u8>> {
        // Most files fit in this, and so take one read.
        let mut bytes = Vec::with_capacity(16 << 10);
        File::open(key)?.take(most).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn write(&self, key: &StoreKey, bytes: &[u8]) -> io::Result<()> {
        write_in_steps(key.as_ref(), bytes, &mut || Ok(()))
    }

    fn delete(&self, key: &StoreKey) -> io::Result<()> {
        fs::remove_file(key)
    }

    fn list(&self, folder: &StoreKey) -> io::Result<Vec<StoreKey>> {
        let mut paths: Vec<PathBuf> = fs::read_dir(folder)?.flatten().map(|entry| entry.path()).collect();
        paths.sort_by_cached_key(|path| {
            (Reverse(path.metadata().and_then(|it| it.modified()).ok()), path.clone())
        });
        Ok(paths.into_iter().map(StoreKey::new).collect())
    }

    /// Locks a hidden file beside the real one, since each write replaces the real one.
    fn lock(&self, key: &StoreKey, mode: LockMode) -> io::Result<FileLock> {
        let path = lock_of(key.as_ref());
        fs::create_dir_all(folder_of(&path))?;
        let file = File::options().create(true).append(true).read(true).open(path)?;
        // Lock errors are ignored, so that saving works on a file system that has no locks.
        match mode {
            LockMode::Wait => _ = file.lock(),
            LockMode::Try if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) => {
                return Err(io::ErrorKind::WouldBlock.into());
            }
            LockMode::Try => {}
        }
        Ok(Box::new(file))
    }

    fn resolve(&self, key: &StoreKey) -> StoreKey {
        let full = fs::canonicalize(key).ok().filter(|path| path.is_file() || path.is_dir());
        StoreKey::new(full.unwrap_or_else(|| target_of(key.as_ref())))
    }

    fn parent(&self, key: &StoreKey) -> Option<StoreKey> {
        key.as_ref().parent().map(StoreKey::new)
    }

    fn typed_path(&self, path: &str, folder: &StoreKey) -> StoreKey {
        let from_home =
            Path::new(path).strip_prefix("~").ok().and_then(|rest| Some(std::env::home_dir()?.join(rest)));
        StoreKey::new(from_home.unwrap_or_else(|| folder.as_ref().join(path)))
    }
}

/// Whether a running game has locked this file. The check never creates a lock file.
pub fn is_in_use(path: &Path) -> bool {
    let is_held = |error: io::Error| error.kind() == io::ErrorKind::WouldBlock;
    lock_of(path).exists() && Disk.lock(&path.into(), LockMode::Try).is_err_and(is_held)
}

fn lock_of(path: &Path) -> PathBuf {
    let (target, mut name) = (target_of(path), std::ffi::OsString::from("."));
    name.extend([target.file_name().unwrap_or_default(), ".lock".as_ref()]);
    target.with_file_name(name)
}

/// The file that a symbolic link leads to, which need not exist yet. A link that leads to a device or a folder, or into
/// a cycle, is returned unchanged.
pub fn target_of(path: &Path) -> PathBuf {
    const MAX_LINKS: usize = 40;
    let mut target = path.to_owned();
    for _ in 0..MAX_LINKS {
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

/// Writes a temporary file and renames it into place. `may_go_on` is called before each step, so that a test can fail it.
pub fn write_in_steps(
    path: &Path,
    bytes: &[u8],
    may_go_on: &mut dyn FnMut() -> io::Result<()>,
) -> io::Result<()> {
    let path = &target_of(path);
    let folder = folder_of(path);
    may_go_on().and_then(|()| fs::create_dir_all(folder))?;
    may_go_on()?;
    // `File::create_new` gives a new save the mode that the umask allows. `tempfile` alone would make it private.
    let mut draft = tempfile::Builder::new().prefix(DRAFT).make_in(folder, |path| File::create_new(path))?;
    may_go_on().and_then(|()| draft.as_file_mut().write_all(bytes))?;
    if let Ok(old) = path.metadata() {
        copy_access(&old, draft.as_file());
    }
    match may_go_on().and_then(|()| draft.as_file().sync_all()) {
        Err(error) if is_unsupported(&error) => {}
        synced => synced?,
    }
    may_go_on()?;
    let mut draft = draft.into_temp_path();
    while_busy(|| fs::rename(&draft, path))?;
    draft.disable_cleanup(true);
    // Not every system can sync a folder, and the file is in place by now.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}

/// Tries again for a fifth of a second while access is denied. On Windows, a virus scanner or an
/// indexer that is reading a file stops it from being replaced.
pub fn while_busy(mut attempt: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    const SHARING_VIOLATION: i32 = 32;
    let is_busy = |error: &io::Error| {
        error.kind() == io::ErrorKind::PermissionDenied
            || cfg!(windows) && error.raw_os_error() == Some(SHARING_VIOLATION)
    };
    for _ in 0..20 {
        match attempt() {
            Err(error) if is_busy(&error) => std::thread::sleep(Duration::from_millis(10)),
            result => return result,
        }
    }
    attempt()
}

/// Gives the new file the owner and the mode of the old, as far as this user and this file system allow.
fn copy_access(old: &Metadata, new: &File) {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let _ = fchown(new, None, Some(old.gid()));
        let _ = fchown(new, Some(old.uid()), None);
    }
    let _ = new.set_permissions(old.permissions());
}

/// Whether an error means that the file system cannot sync, as with a network share on macOS.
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

/// Removes the temporary files that a killed game left behind. A file over a minute old is taken to be abandoned.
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
