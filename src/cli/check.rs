//! `check`: what was read, errors and warnings, for files and folders.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use super::args::LevelArgs;
use super::{Done, Failure, levels, note};
use crate::grid::Layout;
use crate::level::{Level, Manifest};
use crate::lint::{LINT_BUDGET, Lints, lint};
use crate::platform::files::full_path;
use crate::platform::folders::{Folder, manifest_at, name_of, no_levels};
use crate::source::{Problem, Problems, Report};
use crate::text::{count, printable, quoted};

/// A level may give each of its monsters a name of its own.
const MOST_KINDS: usize = 20;

pub fn check(names: &[PathBuf], which: &LevelArgs, strict: bool, out: &mut impl Write) -> Done {
    let mut failed = 0;
    for found in names.iter().flat_map(|name| expand(name)) {
        let read = |name: PathBuf| {
            let (summary, warnings) = read_one(&name, which)?;
            Ok((printable(&name.to_string_lossy()), summary, warnings))
        };
        match found.and_then(read) {
            Ok((name, summary, warnings)) => {
                writeln!(out, "{name}: {summary}")?;
                out.flush()?;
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

/// The summary and the warnings of a level, or of a pack's manifest.
fn read_one(name: &Path, which: &LevelArgs) -> Result<(String, Report), Report> {
    let Some(manifest) = manifest_at(name) else {
        let level = levels::launch(name, which.seed.given(), which.job)?.level;
        let Lints { warnings, unfinished } = lint(&level, &AtomicBool::new(false));
        let stops = unfinished
            .iter()
            .map(|what| format!("; the trial of {what} stopped at its limit of {LINT_BUDGET} units of work"));
        return Ok((summary(&level) + stops.collect::<String>().as_str(), warnings));
    };
    let folder = Folder::read(full_path(name).parent().unwrap_or(name))?;
    let (pack, mut warnings) =
        (Folder { manifest: Some(manifest.clone()), ..folder.clone() }.pack()?, Problems::default());
    for level in folder.levels.iter().filter(|level| !pack.levels.contains(level)) {
        warnings
            .add(Problem::warning(0, format!("{} is left out; add it to `levels`", quoted(&name_of(level)))));
    }
    Ok((
        format!("the pack {}, of {}", quoted(&pack.name), count(pack.levels.len(), "level")),
        Report::new(&manifest, warnings),
    ))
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
        found.push(Err(no_levels(name)));
    }
    found
}

fn gather(path: &Path, found: &mut Vec<Result<PathBuf, Report>>) {
    match Folder::read(path) {
        Ok(Folder { folders, levels, manifest, .. }) => {
            let manifest = manifest.map(|_| path.join(Manifest::FILE));
            found.extend(manifest.into_iter().chain(levels).map(Ok));
            // A link to a folder is not followed, since it may lead round in a ring.
            folders.iter().filter(|folder| !folder.is_symlink()).for_each(|folder| gather(folder, found));
        }
        Err(report) => found.push(Err(report)),
    }
}
