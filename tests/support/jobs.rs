//! Generated jobs, which the tests share because proving one takes a while.

use std::sync::atomic::AtomicBool;
use std::sync::{Mutex, OnceLock};

use lastknown::internals::generate::{Heist, Terms, Tier};

pub fn job_of_tier(tier: u8) -> &'static Heist {
    static JOBS: [OnceLock<Heist>; 6] = [const { OnceLock::new() }; 6];
    let make = || Heist::new(Terms::of_one_job(9, Tier::try_from(tier).unwrap(), None));
    JOBS[usize::from(tier) - 1].get_or_init(make)
}

/// A host's `make_job` that generates the job of each set of terms only once.
pub fn make_job_once(terms: Terms, called_off: &AtomicBool) -> Option<Heist> {
    static MADE: Mutex<Vec<(Terms, Heist)>> = Mutex::new(Vec::new());
    if let Some((_, job)) = MADE.lock().unwrap().iter().find(|made| made.0 == terms) {
        return Some(job.clone());
    }
    let job = Heist::generate(terms.clone(), called_off, |work| work())?;
    MADE.lock().unwrap().push((terms, job.clone()));
    Some(job)
}
