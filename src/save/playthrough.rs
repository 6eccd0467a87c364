//! A game with its history and its origin: what a save holds.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::Fault;
use super::snapshot::{self, Snapshot};
use crate::career::{Career, Contract};
use crate::game::{Command, Game, Outcome, Refusal, TurnReport};
use crate::level::Lesson;
use crate::timeline::Timeline;

/// Where a game's level came from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    Lesson(String),
    /// By its full path, where it has one.
    File(String),
    /// The five-storey heist of the first release.
    Heist,
    /// A job on its own.
    Job(Contract),
    /// Between jobs, the game is the last one.
    Career(Box<Career>),
}

impl Origin {
    pub fn lesson(&self) -> Option<Lesson> {
        match self {
            Self::Lesson(stem) => Lesson::named(stem),
            _ => None,
        }
    }

    pub fn is_between_jobs(&self) -> bool {
        matches!(self, Self::Career(career) if career.is_between_jobs())
    }

    pub fn is_scored(&self) -> bool {
        matches!(self, Self::Heist | Self::Job(_) | Self::Career(_))
    }

    pub fn contract(&self) -> Option<&Contract> {
        match self {
            Self::Job(contract) => Some(contract),
            Self::Career(career) => career.job.as_ref(),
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
            Self::Heist | Self::Job(_) => "heist".into(),
            Self::Career(_) => "career".into(),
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
    /// More was shown than the thief knows, or a turn taken back. It matters only where there is a score.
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

    /// Whether showing all of it would cost it a rank.
    pub(crate) fn has_secrets(&self) -> bool {
        self.origin.is_scored()
            && !self.practice
            && self.game().outcome() == Outcome::Playing
            && !self.origin.is_between_jobs()
    }

    /// As it is kept for replay: a job of a career stands alone, and has no rank to lose.
    pub(crate) fn for_keeping(&self) -> Self {
        match (&self.origin, self.origin.contract()) {
            (Origin::Career(_), Some(job)) => {
                Self { origin: Origin::Job(job.clone()), practice: true, ..self.clone() }
            }
            _ => self.clone(),
        }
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
