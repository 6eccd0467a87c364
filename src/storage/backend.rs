//! The interface from keys to bytes that each platform provides.

use std::ffi::{OsStr, OsString};
use std::{fmt, io};

use crate::text::{file_name, printable};

/// The name of a file or a folder in a [`Backend`]. On a disk it is a path.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct StoreKey(OsString);

impl StoreKey {
    pub fn new(name: impl Into<OsString>) -> Self {
        Self(name.into())
    }

    pub fn as_os_str(&self) -> &OsStr {
        &self.0
    }

    /// The key of a file in this folder.
    pub fn child(&self, name: &str) -> Self {
        self.with_suffix(&format!("/{name}"))
    }

    pub fn with_suffix(&self, suffix: &str) -> Self {
        let mut key = self.clone();
        key.0.push(suffix);
        key
    }

    /// The last part of the key, safe to print.
    pub fn file_name(&self) -> String {
        file_name(&self.to_string()).to_owned()
    }
}

impl fmt::Display for StoreKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&printable(&self.0.to_string_lossy()))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EntryKind {
    File,
    Folder,
    /// A pipe or a device, which may never end and can be read only once.
    #[cfg_attr(target_arch = "wasm32", expect(dead_code, reason = "a browser has no pipes"))]
    Stream,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LockMode {
    /// Waits until the other holder lets go.
    Wait,
    /// Fails with [`io::ErrorKind::WouldBlock`] if there is another holder.
    Try,
}

/// An exclusive lock on one key. It is released when it is dropped, or when the program ends.
pub type FileLock = Box<dyn Send>;

pub trait Backend: Send + Sync {
    /// Returns `None` if nothing has this key.
    fn kind(&self, key: &StoreKey) -> Option<EntryKind>;

    /// Reads the first `most` bytes.
    fn read(&self, key: &StoreKey, most: u64) -> io::Result<Vec<u8>>;

    /// Writes all of the bytes or none of them, and makes any folder that is missing.
    fn write(&self, key: &StoreKey, bytes: &[u8]) -> io::Result<()>;

    fn delete(&self, key: &StoreKey) -> io::Result<()>;

    /// The files and folders in a folder, with the one that was written last first.
    fn list(&self, folder: &StoreKey) -> io::Result<Vec<StoreKey>>;

    fn lock(&self, key: &StoreKey, mode: LockMode) -> io::Result<FileLock>;

    /// Returns the canonical key of a file, resolving links and relative paths.
    fn resolve(&self, key: &StoreKey) -> StoreKey;

    /// The folder that holds a resolved key.
    fn parent(&self, key: &StoreKey) -> Option<StoreKey>;

    /// Returns the key for a path that the player typed. A relative path starts from `folder`.
    fn typed_path(&self, path: &str, folder: &StoreKey) -> StoreKey {
        if path.starts_with('/') { StoreKey::new(path) } else { folder.child(path) }
    }
}
