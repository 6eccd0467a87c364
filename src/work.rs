//! Counts work, so that looking ahead can be bounded without a clock.
//!
//! One unit is about what a search spends on one tile. Searches, sight and scripts add their work to a thread-local
//! tally. Caches make the tally differ between runs, so no rule of the game may read it.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering};

/// The units of work counted for each monster in a turn, apart from its searches, its sight and its scripts.
pub const MONSTER_TURN: usize = 50;

thread_local! {
    static DONE: Cell<u64> = const { Cell::new(0) };
}

#[inline]
pub fn add(units: usize) {
    DONE.set(DONE.get() + units as u64);
}

/// How much work this thread has done so far.
pub fn done() -> u64 {
    DONE.get()
}

/// An amount of work that may be done from now on, by the thread that made the budget.
#[derive(Clone, Copy)]
pub struct Budget<'a> {
    end: u64,
    cancelled: Option<&'a AtomicBool>,
}

impl<'a> Budget<'a> {
    pub fn new(units: u64) -> Self {
        Self { end: done() + units, cancelled: None }
    }

    /// The same budget, which also counts as spent once another thread sets this flag.
    pub fn unless(self, cancelled: &'a AtomicBool) -> Self {
        Self { cancelled: Some(cancelled), ..self }
    }

    pub fn without_flag(self) -> Budget<'static> {
        Budget { end: self.end, cancelled: None }
    }

    pub fn is_spent(self) -> bool {
        done() > self.end || self.cancelled.is_some_and(|flag| flag.load(Ordering::Relaxed))
    }
}
