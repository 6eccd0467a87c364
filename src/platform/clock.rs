//! Reads the clock, for a fresh or a daily seed.

use std::time::SystemTime;

use crate::session::Seed;

pub fn pick_seed(seed: Seed) -> u64 {
    seed.number(SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default())
}
