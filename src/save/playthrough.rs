//! A game with its history and its origin: what a save holds.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{LevelFile, Origin, Past};
use crate::game::{Command, Game, Outcome, Refusal, TurnReport};
use crate::timeline::Timeline;

/// What last played a saved game.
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
    /// Whether more was shown than the thief knows, or a turn was taken back. It matters only where there is a score.
    #[doc(hidden)]
    pub practice: bool,
    /// How often turns were taken back. Format 1 did not count.
    pub(crate) undos: Option<u32>,
    /// How many hints were shown, in this try at the level and in those that it restarted. Formats 1 and 2 did not count.
    pub(crate) hints: Option<u32>,
    /// What last played this game. It is `None` for a replay, for a game that the library played, and in formats 1 and 2.
    pub(crate) writer: Option<Writer>,
    /// The loaded history from before the timeline, until [`Self::recall`] has replayed it.
    pub(crate) past: Option<Arc<Past>>,
    /// As much of a loaded history as the rules still reproduce, if that is not all of it.
    pub(crate) broken_past: Option<Box<Timeline>>,
}

impl Playthrough {
    /// History starts with this game as it stands.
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
    pub(crate) fn has_secrets(&self) -> bool {
        self.origin.is_scored()
            && !self.practice
            && self.game().outcome() == Outcome::Playing
            && !self.origin.is_between_jobs()
    }

    /// The game as it is kept for replay. A job of a career stands alone there, and has no rank to lose.
    pub(crate) fn as_replay(&self) -> Self {
        let practice = self.practice || matches!(self.origin, Origin::Career(_));
        Self { origin: self.origin.of_replay(), practice, writer: None, ..self.clone() }
    }

    /// Replays the loaded history, unless that is done already, and joins it as [`Self::join_past`] does.
    #[doc(hidden)]
    pub fn recall(&mut self) -> Option<Arc<Past>> {
        self.join_past(self.past.as_ref()?.replay())
    }

    /// Puts the replayed history in front of the turns that were played since the save was read.
    /// If the replay does not lead to the saved state, the state wins, and the lost history is returned.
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
