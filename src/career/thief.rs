//! The four characters that a career can start with, each with its own knack and kit.

use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use crate::level::Knack;
use crate::world::Item::{
    self, Bolts, Chalk, Decoy, Healing, Lodestone, Scent, Smoke, Stone, Wedge, Whisper,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Thief {
    Watcher,
    Conjuror,
    Acrobat,
    Cutpurse,
}

impl Thief {
    pub fn about(self) -> &'static str {
        match self {
            Self::Watcher => "Learn their rounds, and then rewrite them. The best to begin with.",
            Self::Conjuror => "Be seen on purpose, and give them something else to chase.",
            Self::Acrobat => "Go where no guard can follow, and fast.",
            Self::Cutpurse => "Get close. Every back that is turned is worth money.",
        }
    }

    pub fn knack(self) -> Knack {
        match self {
            Self::Watcher => Knack::Glance,
            Self::Conjuror => Knack::Vanish,
            Self::Acrobat => Knack::Tumbler,
            Self::Cutpurse => Knack::Pickpocket,
        }
    }

    pub fn kit(self) -> &'static [Item] {
        match self {
            Self::Watcher => &[Stone, Stone, Chalk, Chalk, Whisper],
            Self::Conjuror => &[Stone, Decoy, Decoy, Decoy, Lodestone],
            Self::Acrobat => &[Smoke, Smoke, Smoke, Wedge, Healing],
            Self::Cutpurse => &[Stone, Stone, Wedge, Scent, Bolts],
        }
    }
}
