//! The player's tricks, and the counters that monsters learn to them during a career. Each trick has a ladder of
//! counters, which are learnt one rung at a time.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumCount, VariantArray};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[derive(Display, EnumCount, VariantArray)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Trick {
    Corners,
    Dark,
    Hiding,
    Felling,
    Lures,
    Walls,
    Timing,
}

impl Trick {
    /// Returns the end of the sentence "Word has gone round that you …".
    pub fn habit(self) -> &'static str {
        match self {
            Self::Corners => "lose your pursuers at corners",
            Self::Dark => "keep to the dark",
            Self::Hiding => "hide while they go by",
            Self::Felling => "fell whoever is in your way",
            Self::Lures => "draw them off with stones and decoys",
            Self::Walls => "leave hunters stuck on walls",
            Self::Timing => "slip by when their backs are turned",
        }
    }

    /// Describes each counter to this trick, in the order in which they are learnt.
    pub fn answers(self) -> &'static [&'static str] {
        match self {
            Self::Corners => {
                &["Guards now note your heading.", "Guards who lose you now share out a search."]
            }
            Self::Dark => {
                &["Every room now has its lamp, and a porter to keep it lit.", "Rounds now carry lanterns."]
            }
            Self::Hiding => {
                &["Every storey now has a hound.", "Guards who lose you now search, and open hiding places."]
            }
            Self::Felling => &["Rounds now go in pairs.", "Guards now wear armour."],
            Self::Lures => &["No noise now draws anyone from a post, or from the prize."],
            Self::Walls => &["Hunters now slide along walls.", "Hunters now steer by control points."],
            Self::Timing => &["Rounds now see to both sides, and look about them at each waypoint."],
        }
    }
}

/// How many rungs of each ladder the monsters have climbed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Learnt(BTreeMap<Trick, usize>);

impl Learnt {
    pub fn rung(&self, trick: Trick) -> usize {
        self.0.get(&trick).map_or(0, |&rung| rung.min(trick.answers().len()))
    }

    pub fn can_climb(&self, trick: Trick) -> bool {
        self.rung(trick) < trick.answers().len()
    }

    pub fn climb(&mut self, trick: Trick) {
        self.0.insert(trick, self.rung(trick) + 1);
    }

    pub fn answers(&self) -> impl Iterator<Item = &'static str> {
        self.0.keys().flat_map(|&trick| &trick.answers()[..self.rung(trick)]).copied()
    }
}
