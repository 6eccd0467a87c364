//! `check`: what was read, errors and warnings, for files and folders.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::args::LevelArgs;
use super::{Done, Failure, levels, note};
use crate::grid::Layout;
use crate::level::Level;
use crate::lint::lint;
use crate::source::Report;
use crate::text::{count, printable};

/// A level may give each of its monsters a name of its own.
const MOST_KINDS: usize = 20;

pub fn check(names: &[PathBuf], which: &LevelArgs, strict: bool, out: &mut impl Write) -> Done {
    let mut failed = 0;
    for found in names.iter().flat_map(|name| expand(name)) {
        match found.and_then(|name| Ok((levels::launch(&name, which.seed.given(), which.job)?.level, name))) {
            Ok((level, name)) => {
                let name = printable(&name.to_string_lossy());
                writeln!(out, "{name}: {}", summary(&level))?;
                out.flush()?;
                let warnings = lint(&level);
                if warnings.is_empty() {
                    writeln!(out, "{name}: ok")?;
                } else {
                    note(warnings);
                    failed += u32::from(strict);
                }
            }
            Err(errors) => {
                note(errors);
                failed += 1;
            }
        }
        out.flush()?;
    }
    if failed == 0 { Ok(()) } else { Err(Failure::Other(format!("{} did not pass", count(failed, "level")))) }
}

/// What was read, so that its author can see whether that is what was meant.
fn summary(level: &Level) -> String {
    let mut kinds: BTreeMap<&str, usize> = BTreeMap::new();
    level.spawns.iter().for_each(|spawn| *kinds.entry(&spawn.kind.name).or_default() += 1);
    let mut kinds = Vec::from_iter(kinds);
    kinds.sort_by_key(|&(_, many)| Reverse(many));
    let mut listed: Vec<String> =
        kinds.iter().take(MOST_KINDS).map(|(name, many)| format!("{name} {many}")).collect();
    if kinds.len() > MOST_KINDS {
        listed.push(count(kinds.len() - MOST_KINDS, "more kind"));
    }
    let listed = if listed.is_empty() { String::new() } else { format!(" ({})", listed.join(", ")) };
    let Layout { width, height, storeys, .. } = level.terrain.layout();
    let (storeys, relics) = (count(storeys, "storey"), count(level.relics, "relic"));
    format!("{width} by {height}, {storeys}, {relics}, {}{listed}", count(level.spawns.len(), "monster"))
}

/// A folder stands for the levels in it and below it, in order of name.
fn expand(name: &Path) -> Vec<Result<PathBuf, Report>> {
    if !levels::means_a_folder(name) {
        return vec![Ok(name.to_owned())];
    }
    let mut found = Vec::new();
    gather(name, &mut found);
    if found.is_empty() {
        found.push(Err(Report::of_file(&name.to_string_lossy(), "there are no level files in this folder")));
    }
    found
}

fn gather(folder: &Path, found: &mut Vec<Result<PathBuf, Report>>) {
    let mut paths: Vec<PathBuf> = match folder.read_dir() {
        Ok(entries) => entries.flatten().map(|entry| entry.path()).collect(),
        Err(error) => {
            return found
                .push(Err(Report::of_file(&folder.to_string_lossy(), &format!("cannot read it: {error}"))));
        }
    };
    paths.sort();
    for path in paths.into_iter().filter(|path| !is_something_else(path)) {
        // A link to a folder is not followed, since it may lead round in a ring.
        if path.is_dir() && !path.is_symlink() {
            gather(&path, found);
        } else if path.is_file() {
            found.push(Ok(path));
        }
    }
}

/// A level may have any name, but these are notes, pictures, saves and editors' leavings.
fn is_something_else(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let endings = ["~", ".md", ".bak", ".swp", ".save", ".json", ".png", ".svg", ".jpg"];
    [".", "readme", "license", "licence"].iter().any(|start| name.starts_with(start))
        || endings.iter().any(|end| name.ends_with(end))
}
