//! Folders of levels: what is in one, which of them are packs, and which have been opened.

use std::sync::PoisonError;

use super::backend::{EntryKind, StoreKey};
use super::store::{Store, read_source};
use crate::level::{Manifest, is_named_as_a_level};
use crate::save::{LevelFile, Library, Origin, PathHash};
use crate::source::{Report, Source};

/// The contents of a folder. Each list is sorted by name, with 2 before 10.
pub struct Folder {
    pub key: StoreKey,
    pub folders: Vec<StoreKey>,
    /// Every file but the manifest.
    files: Vec<StoreKey>,
    /// Its `pack.toml`, or why that cannot be read.
    pub manifest: Option<(StoreKey, Result<Source, Report>)>,
}

pub struct Pack {
    pub name: String,
    pub about: String,
    pub levels: Vec<StoreKey>,
}

impl Folder {
    /// Returns the files whose names mark them as levels, and any others that the manifest lists.
    pub fn levels(&self) -> Vec<StoreKey> {
        let listed = self.pack().map(|pack| pack.levels).unwrap_or_default();
        let is_a_level = |key: &&StoreKey| is_named_as_a_level(&key.file_name()) || listed.contains(key);
        self.files.iter().filter(is_a_level).cloned().collect()
    }

    pub fn pack(&self) -> Result<Pack, Report> {
        let names: Vec<String> = self.files.iter().map(StoreKey::file_name).collect();
        let Manifest { name, about, order } = match &self.manifest {
            Some((_, source)) => Manifest::read(source.as_ref().map_err(Report::clone)?, &names)?,
            None => Manifest::implied(&names),
        };
        if order.is_empty() {
            return Err(no_levels(&self.key));
        }
        let levels = order.into_iter().map(|index| self.files[index].clone()).collect();
        Ok(Pack { name: name.unwrap_or_else(|| self.key.file_name()), about, levels })
    }
}

pub fn no_levels(folder: &StoreKey) -> Report {
    Report::of_file(&folder.to_string(), "there are no level files in this folder")
}

impl Store {
    /// Lists a folder, without its hidden files and folders.
    pub fn read_folder(&self, key: &StoreKey) -> Result<Folder, Report> {
        let unreadable = |error| Report::of_file(&key.to_string(), &format!("cannot read it: {error}"));
        let mut entries = self.backend.list(key).map_err(unreadable)?;
        entries.retain(|entry| !entry.file_name().starts_with('.'));
        entries.sort();
        tiny_sort::stable::sort_by(&mut entries, |a, b| {
            alphanumeric_sort::compare_str(a.file_name().to_lowercase(), b.file_name().to_lowercase())
        });
        let mut folder =
            Folder { key: self.backend.resolve(key), folders: Vec::new(), files: Vec::new(), manifest: None };
        for entry in entries {
            match (self.manifest_at(&entry), self.backend.kind(&entry)) {
                (Some(source), _) => folder.manifest = Some((entry, source)),
                (None, Some(EntryKind::Folder)) => folder.folders.push(entry),
                (None, Some(EntryKind::File)) => folder.files.push(entry),
                (None, _) => {}
            }
        }
        Ok(folder)
    }

    /// Reads this file if it is a pack's manifest, and not a level called `pack.toml`, as one of the lessons is.
    pub fn manifest_at(&self, key: &StoreKey) -> Option<Result<Source, Report>> {
        let has_the_name = key.file_name().eq_ignore_ascii_case(Manifest::FILE) && self.is_file(key);
        let source = has_the_name.then(|| read_source(self.backend(), key));
        source.filter(|source| source.as_ref().map_or(true, Manifest::is_one))
    }

    /// The origin of a game of this file, which is the same however the file was reached.
    pub fn origin_of(&self, file: &StoreKey, pack: Option<&StoreKey>) -> Origin {
        let full_name = |key| self.backend.resolve(key).as_os_str().to_string_lossy().into_owned();
        let pack = pack.map(|folder| PathHash::of(&full_name(folder)));
        Origin::File(LevelFile { pack, ..LevelFile::at(&full_name(file)) })
    }

    /// Adds a level or a pack to the recent list. A failure to write the list is ignored.
    pub fn note_opened(&self, key: &StoreKey) {
        let (key, is_a_pack) = (self.backend.resolve(key), self.is_folder(key));
        if let Some(name) = key.as_os_str().to_str() {
            let _ = self.update(|it: &mut Library| it.note_opened(name, is_a_pack));
        }
        let mut opened = self.opened_packs.lock().unwrap_or_else(PoisonError::into_inner);
        if is_a_pack && !opened.contains(&key) {
            opened.push(key);
        }
    }

    /// The folder of the pack that a game's level was opened from.
    pub fn pack_of(&self, origin: &Origin) -> Result<StoreKey, Report> {
        let unknown = |name: &str| Report::of_file(name, "its pack has not been opened here");
        let Origin::File(file) = origin else { return Err(unknown(&origin.slot_name())) };
        let opened = self.opened_packs.lock().unwrap_or_else(PoisonError::into_inner).clone();
        let stored = self.record::<Library>().unwrap_or_default().packs.into_iter().map(StoreKey::new);
        let is_the_pack =
            |key: &StoreKey| Some(PathHash::of(&key.as_os_str().to_string_lossy())) == file.pack;
        opened.into_iter().chain(stored).find(is_the_pack).ok_or_else(|| unknown(&file.name))
    }
}
