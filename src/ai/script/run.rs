//! The state of the running script: its step count and its side effects.
//!
//! The functions that a script calls are registered once, so they find this state in a thread-local.

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use arrayvec::ArrayString;
use get_size2::GetSize;

use super::version::SHORT_TEXT;
use crate::grid::Pos;

/// A tile that a script has marked, for the map to show.
#[derive(Clone, Copy, Debug)]
pub struct ScriptMark {
    pub at: Pos,
    pub label: ArrayString<SHORT_TEXT>,
}

/// What a run did besides choosing an action. No later turn depends on it, so it is neither saved nor compared.
#[derive(Clone, Debug, Default)]
pub struct Asides {
    /// The offset in the level's text of the call that ended the run, such as `go` or `pass`.
    pub ended_at: Option<usize>,
    pub marks: Option<Arc<[ScriptMark]>>,
    pub speech: Option<Arc<str>>,
    /// The place to which it called the others.
    pub shout: Option<Pos>,
}

impl PartialEq for Asides {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Asides {}

impl GetSize for Asides {
    fn get_heap_size_with_tracker<T: get_size2::GetSizeTracker>(&self, tracker: T) -> (usize, T) {
        (self.marks.as_deref().map_or(0, size_of_val), tracker)
    }
}

#[derive(Default)]
pub struct Run {
    /// The monster's storey, on which `place(x, y)` lies.
    pub storey: i32,
    /// How many entries have been put into tables.
    pub table_insertions: usize,
    pub marks: Vec<ScriptMark>,
    pub speech: Option<Arc<str>>,
    pub shout: Option<Pos>,
}

#[derive(Clone, Copy, Default)]
struct Steps {
    /// The steps that Rhai has counted.
    counted: u64,
    /// The steps added for work that Rhai does not count, such as copying a list.
    charged: u64,
    most: u64,
}

thread_local! {
    static STEPS: Cell<Steps> = Cell::default();
    static RUN: RefCell<Run> = RefCell::default();
}

pub fn begin(storey: i32, most_steps: u32) {
    STEPS.set(Steps { most: most_steps.into(), ..Steps::default() });
    RUN.set(Run { storey, ..Run::default() });
}

/// Returns what the run did, and the steps that it took.
pub fn finish() -> (Run, u64) {
    (RUN.take(), STEPS.get().counted + STEPS.get().charged)
}

pub fn with<T>(change: impl FnOnce(&mut Run) -> T) -> T {
    RUN.with_borrow_mut(change)
}

pub fn charge(steps: usize) {
    STEPS.set(Steps { charged: STEPS.get().charged + steps as u64, ..STEPS.get() });
}

/// Takes note of Rhai's count, and returns whether the run is over its limit.
pub fn is_out_of_steps(counted: u64) -> bool {
    let steps = Steps { counted, ..STEPS.get() };
    STEPS.set(steps);
    steps.counted + steps.charged > steps.most
}
