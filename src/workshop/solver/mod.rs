//! Searches for winning moves, through `Game::step` alone.
//!
//! One search does all the work: a sweep, turn by turn, that keeps the most promising states. A
//! narrow sweep finds some answer quickly, and a wider one a better answer. A sweep that had to
//! drop nothing has seen everything, and only that proves an answer the shortest, or that there
//! is none.

mod compass;
mod key;
mod moves;
mod sweep;

use std::sync::atomic::{AtomicBool, Ordering};

use super::lints::dead_ends;
use crate::game::{Command, Game, Outcome};
use crate::timeline::Timeline;
use compass::Compass;
use sweep::Sweep;

pub const DEFAULT_BUDGET: u64 = 1_500_000;
/// What the states of one turn may take, in bytes.
const MEMORY: usize = 128 << 20;

#[derive(Clone, Copy)]
pub struct Effort<'a> {
    /// How many states it may try.
    pub budget: u64,
    /// Whether it goes on, once it has an answer, to look for a shorter one.
    pub improves: bool,
    /// Whether it must add no sighting.
    pub unseen: bool,
    /// Set when nobody is waiting for the answer any more.
    pub cancelled: Option<&'a AtomicBool>,
}

impl Effort<'_> {
    pub fn best_within(budget: u64) -> Self {
        Self { budget, improves: true, unseen: false, cancelled: None }
    }

    pub fn first_within(budget: u64) -> Self {
        Self { improves: false, ..Self::best_within(budget) }
    }

    fn is_cancelled(self) -> bool {
        self.cancelled.is_some_and(|flag| flag.load(Ordering::Relaxed))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Won {
        moves: Vec<Command>,
        is_shortest: bool,
    },
    /// It is proven, for this reason.
    NoWay(String),
    NoneFound,
}

impl Verdict {
    pub fn moves(self) -> Option<Vec<Command>> {
        match self {
            Self::Won { moves, .. } => Some(moves),
            _ => None,
        }
    }
}

/// The verdict, and the number of states that it took.
pub fn solve(game: &Game, effort: Effort) -> (Verdict, u64) {
    if game.outcome() == Outcome::Won {
        return (Verdict::Won { moves: Vec::new(), is_shortest: true }, 0);
    }
    if let Some((pos, why)) = dead_ends(game.level()).into_iter().next() {
        return (Verdict::NoWay(format!("at {pos}, {why}")), 0);
    }
    let state_bytes =
        8192 + 2 * size_of_val(&game.state().monsters[..]) + size_of_val(game.state().items.all());
    let widest = (MEMORY / state_bytes).max(1);
    let mut compass = Compass::new(game);
    let (mut best, mut spent, mut budget) = (None::<Vec<Command>>, 0, effort.budget);
    let mut width = 2;
    loop {
        let to_beat = best.as_ref().map(Vec::len);
        let sweep = Sweep { width: width.min(widest), to_beat, budget: budget - spent, effort };
        let result = sweep.run(game, &mut compass);
        spent += result.tried;
        if best.is_none() && result.moves.is_some() {
            // Any good answer will do, so polish gets less time the more each state costs.
            budget = budget.min(spent + effort.budget / (2 + game.state().monsters.len() as u64 / 2));
        }
        best = result.moves.or(best);
        let is_over = result.saw_everything
            || result.had_room
            || spent >= budget
            || width >= widest
            || effort.is_cancelled();
        match best {
            Some(moves) if is_over || !effort.improves => {
                return (Verdict::Won { moves, is_shortest: result.saw_everything }, spent);
            }
            None if result.saw_everything => {
                return (Verdict::NoWay("every move has been tried".into()), spent);
            }
            None if is_over => return (Verdict::NoneFound, spent),
            _ => width *= 4,
        }
    }
}

/// The latest turn of a game from which it finds a win.
pub fn latest_way_out(timeline: &Timeline, cancelled: &AtomicBool) -> Option<u32> {
    const EACH_TRY: u64 = 120_000;
    let effort = Effort { cancelled: Some(cancelled), ..Effort::first_within(EACH_TRY) };
    let mut spent = 0;
    for turn in (timeline.start().turn()..=timeline.now().turn()).rev() {
        let (verdict, tried) = solve(&timeline.seek(turn).detached(), effort);
        spent += tried;
        if verdict.moves().is_some() {
            return Some(turn);
        }
        if spent > 2 * DEFAULT_BUDGET || effort.is_cancelled() {
            break;
        }
    }
    None
}
