//! The inputs from which a job is generated. The same terms give the same job on any machine.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::catalogue::Place;
use super::ladder::{Learnt, Trick};
use crate::dice::{Dice, Purpose};
use crate::level::Knack;

/// A job's difficulty, from 1 to 6.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "u8", try_from = "u8")]
pub struct Tier(u8);

impl Tier {
    #[cfg(test)]
    pub const FIRST: Self = Self(1);
    /// The default tier of a job outside a career.
    pub const USUAL: Self = Self(3);
    pub const LAST: Self = Self(6);

    pub fn number(self) -> u8 {
        self.0
    }

    /// Returns the points that each storey may spend on extra monsters, from the top storey down.
    pub(super) fn budgets(self) -> &'static [u32] {
        [&[2][..], &[4], &[8], &[13], &[9, 4], &[7, 4, 4]][usize::from(self.0) - 1]
    }

    pub fn storeys(self) -> usize {
        self.budgets().len()
    }
}

impl From<Tier> for u8 {
    fn from(tier: Tier) -> Self {
        tier.0
    }
}

impl TryFrom<u8> for Tier {
    type Error = &'static str;

    fn try_from(number: u8) -> Result<Self, Self::Error> {
        (1..=Self::LAST.0).contains(&number).then_some(Self(number)).ok_or("a tier is from 1 to 6")
    }
}

/// What happens when the player takes the prize.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SecondAct {
    NewRounds,
    /// The entrance is no exit, so the player must leave by a second door.
    Barred,
    Terminator,
    Kennels,
    Wraith,
}

impl SecondAct {
    /// Returns the second acts that a tier allows. Early tiers have only the milder ones, and the last always
    /// wakes a hunter.
    pub fn all_for(tier: Tier) -> &'static [Self] {
        match tier {
            Tier::LAST => &[Self::Terminator, Self::Kennels, Self::Wraith],
            _ => &Self::VARIANTS[..(1 + usize::from(tier.0)).min(Self::VARIANTS.len())],
        }
    }

    /// Returns the kind of monster that this second act wakes.
    pub(super) fn wakes(self) -> Option<&'static str> {
        match self {
            Self::NewRounds | Self::Barred => None,
            Self::Terminator => Some("terminator"),
            Self::Kennels => Some("hound"),
            Self::Wraith => Some("wraith"),
        }
    }

    pub fn says(self) -> &'static str {
        match self {
            Self::NewRounds => "the rounds change",
            Self::Barred => "the gate is barred: use the postern",
            Self::Terminator => "a terminator wakes",
            Self::Kennels => "the kennels open on your trail",
            Self::Wraith => "a wraith rises by the prize",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms {
    #[serde(with = "crate::dice::seed_as_text")]
    pub seed: u64,
    pub tier: Tier,
    pub place: Place,
    pub act: SecondAct,
    /// The counters to the player's tricks that the monsters have learnt.
    pub learnt: Learnt,
    /// The knack that a win earns. A job that has one gets more monsters.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub teaches: Option<Knack>,
    /// The titles of the career's earlier jobs in this kind of place, which this job avoids.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub robbed: Vec<String>,
}

impl Terms {
    /// Returns the terms of a job outside a career. Its monsters have learnt as much as a career's would have by
    /// that tier.
    pub fn of_one_job(seed: u64, tier: Tier, place: Option<Place>) -> Self {
        let mut dice = Dice::new(seed, Purpose::Terms, &[tier.0.into()]);
        let drawn = dice.pick(Place::VARIANTS).unwrap_or(Place::Manor);
        let act = dice.pick(SecondAct::all_for(tier)).unwrap_or(SecondAct::NewRounds);
        let mut learnt = Learnt::default();
        for _ in 1..tier.0 {
            let open: Vec<Trick> =
                Trick::VARIANTS.iter().copied().filter(|&it| learnt.can_climb(it)).collect();
            dice.pick(&open).into_iter().for_each(|trick| learnt.climb(trick));
        }
        Self { seed, tier, place: place.unwrap_or(drawn), act, learnt, teaches: None, robbed: Vec::new() }
    }
}
