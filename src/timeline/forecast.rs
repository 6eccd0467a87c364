//! What will happen if the player waits. It is the real rules, run on a copy.

use crate::game::{Command, Game};

const TURNS: usize = 3;

/// The game after each of the next three turns, or fewer if it ends.
pub fn forecast(game: &Game) -> Vec<Game> {
    let after_waiting = |game: &Game| {
        let mut next = game.clone();
        next.step(Command::Wait).is_ok().then_some(next)
    };
    let mut futures: Vec<Game> = Vec::new();
    while futures.len() < TURNS
        && let Some(next) = after_waiting(futures.last().unwrap_or(game))
    {
        futures.push(next);
    }
    futures
}
