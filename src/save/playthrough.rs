//! A game with its history and its origin: what a save holds.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::Fault;
use super::snapshot::{self, Snapshot};
use crate::game::{Command, Game, Refusal, TurnReport};
use crate::level::Lesson;
use crate::timeline::Timeline;

/// Where a game's level came from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    Lesson(String),
    /// By its full path, where it has one.
    File(String),
    Heist,
}

impl Origin {
    pub fn lesson(&self) -> Option<Lesson> {
        match self {
            Self::Lesson(stem) => Lesson::named(stem),
            _ => None,
        }
    }

    /// The stem of its save's name. Two files of one name in different folders differ.
    pub fn slot_name(&self) -> String {
        let safe = |text: &str| -> String {
            text.chars().filter(|&c| c.is_alphanumeric() || c == '-').take(40).collect()
        };
        match self {
            Self::Lesson(stem) => safe(stem),
            Self::Heist => "heist".into(),
            Self::File(path) => {
                let stem = Path::new(path).file_stem().unwrap_or_default().to_string_lossy();
                format!("{}-{:08x}", safe(&stem), crc32fast::hash(path.as_bytes()))
            }
        }
    }
}

/// A game with its history. It can be rewound, saved and loaded.
#[derive(Clone)]
pub struct Playthrough {
    pub(crate) timeline: Timeline,
    pub(crate) origin: Origin,
    /// The inspector was used, or a turn taken back. It matters only in a heist.
    pub(crate) practice: bool,
    /// As much of a loaded history as the rules still reproduce, if that is not all of it.
    pub(crate) broken_past: Option<Box<Timeline>>,
}

impl Playthrough {
    /// History starts with this game as it stands.
    pub fn new(game: Game) -> Self {
        let origin = Origin::File(game.level().source.name.clone());
        Self::with_origin(game, origin)
    }

    pub(crate) fn with_origin(game: Game, origin: Origin) -> Self {
        Self { timeline: Timeline::new(game), origin, practice: false, broken_past: None }
    }

    /// The game as it stands now.
    pub fn game(&self) -> &Game {
        self.timeline.now()
    }

    /// Plays and records one turn.
    pub fn step(&mut self, command: Command) -> Result<&TurnReport, Refusal> {
        self.timeline.step(command)
    }

    /// Takes back every turn after this one, as far as history goes.
    pub fn rewind_to(&mut self, turn: u32) {
        self.practice |= turn.max(self.timeline.start().turn()) < self.game().turn();
        self.timeline.rewind_to(turn);
    }

    pub(crate) fn decode(bytes: &[u8]) -> Result<Self, Fault> {
        snapshot::decode(bytes)
    }

    pub(crate) fn encode(&self) -> Vec<u8> {
        Snapshot::of(self).encode()
    }

    /// What to tell the player if the rules no longer reproduce the loaded history.
    pub(crate) fn broken_past_notice(&self) -> Option<String> {
        let turn = self.broken_past.as_ref()?.now().turn() + 1;
        Some(format!("The rules no longer reproduce this recording at turn {turn}."))
    }
}
