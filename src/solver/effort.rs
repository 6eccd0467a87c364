//! The limits on one run of the solver.

use std::sync::atomic::{AtomicBool, Ordering};

const DEFAULT_MEMORY: usize = 384 << 20;

#[derive(Clone, Copy)]
pub struct Effort<'a> {
    /// The most states to try.
    pub budget: u64,
    /// The most bytes that the stored states may take.
    pub memory: usize,
    /// Whether to look for a shorter win after finding one.
    pub improves: bool,
    /// Whether the player must win without being seen again.
    pub unseen: bool,
    /// Set when nobody is waiting for the answer any more.
    pub cancelled: Option<&'a AtomicBool>,
}

impl Effort<'_> {
    pub fn best_within(budget: u64) -> Self {
        Self { budget, memory: DEFAULT_MEMORY, improves: true, unseen: false, cancelled: None }
    }

    pub fn first_within(budget: u64) -> Self {
        Self { improves: false, ..Self::best_within(budget) }
    }

    pub(super) fn is_cancelled(self) -> bool {
        self.cancelled.is_some_and(|flag| flag.load(Ordering::Relaxed))
    }
}
