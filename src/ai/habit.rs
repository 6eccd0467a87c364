//! What a mind keeps for its habits: their triggers, the chore in hand, and suspicion.

use get_size2::GetSize;
use serde::{Deserialize, Serialize};

use super::Routine;
use crate::grid::Pos;

/// Something that sets a habit off. `game` finds where each one is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, GetSize)]
#[derive(strum::EnumCount)]
#[serde(rename_all = "snake_case")]
pub enum Trigger {
    DeadLamp,
    /// A monster that has been felled, or that dozes.
    Fallen,
    Coin,
    OpenDoor,
    /// A calm colleague who is free to talk.
    Listener,
    /// A colleague to follow.
    Leader,
    /// The monster's own tile, when it is dark.
    Dark,
    EmptyPost,
    /// A knock or a stone. It is heard and not seen, so it counts only towards suspicion.
    Noise,
}

impl Trigger {
    /// As in "a second dead lamp".
    pub fn noun(self) -> &'static str {
        match self {
            Self::DeadLamp => "dead lamp",
            Self::Fallen => "sleeper",
            Self::Coin => "coin",
            Self::OpenDoor => "open door",
            Self::Listener | Self::Leader => "colleague",
            Self::Dark => "dark place",
            Self::EmptyPost => "empty post",
            Self::Noise => "noise",
        }
    }
}

/// Work that keeps a monster on its tile, and blind, for some turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, GetSize)]
pub struct Chore {
    /// The habit that it is part of. A monster that is only being talked to need not have that habit.
    pub routine: Routine,
    pub at: Pos,
    /// The turns for which it will still be blind.
    pub left: u32,
}

/// The player has set off the same trigger twice, so the monster searches and its habits are suspended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, GetSize)]
pub struct Suspicion {
    pub trigger: Trigger,
    pub at: Pos,
    pub left: u32,
}

/// The state of the one trade that each mind allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, GetSize)]
#[serde(rename_all = "snake_case")]
pub enum Traded {
    /// The player gave it one habit and took another. Only that trade can still be undone.
    Once { given: Routine, taken: Routine },
    /// It has acted on the habit that it was given, and is of a kind that then keeps it.
    Kept { given: Routine, taken: Routine },
    /// The trade was undone, and the mind allows no more trades.
    Back,
}
