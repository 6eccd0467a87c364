//! Snapshots of a game, from which any turn can be replayed quickly. Each is numbered by the moves made before it.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::game::Game;

/// Any turn is fewer than this many steps from a copy.
const CHECKPOINT_TURNS: usize = 100;
/// This many consecutive turns are kept as snapshots, or fewer in a level with many monsters.
const MAX_IN_A_ROW: usize = 256;
/// Where turns are quick to replay, fewer are kept, to save memory.
const MAX_QUICK_TURNS_IN_A_ROW: usize = 50;
const MAX_MONSTERS_IN_A_ROW: usize = 50_000;

type Numbered = (usize, Arc<Game>);

#[derive(Clone)]
pub struct Copies {
    /// The first checkpoint is the start of history, so the list is never empty.
    checkpoints: Vec<Numbered>,
    /// The consecutive turns that were last played or visited, so that stepping back needs no replay.
    row: VecDeque<Numbered>,
}

impl Copies {
    pub fn new(start: Game) -> Self {
        Self { checkpoints: vec![(0, Arc::new(start))], row: VecDeque::new() }
    }

    pub fn start(&self) -> &Game {
        &self.checkpoints[0].1
    }

    pub fn keep(&mut self, moves: usize, game: Arc<Game>) {
        if self.row.back().is_some_and(|last| last.0 == moves) {
            return;
        }
        let longest_row = if game.level().may_have_slow_turns() {
            (MAX_MONSTERS_IN_A_ROW / game.level().spawns.len().max(1)).min(MAX_IN_A_ROW)
        } else {
            MAX_QUICK_TURNS_IN_A_ROW
        };
        let copy = (moves, game);
        if self.checkpoints.last().is_some_and(|last| moves >= last.0 + CHECKPOINT_TURNS) {
            self.checkpoints.push(copy.clone());
        }
        if self.row.back().is_some_and(|last| last.0 + 1 != moves) {
            self.row.clear();
        } else if self.row.len() >= longest_row {
            self.row.pop_front();
        }
        self.row.push_back(copy);
    }

    /// Returns the latest snapshot taken after at most this many moves, with its number.
    pub fn latest(&self, moves: usize) -> (usize, Game) {
        let checkpoint = &self.checkpoints[self.checkpoints.partition_point(|copy| copy.0 <= moves) - 1];
        let in_row = self.row.iter().rfind(|copy| copy.0 <= moves).filter(|copy| copy.0 > checkpoint.0);
        let (moves, game) = in_row.unwrap_or(checkpoint);
        (*moves, Game::clone(game))
    }

    pub fn forget_after(&mut self, moves: usize) {
        self.checkpoints.retain(|copy| copy.0 <= moves);
        self.row.retain(|copy| copy.0 <= moves);
    }

    /// Appends snapshots that begin where these end, which is after `moves` moves.
    pub fn append(&mut self, moves: usize, later: Self) {
        let renumbered = |copy: Numbered| (moves + copy.0, copy.1);
        self.checkpoints.extend(later.checkpoints.into_iter().map(renumbered));
        later.row.into_iter().map(renumbered).for_each(|(moves, game)| self.keep(moves, game));
    }
}
