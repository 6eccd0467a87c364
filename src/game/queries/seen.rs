//! What anyone who sees a monster can tell of it.

use crate::ai::{Chore, Kind, MonsterId, Overrides, Routine};
use crate::grid::{Dir, Pos};
use crate::world::Item;

/// Footsteps carry this far, through walls too.
pub const EARSHOT: u32 = 5;

/// A monster's state of mind, as far as an onlooker can tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
#[non_exhaustive]
pub enum Mood {
    /// It sleeps.
    Asleep,
    /// Nothing has disturbed it.
    Calm,
    /// It is calm, but one of its habits has drawn it from its duty.
    Curious,
    /// It has noticed the player, and has done nothing about it yet.
    Noticed,
    /// It knows where the player is, and goes for them.
    Chasing,
    /// It has lost the player, and is still alert.
    Lost,
    /// It runs from the player.
    Fleeing,
}

/// A monster in the player's sight.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct SeenMonster<'a> {
    /// The monster's id.
    pub id: MonsterId,
    /// Where it stands.
    pub pos: Pos,
    /// The way it faces.
    pub facing: Dir,
    /// The monster's visible state of mind.
    pub mood: Mood,
    pub(crate) kind: &'a Kind,
    pub(crate) carries: Option<Item>,
    /// The chore that blinds the monster.
    pub(crate) chore: Option<Chore>,
    /// The tile on which its announced blow will land.
    pub(crate) blow: Option<Pos>,
    pub(in crate::game) overrides: &'a Overrides,
}

impl SeenMonster<'_> {
    /// Returns the monster's name.
    pub fn name(&self) -> &str {
        &self.kind.name
    }

    /// Its routines as they now are, without those that a whisper has struck out.
    pub(crate) fn routines(&self) -> impl Iterator<Item = Routine> {
        self.overrides.routines(self.kind)
    }

    /// Whether the monster can still attack, call other monsters, or sound the alarm.
    #[doc(hidden)]
    pub fn is_dangerous(&self) -> bool {
        self.kind.calls > 0 || self.routines().any(|it| it.strikes() || it == Routine::SoundAlarm)
    }
}
