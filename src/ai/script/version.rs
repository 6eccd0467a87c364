//! The versions of how scripts run, and their limits.

use serde::{Deserialize, Serialize};

pub const MOST_VARIABLES: usize = 64;
pub const MOST_FUNCTIONS: usize = 32;
pub const MOST_CALLS_DEEP: usize = 8;
pub const LONGEST_TEXT: usize = 400;

/// Rhai's own words that a script may not use.
pub const BANNED: [&str; 11] =
    ["eval", "print", "debug", "Fn", "call", "curry", "#{", "throw", "try", "import", "export"];

/// How a level's scripts run, whatever its edition of the rules.
///
/// A new game takes the newest version. A save records its version, so that it replays with the same results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ScriptVersion {
    /// The version of every save of format 1 or 2. Values of unlike types are merely unequal, a long `step` is cut
    /// to one tile, a text and a number cannot be added, and `dice` and `notes` are copied when they are passed on.
    First,
    #[default]
    Second,
}

/// The limits that differ between the versions.
pub struct Limits {
    pub steps: u32,
    /// Rhai's measure of nesting, outside functions and inside them. With calls 8 deep, a release build must still fit
    /// in the 1 MiB that Windows gives its main thread.
    pub depths: (usize, usize),
}

impl ScriptVersion {
    /// The version of a save that records none.
    pub fn unrecorded() -> Self {
        Self::First
    }

    pub(super) const fn limits(self) -> Limits {
        match self {
            Self::First => Limits { steps: 5_000, depths: (48, 32) },
            // Here each operator is a step of its own, so a script takes up to half as many again.
            Self::Second => Limits { steps: 7_500, depths: (80, 48) },
        }
    }
}
