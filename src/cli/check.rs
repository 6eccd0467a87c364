//! `check`: prints a summary, errors and warnings for level files and folders.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use super::args::LevelArgs;
use super::{Done, fail, levels, note};
use crate::grid::Layout;
use crate::level::Level;
use crate::lint::{LINT_BUDGET, Lints, lint};
use crate::source::{Problem, Problems, Report};
use crate::storage::Store;
use crate::text::{count, printable, quoted};

/// The most monster kinds that a summary lists. A level may give every monster a different name.
const MAX_KINDS: usize = 20;

pub fn check(
    store: &Store,
    names: &[PathBuf],
    which: &LevelArgs,
    strict: bool,
    out: &mut impl Write,
) -> Done {
    let mut failed = 0;
    for found in names.iter().flat_map(|name| levels::in_or_below(store, name)) {
        let read = |name: PathBuf| {
            let (summary, warnings) = read_one(store, &name, which)?;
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
    if failed == 0 { Ok(()) } else { fail(format!("{} did not pass", count(failed, "level"))) }
}

/// The summary and the warnings of a level, or of a pack's manifest.
fn read_one(store: &Store, name: &Path, which: &LevelArgs) -> Result<(String, Report), Report> {
    let Some(manifest) = store.manifest_at(&name.into()) else {
        let level = levels::launch(name, which.seed.given(), which.job)?.level;
        let Lints { warnings, unfinished } = lint(&level, &AtomicBool::new(false));
        let stops = unfinished
            .iter()
            .map(|what| format!("; the trial of {what} stopped at its limit of {LINT_BUDGET} units of work"));
        return Ok((summary(&level) + stops.collect::<String>().as_str(), warnings));
    };
    let (manifest, key) = (manifest?, store.backend().resolve(&name.into()));
    let mut folder = store.read_folder(&store.backend().parent(&key).unwrap_or(key))?;
    folder.manifest = Some((name.into(), Ok(manifest.clone())));
    let (pack, mut warnings) = (folder.pack()?, Problems::default());
    for level in folder.levels().iter().filter(|level| !pack.levels.contains(level)) {
        let message = format!("{} is left out; add it to `levels`", quoted(&level.file_name()));
        warnings.add(Problem::warning(0, message));
    }
    Ok((
        format!("the pack {}, of {}", quoted(&pack.name), count(pack.levels.len(), "level")),
        Report::new(&manifest, warnings),
    ))
}

/// Sums up the level as it was read, so that its author can see whether that is what they meant.
fn summary(level: &Level) -> String {
    let mut kinds: BTreeMap<&str, usize> = BTreeMap::new();
    level.spawns.iter().for_each(|spawn| *kinds.entry(&spawn.kind.name).or_default() += 1);
    let mut kinds = Vec::from_iter(kinds);
    tiny_sort::stable::sort_by_key(&mut kinds, |&(_, many)| Reverse(many));
    let mut listed: Vec<String> =
        kinds.iter().take(MAX_KINDS).map(|(name, many)| format!("{name} {many}")).collect();
    if kinds.len() > MAX_KINDS {
        listed.push(count(kinds.len() - MAX_KINDS, "more kind"));
    }
    let listed = if listed.is_empty() { String::new() } else { format!(" ({})", listed.join(", ")) };
    let Layout { width, height, storeys, .. } = level.terrain.layout();
    let (storeys, relics) = (count(storeys, "storey"), count(level.relics, "relic"));
    format!("{width} by {height}, {storeys}, {relics}, {}{listed}", count(level.spawns.len(), "monster"))
}
