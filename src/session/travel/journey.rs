//! The kinds of journey that the player can ask for.

use crate::grid::{Dir, Pos};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Journey {
    /// Go straight on, and round the bends of a corridor.
    Run(Dir),
    /// Uncover the storey, and fetch any loot that is safe to reach, but never a relic.
    Explore,
    To(Pos),
    ToWayUp,
    ToWayDown,
    /// Go to the exit, or to the stairs that lead towards its storey.
    ToExit,
    ToItem,
    ToRelic,
    /// Wait in place until the watch has passed.
    Bide,
    /// Wait in place until something changes in a mind that the player has read.
    Watch,
}

impl Journey {
    pub fn is_a_wait(self) -> bool {
        matches!(self, Self::Bide | Self::Watch)
    }
}
