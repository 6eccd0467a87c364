//! A game with its history and its origin: what a save holds.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{LevelFile, Origin, Past};
use crate::game::{Command, Game, Outcome, Refusal, TurnReport};
use crate::timeline::Timeline;

/// Who last played a saved game: a person, or the `trace` command.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Writer {
    /// A person, on the screen or in plain play.
    Game,
    Trace,
}

/// A game with its history. It can be rewound, saved and loaded.
#[derive(Clone)]
pub struct Playthrough {
    #[doc(hidden)]
    pub timeline: Timeline,
    #[doc(hidden)]
    pub origin: Origin,
    /// Whether the player saw more than the thief knows, or undid a turn. It matters only in a scored game.
    #[doc(hidden)]
    pub practice: bool,
    /// The number of undos. It is `None` for a save in format 1, which did not count them.
    pub(crate) undos: Option<u32>,
    /// The number of hints shown, including those before any restart of the level. It is `None` for a save in format 1
    /// or 2.
    pub(crate) hints: Option<u32>,
    /// Who last played this game. It is `None` for a replay, for a game played through the crate's API, and for a save
    /// in format 1 or 2.
    pub(crate) writer: Option<Writer>,
    /// The loaded moves that precede `timeline`. It is `None` once [`Self::recall`] has replayed them.
    pub(crate) past: Option<Arc<Past>>,
    /// If the rules cannot reproduce all of a loaded history, the part that they can.
    pub(crate) broken_past: Option<Box<Timeline>>,
}

impl Playthrough {
    /// Starts a playthrough whose history begins at the game's current state.
    pub fn new(game: Game) -> Self {
        let origin = Origin::File(LevelFile::at(&game.level().source.name));
        Self::with_origin(game, origin)
    }

    #[doc(hidden)]
    pub fn with_origin(game: Game, origin: Origin) -> Self {
        Self {
            timeline: Timeline::new(game),
            origin,
            practice: false,
            undos: Some(0),
            hints: Some(0),
            writer: None,
            past: None,
            broken_past: None,
        }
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
        if turn.max(self.timeline.start().turn()) < self.game().turn() {
            (self.practice, self.undos) = (true, self.undos.map(|undos| undos.saturating_add(1)));
        }
        self.timeline.rewind_to(turn);
    }

    /// Whether the game is ranked and unfinished, so that showing all of it would make it practice.
    pub(crate) fn is_ranked_and_in_play(&self) -> bool {
        self.origin.is_scored()
            && !self.practice
            && self.game().outcome() == Outcome::Playing
            && !self.origin.is_between_jobs()
    }

    /// The playthrough as it is stored for replay. A career's job becomes a single job, and is marked as practice.
    pub(crate) fn as_replay(&self) -> Self {
        let practice = self.practice || matches!(self.origin, Origin::Career(_));
        Self { origin: self.origin.of_replay(), practice, writer: None, ..self.clone() }
    }

    /// Replays the loaded history, unless that is done already, and joins it as [`Self::join_past`] does.
    #[doc(hidden)]
    pub fn recall(&mut self) -> Option<Arc<Past>> {
        self.join_past(self.past.as_ref()?.replay())
    }

    /// Puts the replayed history in front of the turns that were played since the save was read. If the replay does not
    /// reach the saved state, the saved state is kept, and the lost history is returned.
    pub(crate) fn join_past(&mut self, mut replayed: Timeline) -> Option<Arc<Past>> {
        let past = self.past.take()?;
        if replayed.now().state() == self.timeline.start().state() {
            std::mem::swap(&mut self.timeline, &mut replayed);
            self.timeline.append(replayed);
            return None;
        }
        replayed.rewind_to(self.timeline.start().turn().saturating_sub(1));
        self.broken_past = Some(Box::new(replayed));
        Some(past)
    }

    /// What to tell the player if the rules no longer reproduce the loaded history.
    #[doc(hidden)]
    pub fn broken_past_notice(&self) -> Option<String> {
        let turn = self.broken_past.as_ref()?.now().turn() + 1;
        Some(format!("The rules no longer reproduce this recording at turn {turn}."))
    }
}
