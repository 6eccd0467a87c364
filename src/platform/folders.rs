//! Folders of levels: what is in one, and one as a pack.

use std::path::{Path, PathBuf};

use super::files::full_path;
use crate::level::Manifest;
use crate::source::{Report, Source};
use crate::text::printable;

/// Each list is in the order of the names, with 2 before 10.
#[derive(Clone)]
pub struct Folder {
    pub path: PathBuf,
    pub folders: Vec<PathBuf>,
    pub levels: Vec<PathBuf>,
    pub manifest: Option<Source>,
}

pub struct Pack {
    pub name: String,
    pub about: String,
    pub levels: Vec<PathBuf>,
}

impl Folder {
    pub fn read(path: &Path) -> Result<Self, Report> {
        let entries = path.read_dir().map_err(|error| fault(path, &format!("cannot read it: {error}")))?;
        let mut paths: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
        paths.retain(|path| !is_something_else(path));
        paths.sort();
        paths.sort_by(|a, b| {
            alphanumeric_sort::compare_str(name_of(a).to_lowercase(), name_of(b).to_lowercase())
        });
        let mut folder = Self { path: path.into(), folders: Vec::new(), levels: Vec::new(), manifest: None };
        for path in paths {
            match manifest_at(&path) {
                Some(source) => folder.manifest = Some(source),
                None if path.is_dir() => folder.folders.push(path),
                None if path.is_file() => folder.levels.push(path),
                None => {}
            }
        }
        Ok(folder)
    }

    pub fn pack(&self) -> Result<Pack, Report> {
        let files: Vec<String> = self.levels.iter().map(|level| name_of(level)).collect();
        let Manifest { name, about, order } = match &self.manifest {
            Some(source) => Manifest::read(source, &files)?,
            None => Manifest::implied(&files),
        };
        if order.is_empty() {
            return Err(no_levels(&self.path));
        }
        let levels = order.into_iter().map(|index| self.levels[index].clone()).collect();
        Ok(Pack { name: name.unwrap_or_else(|| name_of(&full_path(&self.path))), about, levels })
    }
}

pub fn manifest_at(path: &Path) -> Option<Source> {
    let has_the_name = path.ends_with(Manifest::FILE) && path.is_file();
    has_the_name.then(|| Source::read(path).ok())?.filter(Manifest::is_one)
}

pub fn name_of(path: &Path) -> String {
    printable(&path.file_name().unwrap_or(path.as_os_str()).to_string_lossy())
}

pub fn no_levels(folder: &Path) -> Report {
    fault(folder, "there are no level files in this folder")
}

fn fault(path: &Path, message: &str) -> Report {
    Report::of_file(&path.to_string_lossy(), message)
}

/// A level may have any name, but these are notes, pictures, saves and editors' leavings.
fn is_something_else(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let endings =
        ["~", "#", ".md", ".bak", ".swp", ".save", ".json", ".png", ".svg", ".jpg", ".cast", ".pdf", ".zip"];
    let stem = name.split('.').next().unwrap_or_default();
    ["", "readme", "license", "licence"].contains(&stem) || endings.iter().any(|end| name.ends_with(end))
}
