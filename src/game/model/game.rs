//! A game: its level, its state, and the caches that its copies share.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::game::{Caches, Memory, Outcome, State};
use crate::grid::{Field, Pos};
use crate::level::{Knack, Level};
use crate::world::{Ground, Tile};

/// A game in progress. Copies are cheap, and play on independently.
#[derive(Clone)]
pub struct Game {
    pub(in crate::game) level: Arc<Level>,
    pub(in crate::game) state: State,
    /// The player's field of view, which follows from the state.
    pub(in crate::game) sight: Arc<Field>,
    pub(in crate::game) caches: Arc<Mutex<Caches>>,
}

impl Game {
    /// The game before the first move. The same level, seed and commands give the same game anywhere.
    pub fn new(level: impl Into<Arc<Level>>, seed: u64) -> Self {
        let level = level.into();
        let state = State::new(&level, seed);
        let mut game = Self::resume(level, state);
        game.state.memory.take_in(&game.sight, game.level.terrain.layout());
        let (terrain, has_plans) = (&game.level.terrain, game.level.has(Knack::Plans));
        let is_on_plans = |&pos: &Pos| !terrain.is_buried(pos) || terrain.tile(pos) != Tile::Wall;
        let plans = terrain.layout().positions().take_while(|_| has_plans).filter(is_on_plans);
        plans.chain(game.level.known.iter().copied()).for_each(|pos| game.state.memory.learn(pos));
        game.state.meet(&game.level, &game.sight);
        game
    }

    /// `state` must belong to `level`: see `save::validate`.
    #[doc(hidden)]
    pub fn resume(level: Arc<Level>, state: State) -> Self {
        let mut caches = Caches::new(level.terrain.layout(), level.rules.ai_rules);
        let sight = caches.fields.get(state.ground(&level), state.player.pos, level.player_sight);
        Self { level, state, sight, caches: Arc::new(Mutex::new(caches)) }
    }

    /// A copy with caches of its own, for another thread.
    #[doc(hidden)]
    pub fn detached(&self) -> Self {
        Self::resume(self.level.clone(), self.state.clone())
    }

    /// Drops what the player remembers of the map. This affects the view and the hash, but no rule.
    pub(crate) fn forget_map(&mut self) {
        self.state.memory = Memory::default();
    }

    /// The level that is being played.
    pub fn level(&self) -> &Level {
        &self.level
    }

    #[doc(hidden)]
    pub fn shared_level(&self) -> Arc<Level> {
        self.level.clone()
    }

    /// How many turns have been played.
    pub fn turn(&self) -> u32 {
        self.state.turn
    }

    /// Whether the game goes on, and if not, how it ended.
    pub fn outcome(&self) -> Outcome {
        self.state.outcome
    }

    /// A hash of the whole state, which is the same on every platform.
    pub fn hash(&self) -> u64 {
        if self.level.scripts.0.is_empty() {
            return self.state.full_hash();
        }
        let mut state = self.state.clone();
        state.number_scripts(&self.level);
        state.full_hash()
    }

    #[doc(hidden)]
    pub fn state(&self) -> &State {
        &self.state
    }

    #[doc(hidden)]
    pub fn ground(&self) -> Ground<'_> {
        self.state.ground(&self.level)
    }

    pub(in crate::game) fn caches(&self) -> MutexGuard<'_, Caches> {
        self.caches.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[cfg(feature = "internals")]
    #[doc(hidden)]
    pub fn turns_computed(&self) -> u32 {
        self.caches().turns
    }

    #[cfg(feature = "internals")]
    #[doc(hidden)]
    pub fn searches_begun(&self) -> u32 {
        self.caches().navigator.searches
    }

    pub(crate) fn field_from(&self, pos: Pos, radius: u32) -> Arc<Field> {
        self.caches().fields.get(self.ground(), pos, radius)
    }
}
