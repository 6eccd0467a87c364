//! Snapshots of a game, from which any turn can be replayed quickly. Each is numbered by the moves made before it.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::game::Game;

/// Any turn is fewer than this many steps from a copy.
const CHECKPOINT_TURNS: usize = 100;
/// This many consecutive turns are kept as snapshots, or fewer in a level with many monsters.
const MAX_RECENT: usize = 256;
/// Where turns are quick to replay, fewer are kept, to save memory.
const MAX_RECENT_IF_QUICK: usize = 50;
const MAX_MONSTERS_IN_RECENT: usize = 50_000;

type Numbered = (usize, Arc<Game>);

#[derive(Clone)]
pub struct Copies {
    /// The first checkpoint is the start of history, so the list is never empty.
    checkpoints: Vec<Numbered>,
    /// The consecutive turns that were last played or visited, so that stepping back needs no replay.
    recent: VecDeque<Numbered>,
}

impl Copies {
    pub fn new(start: Game) -> Self {
        Self { checkpoints: vec![(0, Arc::new(start))], recent: VecDeque::new() }
    }

    pub fn start(&self) -> &Game {
        &self.checkpoints[0].1
    }

    pub fn keep(&mut self, moves: usize, game: Arc<Game>) {
        let max_recent = if game.level().may_have_slow_turns() {
            (MAX_MONSTERS_IN_RECENT / game.level().spawns.len().max(1)).min(MAX_RECENT)
        } else {
            MAX_RECENT_IF_QUICK
        };
        let copy = (moves, game);
        if self.checkpoints.last().is_some_and(|last| moves >= last.0 + CHECKPOINT_TURNS) {
            self.checkpoints.push(copy.clone());
        }
        if self.recent.back().is_some_and(|last| last.0 + 1 != moves) {
            self.recent.clear();
        } else if self.recent.len() >= max_recent {
            self.recent.pop_front();
        }
        self.recent.push_back(copy);
    }

    /// Returns the latest snapshot taken after at most this many moves, with its number.
    pub fn latest(&self, moves: usize) -> (usize, Game) {
        let checkpoint = &self.checkpoints[self.checkpoints.partition_point(|copy| copy.0 <= moves) - 1];
        let in_recent = self.recent.iter().rfind(|copy| copy.0 <= moves).filter(|copy| copy.0 > checkpoint.0);
        let (moves, game) = in_recent.unwrap_or(checkpoint);
        (*moves, Game::clone(game))
    }

    pub fn forget_after(&mut self, moves: usize) {
        self.checkpoints.retain(|copy| copy.0 <= moves);
        self.recent.retain(|copy| copy.0 <= moves);
    }

    /// Appends snapshots that begin where these end, which is after `moves` moves.
    pub fn append(&mut self, moves: usize, later: Self) {
        let renumbered = |copy: Numbered| (moves + copy.0, copy.1);
        self.checkpoints.extend(later.checkpoints.into_iter().map(renumbered));
        later.recent.into_iter().map(renumbered).for_each(|(moves, game)| self.keep(moves, game));
    }
}
