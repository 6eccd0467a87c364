//! The routines by name, and what the rules make of each.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumCount, VariantArray};

/// Where a monster wants to go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[derive(Display, EnumCount, strum::IntoStaticStr, VariantArray)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Routine {
    /// Goes for the player, whom its radar finds through anything.
    Hunt,
    /// Goes for, or shoots at, the player whom it sees.
    Chase,
    /// Runs to where it last saw the player.
    Pursue,
    /// Runs blindly at the spot where it saw the player.
    Charge,
    /// Runs from the player.
    Flee,
    /// Follows the player's trail.
    Track,
    /// Looks wherever the player could have gone.
    Search,
    /// Walks to a noise or a call.
    Investigate,
    /// Walks back to its patrol or post.
    Return,
    /// Walks its waypoints.
    Patrol,
    /// Strolls.
    Wander,
    /// Stands.
    Idle,
    /// Lights a lamp that is out.
    Relight,
    /// Wakes a fallen monster.
    Rouse,
    /// Runs to a bell, to tell the whole storey.
    SoundAlarm,
    /// Aims ahead of a player whom another is chasing.
    CutOff,
    /// The first of the level's own scripts in this monster's list.
    Script1,
    /// The second.
    Script2,
    /// The third.
    Script3,
    /// The fourth.
    Script4,
    /// The fifth.
    Script5,
    /// The sixth.
    Script6,
}

/// A pattern for the variants that stand for scripts. None has a field, since programs cast a routine to a number.
macro_rules! any_script {
    () => {
        Routine::Script1
            | Routine::Script2
            | Routine::Script3
            | Routine::Script4
            | Routine::Script5
            | Routine::Script6
    };
}
pub(crate) use any_script;

impl Routine {
    pub(crate) fn built_in() -> impl Iterator<Item = Self> {
        Self::VARIANTS.iter().copied().filter(|routine| !routine.is_script())
    }

    pub(crate) fn scripts() -> impl Iterator<Item = Self> {
        Self::VARIANTS.iter().copied().filter(|routine| routine.is_script())
    }

    pub(crate) fn is_script(self) -> bool {
        matches!(self, any_script!())
    }

    /// A script's own name is had from `Kind::name_of`.
    pub(crate) fn name(self) -> &'static str {
        self.into()
    }

    pub(crate) fn uses_own_steering(self) -> bool {
        matches!(
            self,
            Self::Hunt
                | Self::Chase
                | Self::Pursue
                | Self::Charge
                | Self::Flee
                | Self::Patrol
                | Self::CutOff
                | any_script!()
        )
    }

    pub(crate) fn begins_with_noticing(self) -> bool {
        matches!(
            self,
            Self::Chase | Self::Charge | Self::Flee | Self::SoundAlarm | Self::CutOff | any_script!()
        )
    }

    /// Whether walking into the player is a blow, and not a bump.
    pub(crate) fn strikes(self) -> bool {
        matches!(
            self,
            Self::Hunt
                | Self::Chase
                | Self::Pursue
                | Self::Charge
                | Self::Track
                | Self::CutOff
                | any_script!()
        )
    }

    /// Whether a step that ends beside the player is followed at once by a blow.
    pub(crate) fn lunges(self) -> bool {
        matches!(self, Self::Hunt | Self::Chase)
    }

    /// Whether it is what the monster does when nothing has disturbed it.
    pub(crate) fn is_duty(self) -> bool {
        matches!(self, Self::Return | Self::Patrol | Self::Wander | Self::Idle)
    }
}
