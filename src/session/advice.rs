//! Hints: the solver finds a way to win, and each hint names its next move.

use std::sync::atomic::AtomicBool;

use crate::game::{Command, Game};
use crate::solver::{Effort, solve};
use crate::words::PlanSummary;

/// How many states the solver tries for an unseen win, and then for any win.
const BUDGETS: [u64; 2] = [60_000, 400_000];

/// A winning plan, kept so that successive hints all follow the same one.
#[derive(Default)]
pub struct Advice {
    /// Each move, with the hash of the state in which to play it.
    moves: Vec<(u64, Command)>,
    plan: PlanSummary,
    /// The idea that the last hint named. The next hint for the same idea gives a move.
    idea_told: Option<String>,
}

impl Advice {
    /// Searches for an unseen win first, since that is what the lessons teach, and then for any win. With no win, it
    /// returns no moves.
    pub fn search(game: &Game, cancelled: &AtomicBool) -> Vec<Command> {
        let cancelled = Some(cancelled);
        let attempt = |unseen: bool| {
            solve(game, Effort { unseen, cancelled, ..Effort::best_within(BUDGETS[usize::from(!unseen)]) })
                .0
                .moves()
        };
        attempt(true).or_else(|| attempt(false)).unwrap_or_default()
    }

    /// Builds the advice from a winning sequence of moves.
    pub fn of(game: &Game, moves: Vec<Command>) -> Self {
        let (plan, mut game) = (PlanSummary::of(game, &moves), game.clone());
        let stamp = |command| {
            let hash = game.hash();
            game.step(command).ok().map(|_| (hash, command))
        };
        Self { moves: moves.into_iter().map_while(stamp).collect(), plan, idea_told: None }
    }

    pub fn covers(&self, game: &Game) -> bool {
        self.next(game).is_some()
    }

    fn next(&self, game: &Game) -> Option<(Command, usize)> {
        let hash = game.hash();
        self.moves
            .iter()
            .position(|step| step.0 == hash)
            .map(|index| (self.moves[index].1, self.moves.len() - index))
    }

    /// The next hint. If the plan has a habit to use, the first hint names it, and only the second gives a move.
    pub fn sentence(&mut self, game: &Game) -> String {
        let idea =
            self.next(game).and_then(|(_, turns)| self.plan.idea(self.moves.len() - turns)).map(String::from);
        if let Some(idea) = idea.filter(|idea| self.idea_told.as_ref() != Some(idea)) {
            let hint = format!("Hint: {idea} Ask again for a move.");
            self.idea_told = Some(idea);
            return hint;
        }
        match self.next(game) {
            Some((command, turns)) => {
                format!(
                    "Hint: {}. That way wins in {}. {}",
                    crate::words::order_with_target(command, game.view().pos()),
                    crate::text::count(turns, "turn"),
                    self.plan.sentence(self.moves.len() - turns)
                )
            }
            None => "The solver finds no way to win from here. Take back a few turns.".into(),
        }
    }
}
