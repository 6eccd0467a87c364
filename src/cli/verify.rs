//! `verify`: replays hand-ins on the level that was set. Only the count of undos is taken on trust.

use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use serde::Serialize;

use super::args::{JobArgs, VerifyArgs};
use super::levels::Named;
use super::{Done, Failure, levels};
use crate::game::{Game, Lock, Outcome, Refusal};
use crate::level::Level;
use crate::save::Recording;
use crate::text::{count, printable};
use crate::words;

#[derive(Serialize)]
struct Line {
    save: String,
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
    outcome: Outcome,
    turns: u32,
    sightings: u32,
    undos: Option<u32>,
    refused: Option<String>,
    #[serde(skip)]
    has_another_seed: bool,
    #[serde(skip)]
    lock: Option<Lock>,
}

pub fn verify(args: VerifyArgs, out: &mut impl Write) -> Done {
    let Named::Level(launch) = levels::find(&args.level, None, JobArgs::default())? else {
        return Err(Failure::Other(
            "`heist` is many levels; write the one that was set to a file with `lastknown generate`".into(),
        ));
    };
    let (level, mut failed) = (launch.level, 0);
    for path in &args.files {
        let finding = replay(path, &level).map_or_else(|error| Finding::Unread { error }, Finding::Replayed);
        let won = matches!(finding, Finding::Replayed(Replayed { outcome: Outcome::Won, .. }));
        let line = Line { save: printable(&path.to_string_lossy()), won, finding };
        match &line.finding {
            _ if args.json => writeln!(out, "{}", serde_json::to_string(&line).map_err(io::Error::from)?)?,
            Finding::Replayed(replayed) => writeln!(out, "{}: {}", line.save, replayed.sentence())?,
            Finding::Unread { error } => writeln!(out, "{}: not replayed: {error}", line.save)?,
        }
        failed += u32::from(!won);
    }
    out.flush()?;
    if failed == 0 { Ok(()) } else { Err(Failure::Other(format!("{} did not win", count(failed, "save")))) }
}

fn replay(path: &Path, level: &Arc<Level>) -> Result<Replayed, String> {
    let recording = Recording::load(path).map_err(|error| error.cause())?;
    if recording.first_turn > 0 {
        return Err(format!("its history begins at turn {}", recording.first_turn));
    }
    let mut game = Game::new(level.clone(), recording.seed);
    let stop = recording.moves.iter().find_map(|&command| Some((command, game.step(command).err()?)));
    let refused = stop.filter(|stop| stop.1 != Refusal::GameOver);
    Ok(Replayed {
        same_level: lines_of(&recording.level).eq(lines_of(&level.source.text)),
        seed: recording.seed.to_string(),
        has_another_seed: recording.seed != level.seed(),
        lock: game.view().lock().filter(|_| game.outcome() == Outcome::Playing),
        outcome: game.outcome(),
        turns: game.turn(),
        sightings: game.state().sightings,
        undos: recording.undos,
        refused: refused.map(|(command, why)| format!("move {}, `{command}`: {why}", game.turn() + 1)),
    })
}

/// Editors add and drop blanks at the ends.
fn lines_of(text: &str) -> impl Iterator<Item = &str> {
    text.trim_end().trim_start_matches('\n').lines().map(str::trim_end)
}

impl Replayed {
    fn sentence(&self) -> String {
        let outcome = match self.outcome {
            Outcome::Won => "won in",
            Outcome::Dead => "dead after",
            Outcome::Playing => "not won after",
        };
        let undos = self.undos.map_or("undos not counted".into(), |undos| count(undos, "undo"));
        let level = if self.same_level { "the same level" } else { "played on a different level" };
        let seed = if self.has_another_seed { format!(", with seed {}", self.seed) } else { String::new() };
        let refused = self.refused.as_ref().map(|why| format!("; stopped at {why}")).unwrap_or_default();
        let lock = self.lock.map(|lock| format!(". {}", words::lock(lock))).unwrap_or_default();
        format!(
            "{outcome} {}, {}, {undos}; {level}{seed}{refused}{lock}",
            count(self.turns, "turn"),
            count(self.sightings, "sighting")
        )
    }
}
