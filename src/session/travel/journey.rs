//! The kinds of journey that the player can ask for.

use crate::grid::{Dir, Pos};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Journey {
    /// Straight on, and round the bends of a corridor.
    Run(Dir),
    /// It also fetches any loot that is safe to reach, but never a relic.
    Explore,
    To(Pos),
    ToWayUp,
    ToWayDown,
    /// To the exit, or to the stairs that lead towards its storey.
    ToExit,
    ToItem,
    ToRelic,
    /// Nowhere: it waits until the watch has passed.
    Bide,
}
