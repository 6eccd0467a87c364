//! Path-based loading and saving for levels and saves. It lives here because their own layers may not use `Path`.

use std::io;
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

use super::disk::{self, Disk};
use crate::level::Level;
use crate::save::{LevelFile, Origin, Playthrough, Recording, SaveError, SaveFault, Summary};
use crate::source::{Report, Source};
use crate::storage::{Backend, Store, StoreKey, read_save, read_source};

impl Store {
    /// The data folder is `given`, else `$LASTKNOWN_SAVES`, else the platform's own.
    pub fn on_disk(given: Option<PathBuf>) -> Self {
        let from_env =
            || std::env::var_os("LASTKNOWN_SAVES").filter(|value| !value.is_empty()).map(PathBuf::from);
        let platform = || {
            let base = etcetera::base_strategy::choose_native_strategy().ok()?;
            Some(base.data_dir().join("lastknown"))
        };
        let folder = given.or_else(from_env).or_else(platform).unwrap_or_else(|| "saves".into());
        // Collecting the components drops a trailing slash, which would appear doubled in messages.
        Self::new(Disk, StoreKey::new(folder.components().collect::<PathBuf>()))
    }
}

impl Source {
    pub fn read(path: &Path) -> Result<Self, Report> {
        read_source(&Disk, &path.into())
    }
}

impl Level {
    /// Reads a level file, in UTF-8, or in UTF-16 with a byte order mark.
    pub fn load(path: &Path) -> Result<Self, Report> {
        Self::read(Source::read(path)?)
    }
}

impl Origin {
    pub fn of_file(path: &Path) -> Self {
        Self::File(LevelFile::at(&Disk.resolve(&path.into()).as_os_str().to_string_lossy()))
    }
}

impl Playthrough {
    /// Opens a save of any released format. It never changes the file.
    pub fn load(path: &Path) -> Result<Self, SaveError> {
        read_save(&Disk, &path.into(), Self::decode)
    }

    /// Writes a save atomically. It replaces only an empty file, or a valid save that no running game is using.
    pub fn save(&self, path: &Path) -> Result<(), SaveError> {
        save_to_replace(path)?;
        Disk.write(&path.into(), &self.encode()).map_err(|error| SaveFault::Write(error).at(path.display()))
    }
}

/// The save that writing to this path would replace, if any. It fails if the file must be left as it is.
pub fn save_to_replace(path: &Path) -> Result<Option<Summary>, SaveError> {
    if disk::is_in_use(path) {
        return Err(SaveFault::InUse.at(path.display()));
    }
    match path.metadata() {
        Ok(old) if !old.is_file() => Err(left_as_it_is(path, "it is no file")),
        Ok(old) if old.len() > 0 => match read_save(&Disk, &path.into(), Summary::decode) {
            Ok(summary) => Ok(Some(summary)),
            Err(error) => Err(left_as_it_is(path, &error.cause())),
        },
        _ => Ok(None),
    }
}

pub fn left_as_it_is(path: &Path, why: &str) -> SaveError {
    SaveFault::Write(io::Error::other(format!("it is left as it is, since {why}"))).at(path.display())
}

impl Recording {
    pub fn load(path: &Path) -> Result<Self, SaveError> {
        read_save(&Disk, &path.into(), Self::decode)
    }
}
