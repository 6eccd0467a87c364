//! The total memory that a set of copies of a `Game` uses.

use std::mem::needs_drop;

use get_size2::{GetSize, GetSizeTracker, StandardTracker};

use crate::ai::{
    Body, Danger, Decision, Lead, Mark, MonsterId, Noise, Routine, SearchId, Searching, Sidestep,
};
use crate::game::{Deed, Game, Met, Outcome, Sight};
use crate::grid::{Dir, Pos};
use crate::world::{Item, Prop, Tile};

/// Shared allocations are counted once, by address, so keep each added game alive and unchanged until the last `add`.
#[derive(Default)]
pub struct Footprint {
    bytes: usize,
    shared: StandardTracker,
}

impl Footprint {
    pub fn add(&mut self, game: &Game) {
        // The level and the caches are left out, since all copies share them.
        let Game { level: _, state, sight, caches: _ } = game;
        self.bytes += size_of::<Game>();
        self.bytes += state.get_heap_size_with_tracker(&mut self.shared).0;
        self.bytes += sight.get_heap_size_with_tracker(&mut self.shared).0;
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }
}

/// Declares types with nothing on the heap. If one gains a heap field, the assertion fails: derive `GetSize` for it.
macro_rules! no_heap {
    ($($part:ty),*) => {$(
        impl GetSize for $part {}
        const _: () = assert!(!needs_drop::<$part>());
    )*};
}
no_heap!(Prop, Met, Routine);
no_heap!(Pos, Dir, Item, Tile, Outcome, Sight, Deed);
no_heap!(MonsterId, Body, Danger, Lead, Mark, Noise, SearchId, Searching, Sidestep);

/// Only `said`, which holds the scripts' messages, is on the heap.
impl GetSize for Decision {
    fn get_heap_size_with_tracker<T: GetSizeTracker>(&self, tracker: T) -> (usize, T) {
        self.said.get_heap_size_with_tracker(tracker)
    }
}
