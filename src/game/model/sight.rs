//! The result of a monster's look for the player.

use serde::{Deserialize, Serialize};

/// Whether a monster saw the player, or why not. The monster's mind is never told the reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sight {
    Sees,
    /// The monster walked into the player.
    Felt,
    NotYetLooked,
    Asleep,
    Blind,
    BetweenWaypoints,
    TooFar,
    Hidden,
    Invisible,
    OutsideCone,
    InShadow,
    InHiding,
    /// It saw a decoy and not the player.
    Decoy,
    /// It is blind at a chore.
    Busy,
}

impl Sight {
    pub fn is_sighting(self) -> bool {
        matches!(self, Self::Sees | Self::Felt)
    }

    /// Whether the monster sees the player, or a decoy that it takes for the player.
    pub fn has_quarry(self) -> bool {
        matches!(self, Self::Sees | Self::Decoy)
    }
}
