//! A game with its history and its origin: what a save holds.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::disk::{self, Claim};
use super::snapshot::{self, Snapshot, Summary};
use super::{Fault, SaveError};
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
    pub fn of_file(path: &Path) -> Self {
        Self::File(path.canonicalize().as_deref().unwrap_or(path).display().to_string())
    }

    pub fn lesson(&self) -> Option<Lesson> {
        match self {
            Self::Lesson(stem) => Lesson::named(stem),
            _ => None,
        }
    }

    /// The stem of its save's name. Two files of one name in different folders differ.
    pub(super) fn slot_name(&self) -> String {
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

    /// Opens a save of any released format. It never changes the file.
    pub fn load(path: &Path) -> Result<Self, SaveError> {
        disk::read(path).and_then(|bytes| Self::decode(&bytes)).map_err(|fault| fault.at(path))
    }

    pub(crate) fn decode(bytes: &[u8]) -> Result<Self, Fault> {
        snapshot::decode(bytes)
    }

    pub(crate) fn encode(&self) -> Vec<u8> {
        Snapshot::of(self).encode()
    }

    /// Writes a save, whole or not at all. It replaces only an empty file, or a sound save that
    /// no running game is using.
    pub fn save(&self, path: &Path) -> Result<(), SaveError> {
        if Claim::is_taken(path) {
            return Err(Fault::InUse.at(path));
        }
        if path.metadata().is_ok_and(|old| old.len() > 0 || !old.is_file()) {
            let refusal =
                |why: &str| Fault::Write(std::io::Error::other(format!("it is left as it is, since {why}")));
            let old =
                if path.is_file() { disk::read(path) } else { Err(Fault::Damaged("it is no file".into())) };
            old.and_then(|bytes| Summary::decode(&bytes))
                .map_err(|fault| refusal(&fault.to_string()).at(path))?;
        }
        disk::write(path, &self.encode())
    }

    /// What to tell the player if the rules no longer reproduce the loaded history.
    pub(crate) fn broken_past_notice(&self) -> Option<String> {
        let turn = self.broken_past.as_ref()?.now().turn() + 1;
        Some(format!("The rules no longer reproduce this recording at turn {turn}."))
    }
}
