//! Searches for winning moves, through `Game::step` alone.
//!
//! A greedy search finds a first win. Searches that weigh turns more heavily then try to beat it, and A* comes
//! last. A win is proven shortest, or impossible, only by a search that runs out of states and has skipped no
//! move.

mod effort;
mod heuristic;
mod key;
mod novelty;
mod scheme;
mod search;
pub mod tree;

use std::sync::atomic::AtomicBool;

use crate::game::{Command, Game, Outcome};
use crate::lint::unwinnable_faults;
use crate::timeline::Timeline;
use crate::world::Gait;
pub use effort::Effort;
use heuristic::Heuristic;
pub use scheme::{Idea, Means, Scheme, SchemeSearch};
use search::{BestFirst, SearchResult, Style};

pub const DEFAULT_BUDGET: u64 = 1_500_000;
/// The search for a scheme may try one ploy for every this many states of the budget.
const STATES_A_PLOY: u64 = 100;
const MAX_PLOYS: u32 = 5_000;
const MAX_MONSTERS_IN_A_SCHEME: usize = 30;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Won {
        moves: Vec<Command>,
        is_shortest: bool,
    },
    /// The level is proven unwinnable, for this reason.
    NoWay(String),
    NoneFound(StopReason),
}

/// Why a search that proved nothing went no further.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StopReason {
    Budget,
    Memory,
    /// The only moves left are throws that the solver does not try.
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

/// Returns the verdict, and the number of states that were tried.
pub fn solve(game: &Game, effort: Effort) -> (Verdict, u64) {
    if game.outcome() == Outcome::Won {
        return (Verdict::Won { moves: Vec::new(), is_shortest: true }, 0);
    }
    if let Some((pos, why)) = unwinnable_faults(game.level()).into_iter().next() {
        return (Verdict::NoWay(format!("at {pos}, {why}")), 0);
    }
    let mut heuristic = Heuristic::new(game, Gait::THIEF, effort.unseen);
    let (scheme, mut spent) = find_a_scheme(game, effort);
    let mut moves = match scheme {
        Some(moves) => moves,
        None => {
            let search = BestFirst {
                style: Style::Greedy { haste: 1 },
                to_beat: None,
                budget: effort.budget - spent,
                effort,
            };
            let first = search.run(game, &mut heuristic);
            spent += first.tried;
            match first {
                SearchResult { moves: Some(moves), .. } => moves,
                SearchResult { saw_everything: true, .. } => {
                    return (Verdict::NoWay("every move has been tried".into()), spent);
                }
                SearchResult { is_exhausted: true, .. } => {
                    return (Verdict::NoneFound(StopReason::Pruning), spent);
                }
                _ if spent == effort.budget => return (Verdict::NoneFound(StopReason::Budget), spent),
                _ => return (Verdict::NoneFound(StopReason::Memory), spent),
            }
        }
    };
    // States cost more with more monsters, so the search for a shorter win then gets fewer of them.
    let monsters = game.state().monsters.len() as u64;
    let share = if effort.improves { effort.budget / (6 + monsters).max(monsters * monsters / 6) } else { 0 };
    let mut is_shortest = false;
    for style in [Style::Greedy { haste: 3 }, Style::Greedy { haste: 4 }, Style::Exact] {
        let budget = share.min(effort.budget - spent);
        let better =
            BestFirst { style, to_beat: Some(moves.len()), budget, effort }.run(game, &mut heuristic);
        (moves, is_shortest, spent) =
            (better.moves.unwrap_or(moves), better.saw_everything, spent + better.tried);
        if better.is_exhausted {
            break;
        }
    }
    (Verdict::Won { moves, is_shortest }, spent)
}

/// If the player holds habits, tries the search that proves generated jobs, so that the solver wins every job.
fn find_a_scheme(game: &Game, effort: Effort) -> (Option<Vec<Command>>, u64) {
    let is_wanted =
        !game.state().player.habits.is_empty() && game.state().monsters.len() <= MAX_MONSTERS_IN_A_SCHEME;
    let Some(mut search) = is_wanted.then(|| SchemeSearch::for_a_win(game)).flatten() else {
        return (None, 0);
    };
    let ploys = u32::try_from(effort.budget / STATES_A_PLOY).unwrap_or(u32::MAX).min(MAX_PLOYS);
    let scheme = search.run(Means::All, ploys, &|| effort.is_cancelled());
    (scheme.map(|it| it.moves), search.turns_played.min(effort.budget))
}

/// Returns the latest turn of a game from which the solver finds a win.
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
