//! Plays the opening moves that a level file lists, so that the level starts at the moment of interest.

use super::Timeline;
use crate::game::{Command, Outcome};
use crate::source::Problem;
use crate::text::quoted;
use crate::work::Budget;

const MAX_MOVES: usize = 1_000;
const BUDGET: u64 = 200_000_000;

impl Timeline {
    /// Plays the level's `moves`, as far as they go. It returns a warning if some cannot be played.
    pub fn play_opening_moves(&mut self) -> Option<Problem> {
        let (words, offset) = self.now().level().opening_moves.clone()?;
        let budget = Budget::new(BUDGET);
        words.split_whitespace().zip(1..).find_map(|(word, number)| {
            let why = match word.parse::<Command>() {
                _ if number > MAX_MOVES => format!("it is past the limit of {MAX_MOVES} moves"),
                _ if budget.is_spent() => "the moves before it took too much work".into(),
                _ if self.now().outcome() != Outcome::Playing => "the game is over".into(),
                Ok(command) => self.step(command).err()?.to_string(),
                Err(error) => error.to_string(),
            };
            Some(Problem::warning(offset, format!("move {number}, {}, is not played: {why}", quoted(word))))
        })
    }
}
