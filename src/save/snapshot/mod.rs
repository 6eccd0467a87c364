//! The body of a save.
//!
//! From format 2, the monsters' plans are stored outside the states, in `plans` and `start_plans`. A body in format 1
//! has neither field, and keeps its plans inside the states.

mod plans;
pub mod routes;
mod validate;

use std::borrow::Cow;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use self::plans::StoredPlan;
use self::validate::validate;
use super::past::Past;
use super::{Origin, Playthrough, SaveFault, Writer, envelope};
use crate::ai::ScriptVersion;
use crate::game::{Game, Outcome, State};
use crate::level::{Bestiary, Edition, Level, LoadOptions};
use crate::source::{Report, Source};
use crate::text::file_name;
use crate::timeline::Move;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SaveBody<'a> {
    title: Cow<'a, str>,
    origin: Cow<'a, Origin>,
    practice: bool,
    #[serde(default)]
    undos: Option<u32>,
    hints: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    writer: Option<Writer>,
    /// The hash of the last turn, if the game has ended. A menu finds its replay by it.
    #[serde(skip_serializing_if = "Option::is_none")]
    hash: Option<String>,
    level_name: Cow<'a, str>,
    level: Cow<'a, str>,
    bestiary: Cow<'a, str>,
    #[serde(default = "ScriptVersion::unrecorded")]
    scripts: ScriptVersion,
    /// The edition of the rules.
    rules: Option<usize>,
    state: State,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    plans: Vec<StoredPlan>,
    /// Where history starts, if not at the level's own start.
    start: Option<State>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    start_plans: Vec<StoredPlan>,
    /// The moves, as the words that `trace --moves` takes.
    moves: String,
    /// A checksum of the state after each move, in four hexadecimal digits.
    #[serde(rename = "pulses")]
    checksums: String,
}

/// All that a save needs, owned, so that another thread can write it.
pub struct Snapshot {
    now: Arc<Game>,
    start: Option<Game>,
    moves: Vec<Move>,
    origin: Origin,
    practice: bool,
    undos: Option<u32>,
    hints: Option<u32>,
    writer: Option<Writer>,
}

impl Playthrough {
    #[doc(hidden)]
    pub fn decode(bytes: &[u8]) -> Result<Self, SaveFault> {
        let mut playthrough = Self::decode_present(bytes)?;
        playthrough.recall();
        Ok(playthrough)
    }

    /// Decodes a save without replaying its history. Call [`Self::recall`] before asking for an earlier turn.
    #[doc(hidden)]
    pub fn decode_present(bytes: &[u8]) -> Result<Self, SaveFault> {
        decode(bytes)
    }

    #[doc(hidden)]
    pub fn encode(&self) -> Vec<u8> {
        Snapshot::of(self).encode()
    }
}

impl Snapshot {
    pub fn of(playthrough: &Playthrough) -> Self {
        let &Playthrough { ref timeline, ref past, practice, undos, hints, writer, .. } = playthrough;
        let (start, earlier) =
            past.as_ref().map_or((timeline.start(), &[][..]), |past| (&past.start, &past.moves));
        let (now, moves) = (timeline.shared_now(), [earlier, timeline.moves()].concat());
        let start = (start.turn() > 0).then(|| start.clone());
        Self { now, start, moves, origin: playthrough.origin.clone(), practice, undos, hints, writer }
    }

    pub fn encode(&self) -> Vec<u8> {
        let level = self.now.level();
        let (state, plans) = stored(&self.now);
        let (start, start_plans) = self.start.as_ref().map(stored).unzip();
        envelope::seal_save(&SaveBody {
            title: level.name.as_str().into(),
            origin: Cow::Borrowed(&self.origin),
            practice: self.practice,
            undos: self.undos,
            hints: self.hints,
            writer: self.writer,
            hash: (self.now.outcome() != Outcome::Playing).then(|| format!("{:016x}", self.now.hash())),
            level_name: file_name(&level.source.name).into(),
            level: level.source.text.as_str().into(),
            bestiary: level.rules.bestiary.text.as_str().into(),
            scripts: level.script_version,
            rules: Some(level.rules.edition.number()),
            state,
            plans,
            start,
            start_plans: start_plans.unwrap_or_default(),
            moves: self.moves.iter().map(|played| played.command.to_string()).collect::<Vec<_>>().join(" "),
            checksums: self.moves.iter().map(|played| format!("{:04x}", played.checksum)).collect(),
        })
    }
}

/// A game's state as a save holds it, and the routes that were taken out of it.
fn stored(game: &Game) -> (State, Vec<StoredPlan>) {
    let (level, mut state) = (game.level(), game.state().clone());
    if level.script_version == ScriptVersion::First {
        state.number_scripts(level);
    }
    let plans = plans::take_out(level, &mut state);
    (state, plans)
}

/// Decodes the current state of a save, and leaves its history in `past` to be replayed later.
fn decode(bytes: &[u8]) -> Result<Playthrough, SaveFault> {
    let body: SaveBody = envelope::open_save(bytes)?;
    let edition = stored_edition(body.rules)?;
    let level = Arc::new(read_level(&body, edition).map_err(|report| {
        SaveFault::Damaged(format!(
            "its level does not load: {}",
            report.to_string().lines().next().unwrap_or_default()
        ))
    })?);
    let moves = read_moves(&body.moves, &body.checksums)?;
    let now = resume(&level, body.state, &body.plans)?;
    let start = match body.start {
        Some(start) => resume(&level, start, &body.start_plans)?,
        None => Game::new(level, now.state().seed),
    };
    if u64::from(start.turn()) + moves.len() as u64 != u64::from(now.turn()) {
        return Err(SaveFault::Damaged("its moves do not add up to its turn".into()));
    }
    let past = Some(Arc::new(Past { start, moves, file: bytes.into() }));
    let SaveBody { origin, practice, undos, hints, writer, .. } = body;
    let fresh = Playthrough::with_origin(now, origin.into_owned());
    Ok(Playthrough { practice, undos, hints, writer, past, ..fresh })
}

fn resume(level: &Arc<Level>, mut state: State, plans: &[StoredPlan]) -> Result<Game, SaveFault> {
    if level.script_version == ScriptVersion::First {
        state.name_scripts(level);
    }
    plans::put_back(level, &mut state, plans).map_err(SaveFault::Damaged)?;
    validate(level, &state).map_err(SaveFault::Damaged)?;
    Ok(Game::resume(level.clone(), state))
}

/// Formats 1 and 2 do not record the edition. In them, a level with no `rules` key is under rules 1.
pub fn stored_edition(number: Option<usize>) -> Result<Edition, SaveFault> {
    Edition::numbered(number.unwrap_or(1))
        .ok_or_else(|| SaveFault::Damaged("it names an edition of the rules that does not exist".into()))
}

fn read_level(body: &SaveBody, edition: Edition) -> Result<Level, Report> {
    let mut bestiary = Bestiary::built_in();
    if bestiary.text != body.bestiary {
        bestiary = Arc::new(Bestiary::parse(&body.bestiary)?);
    }
    Level::from_source(
        Source::new(&body.level_name, &body.level),
        LoadOptions { bestiary, scripts: body.scripts, edition },
    )
}

fn read_moves(words: &str, checksums: &str) -> Result<Vec<Move>, SaveFault> {
    let read = |(index, word): (usize, &str)| {
        let checksum = u16::from_str_radix(checksums.get(4 * index..4 * index + 4)?, 16).ok()?;
        Some(Move { command: word.parse().ok()?, checksum })
    };
    let moves: Option<Vec<Move>> = words.split_whitespace().enumerate().map(read).collect();
    moves
        .filter(|moves| 4 * moves.len() == checksums.len())
        .ok_or_else(|| SaveFault::Damaged("its moves cannot be read".into()))
}
