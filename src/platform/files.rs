//! Levels, key files and saves by their paths. The types are of lower layers, which know no disk.

use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

use super::disk::{self, Claim};
use crate::level::{Bestiary, Level};
use crate::save::{Fault, LevelFile, Origin, Playthrough, Recording, SaveError, Summary};
use crate::source::{MAX_FILE_BYTES, Report, Source, too_large};
use crate::ui::keys::Keymap;

impl Source {
    pub fn read(path: &Path) -> Result<Self, Report> {
        let name = path.display().to_string();
        match disk::read_at_most(path, MAX_FILE_BYTES) {
            Ok(Some(bytes)) => Self::decode(&name, &bytes),
            Ok(None) => Err(too_large(&name)),
            Err(_) if path.is_dir() => Err(Report::of_file(&name, "this is a folder; name a file in it")),
            Err(error) => Err(Report::of_file(&name, &format!("cannot read it: {error}"))),
        }
    }
}

impl Level {
    /// Reads a level file, in UTF-8, or in UTF-16 with a byte order mark.
    pub fn load(path: &Path) -> Result<Self, Report> {
        Self::from_source(Source::read(path)?, Bestiary::built_in())
    }
}

/// The one name of a file, however it was reached.
pub fn full_path(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

impl Origin {
    pub fn of_file(path: &Path) -> Self {
        Self::File(LevelFile::at(&full_path(path)))
    }
}

impl Playthrough {
    /// Opens a save of any released format. It never changes the file.
    pub fn load(path: &Path) -> Result<Self, SaveError> {
        disk::read(path).and_then(|bytes| Self::decode(&bytes)).map_err(|fault| fault.at(path))
    }

    /// As [`Self::load`], with its past still to be recalled.
    pub(crate) fn load_present(path: &Path) -> Result<Self, SaveError> {
        disk::read(path).and_then(|bytes| Self::decode_present(&bytes)).map_err(|fault| fault.at(path))
    }

    /// Writes a save, whole or not at all. It replaces only an empty file, or a sound save that
    /// no running game is using.
    pub fn save(&self, path: &Path) -> Result<(), SaveError> {
        if Claim::is_taken(path) {
            return Err(Fault::InUse.at(path));
        }
        if path.metadata().is_ok_and(|old| old.len() > 0 || !old.is_file()) {
            let refusal =
                |why: &str| Fault::Write(std::io::Error::other(format!("it is left as it is, since {why}")));
            let old =
                if path.is_file() { disk::read(path) } else { Err(Fault::Damaged("it is no file".into())) };
            old.and_then(|bytes| Summary::decode(&bytes))
                .map_err(|fault| refusal(&fault.to_string()).at(path))?;
        }
        disk::write(path, &self.encode())
    }
}

impl Recording {
    pub fn load(path: &Path) -> Result<Self, SaveError> {
        disk::read(path).and_then(|bytes| Self::decode(&bytes)).map_err(|fault| fault.at(path))
    }
}

impl Keymap {
    /// From the given file, or else from the config folder if there is one there.
    pub fn find(given: Option<&Path>) -> Result<Self, Report> {
        let usual = || {
            etcetera::choose_base_strategy().ok().map(|base| base.config_dir().join("lastknown/keys.toml"))
        };
        match given.map(Path::to_owned).or_else(|| usual().filter(|path| path.exists())) {
            Some(path) => Self::read(&Source::read(&path)?),
            None => Ok(Self::default()),
        }
    }
}
