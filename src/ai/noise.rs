//! The noises that a monster can hear.

use serde::{Deserialize, Serialize};

use super::MonsterId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Noise {
    Dash,
    Fight,
    Stone,
    Call(MonsterId),
    /// An alarm bell, with the monster that rang it.
    Bell(MonsterId),
    Knock,
}

impl Noise {
    /// The `_CARRIES` constants give each noise's range in steps. A call's range is the caller's `Kind::calls`.
    pub const DASH_CARRIES: u32 = 6;
    pub const STONE_CARRIES: u32 = 6;
    /// How far a script's `shout` carries.
    pub const SHOUT_CARRIES: u32 = 12;
    pub const KNOCK_CARRIES: u32 = 6;
    pub const FIGHT_CARRIES: u32 = 8;
    /// The range that a noise loses at a shut door, on top of the one step for the door's tile.
    pub const MUFFLE: u32 = 4;

    pub fn caller(self) -> Option<MonsterId> {
        match self {
            Self::Call(id) | Self::Bell(id) => Some(id),
            Self::Dash | Self::Fight | Self::Stone | Self::Knock => None,
        }
    }
}
