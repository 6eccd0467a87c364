//! Knacks: each changes one rule for the player. The code that applies the rule checks `Level::has`.

use serde::{Deserialize, Serialize};
use strum::{AsRefStr, Display, VariantArray};

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    AsRefStr,
    Display,
    VariantArray,
    Serialize,
    Deserialize
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Knack {
    Glance,
    KeenEars,
    Plans,
    SilentDash,
    Tumbler,
    LightTrail,
    Shade,
    Vanish,
    Tidy,
    Lockpick,
    Pickpocket,
    Cosh,
    LongReach,
    Keyhole,
    Haggler,
}

impl Knack {
    pub fn name(self) -> String {
        self.to_string().replace('_', " ")
    }

    pub fn about(self) -> &'static str {
        match self {
            Self::Glance => "You read a mind in one turn of watching, and not four.",
            Self::KeenEars => "Hearing a monster's footsteps counts as watching it.",
            Self::Plans => "You know the whole plan of a place, and where its loot lies, from the start.",
            Self::SilentDash => "Nobody hears your dash.",
            Self::Tumbler => "You can dash through a window, or over a rail.",
            Self::LightTrail => "Your trail fades in 20 turns, and not 200.",
            Self::Shade => "An alert monster sees no farther into the dark than a calm one.",
            Self::Vanish => "Nobody sees you go into a hiding place, even in a chase.",
            Self::Tidy => "A door shuts behind you by itself, at no cost.",
            Self::Lockpick => "You open locked doors with no key.",
            Self::Pickpocket => "All who have eyes and hands have a purse to steal.",
            Self::Cosh => "Your blows make no noise.",
            Self::LongReach => "You trade from 3 tiles away, and not 2.",
            Self::Keyhole => "You trade through the keyhole of a shut door.",
            Self::Haggler => {
                "You can make any second trade with a mind, even to take back a habit that a keeper has used."
            }
        }
    }
}
