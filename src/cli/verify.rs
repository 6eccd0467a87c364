//! `verify`: replays students' saves on the level that was set. Only the practice flag and the counts of undos and
//! hints are taken on trust.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::args::{JobArgs, VerifyArgs};
use super::levels::Named;
use super::output::print_table;
use super::{Done, Failure, fail, levels};
use crate::game::{Game, Lock, Outcome, Refusal};
use crate::level::Level;
use crate::save::Recording;
use crate::session::Launch;
use crate::source::Source;
use crate::storage::Store;
use crate::text::{count, printable};
use crate::words;

#[derive(Serialize)]
struct VerifyLine {
    save: String,
    /// The level of the pack that the save was played on.
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<String>,
    won: bool,
    #[serde(flatten)]
    finding: Finding,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Finding {
    Replayed(Replayed),
    Unread { error: String },
}

#[derive(Serialize)]
struct Replayed {
    same_level: bool,
    seed: String,
    /// False only if the level sets a seed, and the save has another.
    seed_allowed: bool,
    outcome: Outcome,
    turns: u32,
    sightings: u32,
    undos: Option<u32>,
    hints: Option<u32>,
    practice: bool,
    refused: Option<String>,
    #[serde(skip)]
    level_seed: u64,
    #[serde(skip)]
    lock: Option<Lock>,
}

pub fn verify(args: VerifyArgs, store: &Store, out: &mut impl Write) -> Done {
    let pack = levels::find_pack(&args.level).map(|pack| levels::of_pack(store, &pack)).transpose()?;
    let only_level =
        match pack.is_none().then(|| levels::find(&args.level, None, JobArgs::default())).transpose()? {
            Some(Named::Heist) => {
                return fail(
                    "`heist` is many levels; write the one that was set to a file with `lastknown generate`",
                );
            }
            Some(Named::Level(launch)) => Some(launch.level),
            None => None,
        };
    let (pack, mut lines) = (pack.unwrap_or_default(), Vec::new());
    for (hand_in, path) in hand_ins(args.files)? {
        let recording = Recording::load(&path).map_err(|error| error.cause());
        let in_pack = recording.as_ref().ok().and_then(|recording| level_of(recording, &pack));
        let level = only_level.as_ref().or(in_pack.map(|it| &it.1.level));
        let replayed =
            recording.and_then(|it| replay(it, level.ok_or("it was played on no level of this pack")?));
        let finding = replayed.map_or_else(|error| Finding::Unread { error }, Finding::Replayed);
        let won =
            matches!(finding, Finding::Replayed(Replayed { outcome: Outcome::Won, seed_allowed: true, .. }));
        let line = VerifyLine { save: shown(&path), level: in_pack.map(|it| it.0.clone()), won, finding };
        match &line.finding {
            _ if args.json => writeln!(out, "{}", serde_json::to_string(&line).map_err(io::Error::from)?)?,
            // A win on an unchanged level of a pack needs no line, since the table reports it.
            Finding::Replayed(Replayed { same_level: true, .. }) if won && only_level.is_none() => {}
            Finding::Replayed(replayed) => writeln!(out, "{}: {}", line.save, replayed.sentence())?,
            Finding::Unread { error } => writeln!(out, "{}: not replayed: {error}", line.save)?,
        }
        lines.push((hand_in, line));
    }
    if only_level.is_none() && !args.json {
        writeln!(out, "\nThe turns of the best win in each hand-in; * marks one that was practice:\n")?;
        print_table(&table(&pack, &lines), out)?;
    }
    out.flush()?;
    let failed = lines.iter().filter(|line| !line.1.won).count();
    if failed == 0 { Ok(()) } else { fail(format!("{} did not win", count(failed, "save"))) }
}

/// Each save, with the name of the hand-in that it is part of: a student's own folder, or else the file itself.
fn hand_ins(paths: Vec<PathBuf>) -> Result<Vec<(String, PathBuf)>, Failure> {
    let mut saves = Vec::new();
    for path in paths {
        let found = if path.is_dir() { saves_in(&path)? } else { vec![path.clone()] };
        if found.is_empty() {
            return fail(format!("{}: there are no `.save` files in this folder", shown(&path)));
        }
        let hand_in = |save: &Path| {
            let entry = save.strip_prefix(&path).ok().and_then(|inside| inside.iter().next());
            shown(&entry.map_or(save.into(), |entry| path.join(entry)))
        };
        saves.extend(found.into_iter().map(|save| (hand_in(&save), save)));
    }
    Ok(saves)
}

/// Finds the pack's level with the same text as the save's level, or failing that with the same title.
fn level_of<'a>(recording: &Recording, pack: &'a [(String, Launch)]) -> Option<&'a (String, Launch)> {
    let by_text = pack.iter().find(|it| lines_of(&recording.level).eq(lines_of(&it.1.level.source.text)));
    by_text.or_else(|| {
        let played = Level::read(Source::new(&recording.file_name, &recording.level)).ok()?;
        pack.iter().find(|it| it.1.level.name() == played.name())
    })
}

fn table(pack: &[(String, Launch)], lines: &[(String, VerifyLine)]) -> Vec<Vec<String>> {
    let mut rows = vec![
        ["hand-in", "won"].map(String::from).into_iter().chain(pack.iter().map(|it| it.0.clone())).collect(),
    ];
    for hand_in in lines.chunk_by(|a, b| a.0 == b.0) {
        // For each level that was tried, the best win, if there was one.
        let mut best: FxHashMap<&str, Option<(bool, u32)>> = FxHashMap::default();
        for (_, VerifyLine { level, won, finding, .. }) in hand_in {
            let win = if let (Finding::Replayed(it), true) = (finding, won) {
                Some((it.practice, it.turns))
            } else {
                None
            };
            if let Some(level) = level {
                let entry = best.entry(level).or_default();
                *entry = entry.iter().copied().chain(win).min();
            }
        }
        let cell = |(name, _): &(String, Launch)| match best.get(name.as_str()) {
            Some(&Some((is_practice, turns))) => format!("{turns}{}", if is_practice { "*" } else { "" }),
            Some(None) => "not won".into(),
            None => "-".into(),
        };
        let won = format!("{} of {}", best.values().flatten().count(), pack.len());
        rows.push([hand_in[0].0.clone(), won].into_iter().chain(pack.iter().map(cell)).collect());
    }
    rows
}

fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// The `.save` files in a folder and in the folders below it, in the order of their names.
/// Hidden files are left out, and a symbolic link to a folder is not followed, since it may form a cycle.
fn saves_in(folder: &Path) -> Result<Vec<PathBuf>, Failure> {
    let mut entries = folder
        .read_dir()
        .and_then(Iterator::collect::<io::Result<Vec<_>>>)
        .map_err(|error| Failure::Other(format!("{}: cannot read it: {error}", shown(folder))))?;
    entries.retain(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
    tiny_sort::stable::sort_by(&mut entries, |a, b| {
        alphanumeric_sort::compare_os_str(a.file_name(), b.file_name())
    });
    let mut saves = Vec::new();
    for entry in entries {
        let path = entry.path();
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            saves.extend(saves_in(&path)?);
        } else if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("save")) {
            saves.push(path);
        }
    }
    Ok(saves)
}

fn replay(recording: Recording, level: &Arc<Level>) -> Result<Replayed, String> {
    if recording.first_turn > 0 {
        return Err(format!("its history begins at turn {}", recording.first_turn));
    }
    let same_level = lines_of(&recording.level).eq(lines_of(&level.source.text));
    // Use the save's edition only if its level is unchanged, so that a student cannot choose the rules by editing it.
    let edition = if same_level { recording.edition } else { level.rules.edition };
    let mut game = Game::new(level.clone().as_recorded(recording.scripts, edition), recording.seed);
    let stop = recording.moves.iter().find_map(|&command| Some((command, game.step(command).err()?)));
    let refused = stop.filter(|stop| stop.1 != Refusal::GameOver);
    Ok(Replayed {
        same_level,
        seed: recording.seed.to_string(),
        seed_allowed: level.seed.is_none_or(|seed| seed == recording.seed),
        level_seed: level.seed(),
        lock: game.view().lock().filter(|_| game.outcome() == Outcome::Playing),
        outcome: game.outcome(),
        turns: game.turn(),
        sightings: game.state().sightings,
        undos: recording.undos,
        hints: recording.hints,
        practice: recording.practice,
        refused: refused.map(|(command, why)| format!("move {}, `{command}`: {why}", game.turn() + 1)),
    })
}

/// The lines of a level without trailing whitespace or outer blank lines, which editors add and drop.
fn lines_of(text: &str) -> impl Iterator<Item = &str> {
    text.trim_end().trim_start_matches('\n').lines().map(str::trim_end)
}

impl Replayed {
    fn sentence(&self) -> String {
        let outcome = match self.outcome {
            Outcome::Won if self.seed_allowed => "won in",
            Outcome::Won => "fails, for it has the wrong seed: it got out in",
            Outcome::Dead => "dead after",
            Outcome::Playing => "not won after",
        };
        let undos = self.undos.map_or("undos not counted".into(), |undos| count(undos, "undo"));
        let hints = self.hints.map_or("hints not known".into(), |hints| count(hints, "hint"));
        let practice = if self.practice { ", as practice" } else { "" };
        let level = if self.same_level { "the same level" } else { "played on a different level" };
        let seed = match self.seed == self.level_seed.to_string() {
            true => String::new(),
            false if self.seed_allowed => format!(", with seed {}", self.seed),
            false => format!(", with seed {} where the level sets {}", self.seed, self.level_seed),
        };
        let refused = self.refused.as_ref().map(|why| format!("; stopped at {why}")).unwrap_or_default();
        let lock = self.lock.map(|lock| format!(". {}", words::lock(lock))).unwrap_or_default();
        format!(
            "{outcome} {}, {}, {undos}, {hints}{practice}; {level}{seed}{refused}{lock}",
            count(self.turns, "turn"),
            count(self.sightings, "sighting")
        )
    }
}
