//! One generated job of each tier, which the tests share because proving one takes a while.

use std::sync::OnceLock;

use crate::generate::{Heist, Terms, Tier};

pub fn job_of_tier(tier: u8) -> &'static Heist {
    static JOBS: [OnceLock<Heist>; 6] = [const { OnceLock::new() }; 6];
    let make = || Heist::new(Terms::of_one_job(9, Tier::try_from(tier).unwrap(), None));
    JOBS[usize::from(tier) - 1].get_or_init(make)
}
