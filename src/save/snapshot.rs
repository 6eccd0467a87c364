//! The body of a save, in format 1.

use std::borrow::Cow;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::validate::validate;
use super::{Fault, Origin, Playthrough, envelope};
use crate::game::{Game, Outcome, State};
use crate::level::{Bestiary, Level};
use crate::source::{Report, Source};
use crate::text::printable;
use crate::timeline::{Move, Timeline};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Body<'a> {
    title: Cow<'a, str>,
    origin: Cow<'a, Origin>,
    practice: bool,
    level_name: Cow<'a, str>,
    level: Cow<'a, str>,
    bestiary: Cow<'a, str>,
    state: Cow<'a, State>,
    /// Where history starts, if not at the level's own start.
    start: Option<Cow<'a, State>>,
    /// The words of a trace.
    moves: String,
    /// Four hexadecimal digits for each move.
    pulses: String,
}

/// All that a save needs, owned, so that another thread can write it.
pub struct Snapshot {
    now: Game,
    start: Option<Game>,
    moves: Vec<Move>,
    origin: Origin,
    practice: bool,
}

impl Snapshot {
    pub fn of(playthrough: &Playthrough) -> Self {
        let Playthrough { timeline, origin, practice, .. } = playthrough;
        let start = (timeline.start().turn() > 0).then(|| timeline.start().clone());
        let (now, moves) = (timeline.now().clone(), timeline.moves().to_vec());
        Self { now, start, moves, origin: origin.clone(), practice: *practice }
    }

    pub fn encode(&self) -> Vec<u8> {
        let level = self.now.level();
        envelope::seal(&Body {
            title: level.name.as_str().into(),
            origin: Cow::Borrowed(&self.origin),
            practice: self.practice,
            level_name: level.source.name.as_str().into(),
            level: level.source.text.as_str().into(),
            bestiary: level.rules.bestiary.text.as_str().into(),
            state: Cow::Borrowed(self.now.state()),
            start: self.start.as_ref().map(|start| Cow::Borrowed(start.state())),
            moves: self.moves.iter().map(|played| played.command.to_string()).collect::<Vec<_>>().join(" "),
            pulses: self.moves.iter().map(|played| format!("{:04x}", played.pulse)).collect(),
        })
    }
}

pub fn decode(bytes: &[u8]) -> Result<Playthrough, Fault> {
    let body: Body = envelope::open(bytes)?;
    let level = Arc::new(read_level(&body).map_err(|report| {
        Fault::Damaged(format!(
            "its level does not load: {}",
            report.to_string().lines().next().unwrap_or_default()
        ))
    })?);
    let moves = read_moves(&body.moves, &body.pulses)?;
    let resume = |state: Cow<State>| {
        validate(&level, &state).map_err(Fault::Damaged)?;
        Ok::<_, Fault>(Game::resume(level.clone(), state.into_owned()))
    };
    let now = resume(body.state)?;
    let start = body.start.map_or_else(|| Ok(Game::new(level.clone(), now.state().seed)), resume)?;
    if u64::from(start.turn()) + moves.len() as u64 != u64::from(now.turn()) {
        return Err(Fault::Damaged("its moves do not add up to its turn".into()));
    }
    let mut replayed = Timeline::reproduce(start, &moves);
    let (timeline, broken_past) = if replayed.now().state() == now.state() {
        (replayed, None)
    } else {
        replayed.rewind_to(now.turn().saturating_sub(1));
        (Timeline::new(now), Some(Box::new(replayed)))
    };
    Ok(Playthrough { timeline, origin: body.origin.into_owned(), practice: body.practice, broken_past })
}

fn read_level(body: &Body) -> Result<Level, Report> {
    let mut bestiary = Bestiary::built_in();
    if bestiary.text != body.bestiary {
        bestiary = Arc::new(Bestiary::parse(&body.bestiary)?);
    }
    Level::from_source(Source::new(&body.level_name, &body.level), bestiary)
}

fn read_moves(words: &str, pulses: &str) -> Result<Vec<Move>, Fault> {
    let read = |(index, word): (usize, &str)| {
        let pulse = u16::from_str_radix(pulses.get(4 * index..4 * index + 4)?, 16).ok()?;
        Some(Move { command: word.parse().ok()?, pulse })
    };
    let moves: Option<Vec<Move>> = words.split_whitespace().enumerate().map(read).collect();
    moves
        .filter(|moves| 4 * moves.len() == pulses.len())
        .ok_or_else(|| Fault::Damaged("its moves cannot be read".into()))
}

/// What a menu shows of a save. Reading it replays nothing.
#[derive(Clone, Debug)]
pub struct Summary {
    pub title: String,
    pub turn: u32,
    pub outcome: Outcome,
}

impl Summary {
    pub(super) fn decode(bytes: &[u8]) -> Result<Self, Fault> {
        #[derive(Deserialize)]
        struct Head {
            title: String,
            state: Clock,
        }
        #[derive(Deserialize)]
        struct Clock {
            turn: u32,
            outcome: Outcome,
        }
        let Head { title, state } = envelope::open(bytes)?;
        Ok(Self { title: printable(&title), turn: state.turn, outcome: state.outcome })
    }
}
