//! Random numbers derived from the seed, a purpose and some keys, so that there is no generator state to save.

use rand::Rng;
use rand_pcg::Pcg32;

/// What a roll is for. The discriminants feed the generator, so changing one would break every recorded game.
#[derive(Clone, Copy)]
pub enum Purpose {
    Wander = 1,
    Slide = 2,
    Cast = 3,
    Bot = 4,
    Generate = 5,
    Terms = 6,
    Fence = 7,
    Script = 8,
}

#[derive(Clone)]
pub struct Dice(Pcg32);

impl Dice {
    /// `keys` identify the roll, for example by the turn and the monster.
    pub fn new(seed: u64, purpose: Purpose, keys: &[u32]) -> Self {
        let state = keys.iter().fold(mix(seed), |state, &key| mix(state ^ u64::from(key)));
        Self(Pcg32::new(state, purpose as u64))
    }

    /// Returns a number below `bound`. It is scaled by hand, since `rand` may change its own method between
    /// versions.
    pub fn below(&mut self, bound: u32) -> u32 {
        ((u64::from(self.0.next_u32()) * u64::from(bound)) >> 32) as u32
    }

    /// From `low` to `high`, both included.
    pub fn between(&mut self, low: i32, high: i32) -> i32 {
        low + self.below((high - low + 1).max(1) as u32) as i32
    }

    pub fn chance(&mut self, percent: u32) -> bool {
        self.below(100) < percent
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> Option<T> {
        choices.get(self.below(choices.len() as u32) as usize).copied()
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }
}

/// SplitMix64's finaliser: each bit of the input reaches every bit of the output.
pub fn mix(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ (value >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ (value >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ (value >> 31)
}

/// Seeds are stored as text, since many readers of JSON round a number past 2⁵³.
pub mod seed_as_text {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(seed: &u64, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(seed)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
    }
}
