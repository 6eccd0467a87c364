//! Forecasts what will happen if the player waits, by running the real rules on a copy.

use crate::ai::Routine;
use crate::game::{Inspection, Knowledge};
use crate::grid::Pos;

/// One monster's next three turns, or fewer if the game ends.
#[derive(Default)]
pub struct Forecast {
    /// The monster's position and routine after each turn.
    pub turns: Vec<(Pos, Routine)>,
    /// Every monster's position before and after the first turn.
    pub next_steps: Vec<(Pos, Pos)>,
}

impl Forecast {
    pub fn of(it: Inspection, knows: &Knowledge) -> Self {
        let next = coming(it, knows).next();
        let step = |now: Inspection| Some((now.pos(), next?.game.inspect_one(now.id())?.pos()));
        Self {
            turns: coming(it, knows).map(|then| (then.pos(), then.routine())).collect(),
            next_steps: it.game.inspect().filter_map(step).collect(),
        }
    }

    /// The tiles that the monster watches after the last turn of its forecast.
    pub fn last_gaze(it: Inspection, knows: &Knowledge) -> Vec<Pos> {
        coming(it, knows).last().map(Inspection::gaze).unwrap_or_default()
    }

    /// The tiles that a monster at a chore will watch in the turns of its forecast that follow the chore. Turns in which
    /// it would be alert are left out, since it would look all round.
    pub fn gaze_after_chore(it: Inspection, knows: &Knowledge) -> Vec<Pos> {
        if it.monster.mind.chore.is_none() {
            return Vec::new();
        }
        coming(it, knows)
            .take_while(|then| !then.monster.mind.is_alert())
            .flat_map(Inspection::gaze)
            .collect()
    }
}

/// The monster as it will be after each turn of waiting.
fn coming<'a>(it: Inspection, knows: &Knowledge<'a>) -> impl Iterator<Item = Inspection<'a>> + use<'a> {
    let id = it.id();
    knows.future().iter().map_while(move |game| game.inspect_one(id))
}
