//! The inputs from which a job is generated. The same terms give the same job on any machine.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::catalogue::Place;
use crate::ai::Routine;
use crate::dice::{Dice, Purpose};
use crate::level::Knack;

/// The turns between steps of pressure, before the cuts for teaching a knack and for jobs that were given up.
const USUAL_GRACE: u32 = 30;

/// A job's difficulty, from 1 to 6.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "u8", try_from = "u8")]
pub struct Tier(u8);

impl Tier {
    pub const FIRST: Self = Self(1);
    /// The default tier of a job outside a career.
    pub const USUAL: Self = Self(3);
    pub const LAST: Self = Self(6);

    pub fn number(self) -> u8 {
        self.0
    }

    /// The number of obstacles that the thief must pass to reach the relic. One more is on the way out.
    pub fn obstacles(self) -> usize {
        [1, 2, 2, 3, 3, 3][usize::from(self.0) - 1]
    }

    /// The time before the wraith wakes, as a percentage of the turns in the job's shorter proved win.
    fn time_allowed(self) -> u32 {
        [380, 270, 200, 165, 140, 105][usize::from(self.0) - 1]
    }

    /// Whether each obstacle that cannot be avoided has at least two keepers, whose habits act on each other.
    pub fn has_keepers_in_pairs(self) -> bool {
        self.0 >= 4
    }

    /// Whether the first step of pressure sets a servant on the thief's trail.
    pub fn has_a_tracker(self) -> bool {
        self.0 >= 3
    }

    /// Whether a keeper may be given a random habit to refuse, besides those in `Terms::refused`.
    pub fn has_refusals(self) -> bool {
        self.0 >= 3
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

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms {
    #[serde(with = "crate::dice::seed_as_text")]
    pub seed: u64,
    pub tier: Tier,
    pub place: Place,
    /// The habits that the thief brings.
    #[serde(default)]
    pub habits: Vec<Routine>,
    /// The habits that the watch has been warned against, and does not take in a trade.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub refused: Vec<Routine>,
    /// The knack that a win earns. Pressure comes sooner in a job that has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub teaches: Option<Knack>,
    /// For a career's last job, how many earlier ones were given up. Each makes pressure come sooner.
    #[serde(default)]
    pub given_up: u32,
    /// The titles of the career's earlier jobs in this kind of place, which this job avoids.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub robbed: Vec<String>,
    /// The obstacles of the career's earlier jobs, which this job uses less often.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub met: Vec<String>,
}

impl Terms {
    /// Returns the terms of a job outside a career. The seed picks the thief's two habits.
    pub fn of_one_job(seed: u64, tier: Tier, place: Option<Place>) -> Self {
        let mut dice = Dice::new(seed, Purpose::Terms, &[tier.0.into()]);
        let drawn = dice.pick(Place::VARIANTS).unwrap_or(Place::Manor);
        let mut habits: Vec<Routine> = Routine::habits().collect();
        dice.shuffle(&mut habits);
        habits.truncate(2);
        Self {
            seed,
            tier,
            place: place.unwrap_or(drawn),
            habits,
            refused: Vec::new(),
            teaches: None,
            given_up: 0,
            robbed: Vec::new(),
            met: Vec::new(),
        }
    }

    /// The turns from one step of pressure to the next.
    pub fn pressure_interval(&self) -> u32 {
        USUAL_GRACE - 3 * self.given_up.min(5) - if self.teaches.is_some() { 6 } else { 0 }
    }

    /// The turn on which a servant starts to track the thief, if one does. With a later start it would seldom catch up.
    pub(super) fn head_start(&self) -> Option<u32> {
        self.tier.has_a_tracker().then(|| self.pressure_interval() / 2)
    }

    /// The turn on which the wraith wakes, given the lengths of the two proved wins. It comes after both, and is a
    /// multiple of 5. The time allowed shrinks in proportion to `pressure_interval`.
    pub(super) fn deadline(&self, [one, other]: [u32; 2]) -> u32 {
        const SPARE_TURNS: u32 = 5;
        let allowed =
            one.min(other) * self.tier.time_allowed() * self.pressure_interval() / (100 * USUAL_GRACE);
        allowed.max(one.max(other) + SPARE_TURNS).next_multiple_of(5)
    }
}
