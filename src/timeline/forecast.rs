//! What will happen if the player waits. It is the real rules, run on a copy.

use crate::ai::Routine;
use crate::game::{Inspection, Knowledge};
use crate::grid::Pos;

/// One monster's next three turns, or fewer if the game ends.
#[derive(Default)]
pub struct Forecast {
    /// The monster's position and routine after each turn.
    pub turns: Vec<(Pos, Routine)>,
    /// The tiles that the monster watches after the last of those turns.
    pub gaze: Vec<Pos>,
    /// Every monster's position before and after the first turn.
    pub next_steps: Vec<(Pos, Pos)>,
}

impl Forecast {
    pub fn of(it: Inspection, knows: &Knowledge) -> Self {
        let coming: Vec<Inspection> =
            knows.future().iter().map_while(|game| game.inspect_one(it.id())).collect();
        let step = |now: Inspection| Some((now.pos(), coming.first()?.game.inspect_one(now.id())?.pos()));
        Self {
            turns: coming.iter().map(|then| (then.pos(), then.routine())).collect(),
            gaze: coming.last().map(|last| last.gaze()).unwrap_or_default(),
            next_steps: it.game.inspect().filter_map(step).collect(),
        }
    }
}
