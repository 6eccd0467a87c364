//! What happened in a turn, as data. `words` turns it into sentences.

use crate::ai::{MonsterId, Noise, Reason, Routine, Trigger};
use crate::game::Lock;
use crate::grid::Pos;
use crate::world::{Item, PropKind};

/// The events of one turn.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TurnReport {
    #[doc(hidden)]
    pub events: Box<[Event]>,
}

impl TurnReport {
    /// Whether a monster that did not see the player in the previous turn saw or walked into them in this one.
    pub fn has_new_sighting(&self) -> bool {
        self.events
            .iter()
            .any(|event| matches!(event.what, Happening::Sighted { .. } | Happening::RanInto { .. }))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Event {
    pub what: Happening,
    /// Whether the player saw, heard or felt it.
    pub witnessed: bool,
    /// Whether the player can tell which monster the event is about. They can if the monster is in sight at the end of
    /// the turn, or if it was in sight both before the turn and as it acted.
    pub is_monster_seen: bool,
    /// Where the player stood.
    pub player: Pos,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Happening {
    PickedUp(Item),
    Reappeared,
    Used {
        item: Item,
        at: Pos,
    },
    Dashed,
    Shut,
    Unlocked,
    Doused,
    Hid {
        witness: Option<MonsterId>,
    },
    Stole {
        id: MonsterId,
        item: Item,
    },
    /// The player has watched the monster for long enough to read its mind.
    Read {
        id: MonsterId,
    },
    Chalked {
        id: MonsterId,
    },
    Whispered {
        id: MonsterId,
        routine: Routine,
    },
    WoreOut(PropKind),
    Knocked,
    Traded {
        id: MonsterId,
        given: Routine,
        taken: Routine,
    },
    /// The monster has begun a chore, or been drawn into one, and is blind.
    BeganChore {
        id: MonsterId,
        routine: Routine,
    },
    Latched {
        id: MonsterId,
    },
    /// The player has set off this trigger a second time, so the monster searches.
    Suspected {
        id: MonsterId,
        trigger: Trigger,
    },
    /// It has announced a blow.
    WoundUp {
        id: MonsterId,
    },
    /// Its blow has landed on a tile that the player had left.
    Missed {
        id: MonsterId,
    },
    /// The player has broken sight, and can dash again.
    CaughtBreath,
    /// It has taken a decoy for the player.
    Fooled {
        id: MonsterId,
    },
    BrokeDecoy {
        id: MonsterId,
    },
    ShotDecoy {
        id: MonsterId,
    },
    Relit {
        id: MonsterId,
    },
    Rang {
        id: MonsterId,
    },
    Roused {
        id: MonsterId,
        other: MonsterId,
    },
    GotUp {
        id: MonsterId,
    },
    TookStairs {
        to: Pos,
    },
    ExitShut(Lock),
    /// The player's blow or bolt.
    Struck {
        id: MonsterId,
        blow: Blow,
    },
    Dropped {
        id: MonsterId,
        item: Item,
    },
    Sighted {
        id: MonsterId,
        at: Pos,
    },
    /// It walked into the player, which counts as a sighting.
    RanInto {
        id: MonsterId,
        at: Pos,
    },
    Called {
        id: MonsterId,
    },
    Heard {
        id: MonsterId,
        noise: Noise,
        at: Pos,
    },
    Woke {
        id: MonsterId,
    },
    Changed {
        id: MonsterId,
        from: Routine,
        to: Routine,
        reason: Reason,
        is_fooled: bool,
        /// Where it stood as it decided.
        at: Pos,
    },
    Opened {
        id: MonsterId,
    },
    Took {
        id: MonsterId,
        item: Item,
    },
    /// A monster's blow or shot. `damage` is `None` if armour took it.
    Hit {
        id: MonsterId,
        shot: bool,
        damage: Option<u32>,
    },
    ArmourBroke,
    /// The level's clock has reached the entry with this index.
    Chimed {
        index: usize,
    },
    /// The step of pressure with this index has been taken.
    Pressed {
        index: usize,
    },
    Won,
    Died {
        id: MonsterId,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blow {
    Felled,
    Hurt,
    Absorbed,
    Shrugged,
}

impl Happening {
    /// The monster that this event's message would name.
    pub fn named_monster(self) -> Option<MonsterId> {
        if let Self::Hid { witness } = self { witness } else { self.monster() }
    }

    /// The monster that this event is about.
    pub fn monster(self) -> Option<MonsterId> {
        match self {
            Self::Struck { id, .. }
            | Self::Dropped { id, .. }
            | Self::Sighted { id, .. }
            | Self::RanInto { id, .. }
            | Self::Called { id }
            | Self::Stole { id, .. }
            | Self::Chalked { id }
            | Self::Whispered { id, .. }
            | Self::Fooled { id }
            | Self::BrokeDecoy { id }
            | Self::ShotDecoy { id }
            | Self::Relit { id }
            | Self::Traded { id, .. }
            | Self::BeganChore { id, .. }
            | Self::Latched { id }
            | Self::Suspected { id, .. }
            | Self::WoundUp { id }
            | Self::Missed { id }
            | Self::Rang { id }
            | Self::Roused { id, .. }
            | Self::GotUp { id }
            | Self::Heard { id, .. }
            | Self::Woke { id }
            | Self::Changed { id, .. }
            | Self::Opened { id }
            | Self::Took { id, .. }
            | Self::Hit { id, .. }
            | Self::Died { id } => Some(id),
            _ => None,
        }
    }
}
