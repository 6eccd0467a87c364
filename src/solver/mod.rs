//! Searches for winning moves, through `Game::step` alone.
//!
//! A bold search finds some answer. Hastier ones then try to beat it, and last comes A*. Only a
//! search that runs out of states, having left out no move, proves that an answer is the shortest
//! or that there is none.

mod compass;
mod key;
mod novelty;
mod prowl;
mod search;
#[cfg(test)]
mod tests;
mod tree;

use std::sync::atomic::{AtomicBool, Ordering};

use crate::game::{Command, Game, Outcome};
use crate::lint::dead_ends;
use crate::timeline::Timeline;
use crate::world::Gait;
use compass::Compass;
pub use prowl::prowl;
use search::{Search, Searched, Style};

pub const DEFAULT_BUDGET: u64 = 1_500_000;
/// A level with so many monsters first gets the quick search by which jobs are proven, so that every job is solved.
const A_JOBS_WATCH: std::ops::RangeInclusive<usize> = 6..=60;
const A_PROWL: usize = 6_000;
const DEFAULT_MEMORY: usize = 384 << 20;

#[derive(Clone, Copy)]
pub struct Effort<'a> {
    /// How many states it may try.
    pub budget: u64,
    /// How many bytes the states that it keeps may take.
    pub memory: usize,
    /// Whether it goes on, once it has an answer, to look for a shorter one.
    pub improves: bool,
    /// Whether it must add no sighting.
    pub unseen: bool,
    /// Set when nobody is waiting for the answer any more.
    pub cancelled: Option<&'a AtomicBool>,
}

impl Effort<'_> {
    pub fn best_within(budget: u64) -> Self {
        Self { budget, memory: DEFAULT_MEMORY, improves: true, unseen: false, cancelled: None }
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
    NoneFound(Stop),
}

/// Why a search that proved nothing went no further.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Budget,
    Memory,
    /// Only throws that it does not try are left.
    Pruning,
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
    let mut compass = Compass::new(game, Gait::THIEF);
    let is_busy = A_JOBS_WATCH.contains(&game.state().monsters.len());
    let (prowled, mut spent) = match is_busy && !effort.unseen && effort.budget >= 4 * A_PROWL as u64 {
        true => prowl(game, A_PROWL, &|| effort.is_cancelled()),
        false => (None, 0),
    };
    let mut moves = match prowled {
        Some(moves) => moves,
        None => {
            let search = Search {
                style: Style::Bold { haste: 1 },
                to_beat: None,
                budget: effort.budget - spent,
                effort,
            };
            let first = search.run(game, &mut compass);
            spent += first.tried;
            match first {
                Searched { moves: Some(moves), .. } => moves,
                Searched { saw_everything: true, .. } => {
                    return (Verdict::NoWay("every move has been tried".into()), spent);
                }
                Searched { is_exhausted: true, .. } => return (Verdict::NoneFound(Stop::Pruning), spent),
                _ if spent == effort.budget => return (Verdict::NoneFound(Stop::Budget), spent),
                _ => return (Verdict::NoneFound(Stop::Memory), spent),
            }
        }
    };
    // Any good answer will do, so polish gets fewer states the more each one costs.
    let monsters = game.state().monsters.len() as u64;
    let share = if effort.improves { effort.budget / (6 + monsters).max(monsters * monsters / 6) } else { 0 };
    let mut is_shortest = false;
    for style in [Style::Bold { haste: 3 }, Style::Bold { haste: 4 }, Style::Exact] {
        let budget = share.min(effort.budget - spent);
        let better = Search { style, to_beat: Some(moves.len()), budget, effort }.run(game, &mut compass);
        (moves, is_shortest, spent) =
            (better.moves.unwrap_or(moves), better.saw_everything, spent + better.tried);
        if better.is_exhausted {
            break;
        }
    }
    (Verdict::Won { moves, is_shortest }, spent)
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
