//! The history that a save holds. A resumed game is playable at once, while this is replayed in the background.

use crate::game::Game;
use crate::timeline::{Move, Timeline};

pub struct Past {
    pub(super) start: Game,
    pub(super) moves: Vec<Move>,
    /// The bytes of the save, as they were read.
    pub file: Vec<u8>,
}

impl Past {
    /// Plays the moves again, for as long as the rules reproduce them.
    pub fn replay(&self) -> Timeline {
        let mut timeline = self.beginning();
        while self.replay_next(&mut timeline) {}
        timeline
    }

    /// A timeline on which no move has been replayed yet.
    pub fn beginning(&self) -> Timeline {
        Timeline::new(self.start.clone())
    }

    /// Replays one more move. Returns `false` if there is none, or if the rules no longer reproduce it.
    pub fn replay_next(&self, timeline: &mut Timeline) -> bool {
        self.moves.get(timeline.moves().len()).is_some_and(|&recorded| timeline.reproduce(recorded))
    }
}
