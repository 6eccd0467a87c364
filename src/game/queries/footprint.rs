//! How much memory some games take between them.

use std::mem::needs_drop;

use get_size2::{GetSize, GetSizeTracker, StandardTracker};

use crate::ai::{
    Body, Danger, Decision, Lead, Mark, MonsterId, Noise, Routine, SearchId, Searching, Sidestep,
};
use crate::game::{Deed, Game, Met, Outcome, Sight};
use crate::grid::{Dir, Pos};
use crate::world::{Item, Prop, Tile};

/// What copies of a game share is counted once. It is known by its address, so each game that has
/// been added must be kept, unchanged, for as long as more are added.
#[derive(Default)]
pub struct Footprint {
    bytes: usize,
    shared: StandardTracker,
}

impl Footprint {
    pub fn add(&mut self, game: &Game) {
        // There is one level and one set of caches, however many copies there are.
        let Game { level: _, state, sight, caches: _ } = game;
        self.bytes += size_of::<Game>();
        self.bytes += state.get_heap_size_with_tracker(&mut self.shared).0;
        self.bytes += sight.get_heap_size_with_tracker(&mut self.shared).0;
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }
}

/// The parts of a state that have nothing on the heap. One that gains a list stops compiling here,
/// and must derive `GetSize` instead.
macro_rules! flat {
    ($($part:ty),*) => {$(
        impl GetSize for $part {}
        const _: () = assert!(!needs_drop::<$part>());
    )*};
}
flat!(Prop, Met, Routine);
flat!(Pos, Dir, Item, Tile, Outcome, Sight, Deed);
flat!(MonsterId, Body, Danger, Lead, Mark, Noise, SearchId, Searching, Sidestep);

/// A decision's list of passes is stored inline, so only the words of its scripts are on the heap.
impl GetSize for Decision {
    fn get_heap_size_with_tracker<T: GetSizeTracker>(&self, tracker: T) -> (usize, T) {
        self.said.get_heap_size_with_tracker(tracker)
    }
}
