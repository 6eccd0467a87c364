//! What a tool is aimed at.

use crate::ai::Routine;
use crate::grid::Pos;

/// What a tool is used on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Targeting {
    Oneself,
    Tile {
        reach: u32,
    },
    Monster {
        reach: u32,
    },
    /// One routine of a monster beside the player.
    Routine,
}

impl Targeting {
    pub fn reach(self) -> u32 {
        match self {
            Self::Oneself => 0,
            Self::Routine => 1,
            Self::Tile { reach } | Self::Monster { reach } => reach,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    /// The player's own tile, for a tool that is not aimed.
    pub at: Pos,
    pub routine: Option<Routine>,
}

impl Target {
    pub fn tile(at: Pos) -> Self {
        Self { at, routine: None }
    }
}
