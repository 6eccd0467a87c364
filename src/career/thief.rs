//! The four characters that a career can start with, each with its own habits, knack and kit.

use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use crate::ai::Routine;
use crate::level::Knack;
use crate::world::Item::{self, Decoy, Healing, Smoke, Stone, Whisper};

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
            Self::Watcher => "Read a mind at a glance, and then rewrite it. The best to begin with.",
            Self::Conjuror => "Put out the lights, and give them something else to chase.",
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

    pub fn habits(self) -> [Routine; 2] {
        match self {
            Self::Watcher => [Routine::Covet, Routine::Gossip],
            Self::Conjuror => [Routine::Doze, Routine::Relight],
            Self::Acrobat => [Routine::Investigate, Routine::Track],
            Self::Cutpurse => [Routine::Latch, Routine::Tail],
        }
    }

    pub fn kit(self) -> &'static [Item] {
        match self {
            Self::Watcher => &[Stone, Whisper],
            Self::Conjuror => &[Decoy, Decoy],
            Self::Acrobat => &[Smoke, Healing],
            Self::Cutpurse => &[Stone, Stone],
        }
    }
}
