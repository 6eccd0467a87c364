//! A save's history, which is replayed behind a game that has already been resumed.

use std::sync::{Arc, OnceLock};

use super::Playthrough;
use crate::game::Game;
use crate::timeline::{Move, Timeline};

pub struct Past {
    pub(super) start: Game,
    pub(super) moves: Vec<Move>,
    /// The save as it was read.
    pub file: Vec<u8>,
    replayed: OnceLock<Timeline>,
}

impl Past {
    pub(super) fn new(start: Game, moves: Vec<Move>, file: Vec<u8>) -> Self {
        Self { start, moves, file, replayed: OnceLock::new() }
    }

    /// Whoever asks first does the work, and any other thread waits for that.
    pub fn replay(&self) -> &Timeline {
        self.replayed.get_or_init(|| Timeline::reproduce(self.start.clone(), &self.moves))
    }
}

impl Playthrough {
    /// Joins its past to the turns played since it was read. Returns a past that the rules do not reproduce.
    pub(crate) fn recall(&mut self) -> Option<Arc<Past>> {
        let past = self.past.take()?;
        let mut replayed = past.replay().clone();
        if replayed.now().state() == self.timeline.start().state() {
            std::mem::swap(&mut self.timeline, &mut replayed);
            self.timeline.append(replayed);
            return None;
        }
        replayed.rewind_to(self.timeline.start().turn().saturating_sub(1));
        self.broken_past = Some(Box::new(replayed));
        Some(past)
    }
}
