//! What will happen if the player waits. It is the real rules, run on a copy.

use crate::ai::Routine;
use crate::game::{Command, Inspection};
use crate::grid::Pos;

const TURNS: usize = 3;

/// One monster's next three turns, or fewer if the game ends.
#[derive(Default)]
pub struct Forecast {
    /// Where each turn leaves it, and by which routine.
    pub turns: Vec<(Pos, Routine)>,
    /// The tiles that it watches after the last.
    pub gaze: Vec<Pos>,
    /// From where to where each monster goes in the first turn.
    pub next_steps: Vec<(Pos, Pos)>,
}

impl Forecast {
    pub fn of(it: Inspection) -> Self {
        let (mut game, mut turns, mut next_steps) = (it.game.clone(), Vec::new(), Vec::new());
        while turns.len() < TURNS
            && game.step(Command::Wait).is_ok()
            && let Some(then) = game.inspect_one(it.id())
        {
            if turns.is_empty() {
                next_steps = it
                    .game
                    .inspect()
                    .filter_map(|now| Some((now.pos(), game.inspect_one(now.id())?.pos())))
                    .collect();
            }
            turns.push((then.pos(), then.routine()));
        }
        let last = game.inspect_one(it.id()).filter(|_| !turns.is_empty());
        Self { gaze: last.map(Inspection::gaze).unwrap_or_default(), turns, next_steps }
    }
}
