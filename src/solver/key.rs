//! Tells states apart by all that can change what happens next, and by nothing else.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::game::Game;

/// It is only ever compared for equality, so it may differ between platforms.
pub fn key(game: &Game) -> u64 {
    let (state, mut hasher) = (game.state(), Buffer(Vec::with_capacity(4096)));
    (&state.player, &state.doors, &state.items, &state.trail, &state.searches, &state.dangers)
        .hash(&mut hasher);
    let mut minds_the_clock = false;
    for it in game.inspect() {
        let (monster, decision) = (it.monster, &it.monster.decision);
        (monster.id, &monster.body, &monster.mind, monster.sight.is_sighting(), it.sees_player())
            .hash(&mut hasher);
        // Whether two monsters swap depends on what they last did.
        (decision.routine, decision.action, decision.target, monster.deed).hash(&mut hasher);
        minds_the_clock |= it.kind().rolls_dice() || state.turn < it.kind().wakes;
    }
    minds_the_clock.then_some(state.turn).hash(&mut hasher);
    hasher.finish()
}

/// Hashing one long slice is several times as quick as hashing its many small fields.
struct Buffer(Vec<u8>);

impl Hasher for Buffer {
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    /// The tags of enums come this way, and one byte holds any of them.
    fn write_isize(&mut self, tag: isize) {
        self.0.push(tag as u8);
    }

    fn finish(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        hasher.write(&self.0);
        hasher.finish()
    }
}
