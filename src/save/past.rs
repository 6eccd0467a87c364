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
        Timeline::reproduce(self.start.clone(), &self.moves)
    }
}
