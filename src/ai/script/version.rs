//! The versions of how scripts run, and their limits.

use serde::{Deserialize, Serialize};

pub const MAX_VARIABLES: usize = 64;
pub const MAX_FUNCTIONS: usize = 32;
pub const MAX_CALL_DEPTH: usize = 8;
pub const LONGEST_TEXT: usize = 400;
/// The most values in a list, counting those in nested lists.
pub const MAX_LIST_LENGTH: usize = 1_000;
pub const MAX_LIST_DEPTH: u32 = 4;
/// The entries that one run may put into its tables, all together.
pub const MAX_TABLE_ENTRIES: usize = 4_000;
/// A label, or a note's name or text, has at most this many bytes.
pub const SHORT_TEXT: usize = 20;
/// A place may lie off the map, as a target or an offset does, but not farther than this.
pub const FARTHEST: i32 = 100_000;
/// The steps that all of a level's scripts share in a turn.
const STEPS_IN_A_TURN: u32 = 3_000_000;
/// The most steps in one run, so that work which is waiting for a script can be cancelled promptly.
const MAX_STEPS: u32 = 1_000_000;
/// The steps guaranteed to each run, however many the earlier runs in the turn took.
pub const MIN_STEPS: u32 = 7_500;

/// The steps left in a turn once `MIN_STEPS` is reserved for each of `runs` runs. The first runs to need them get them.
pub fn spare_steps(runs: usize) -> u32 {
    STEPS_IN_A_TURN.saturating_sub(MIN_STEPS * runs as u32)
}

/// The Rhai keywords and symbols that a script may not use.
pub const BANNED: [&str; 11] =
    ["eval", "print", "debug", "Fn", "call", "curry", "#{", "throw", "try", "import", "export"];

/// How a level's scripts run, whatever its edition of the rules.
///
/// A new game takes the newest version. A save records its version, so that it replays with the same results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ScriptVersion {
    /// The version of every save of format 1 or 2. Values of unlike types are merely unequal, a long `step` is cut
    /// to one tile, a text and a number cannot be added, `dice` and `notes` are copied when they are passed on,
    /// and there are no lists.
    First,
    #[default]
    Second,
}

impl ScriptVersion {
    /// The version of a save that records none.
    pub fn unrecorded() -> Self {
        Self::First
    }

    /// The most steps that one run may take, when the turn has `spare` steps to spare.
    pub(super) fn steps_of_a_run(self, spare: u32) -> u32 {
        match self {
            Self::First => 5_000,
            Self::Second => MIN_STEPS.saturating_add(spare).min(MAX_STEPS),
        }
    }

    /// Rhai's limits on expression depth, outside functions and inside them. With calls 8 deep, a release build must
    /// still fit in the 1 MiB stack that Windows gives its main thread.
    pub(super) const fn depths(self) -> (usize, usize) {
        match self {
            Self::First => (48, 32),
            Self::Second => (80, 48),
        }
    }
}
