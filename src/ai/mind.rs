//! What a monster is and remembers. These types are stored in saves, field by field.

use std::collections::BTreeMap;
use std::sync::Arc;

use get_size2::GetSize;
use serde::{Deserialize, Serialize};

use super::trail::Scent;
use super::{Chore, Suspicion, Trigger};
use super::{
    Decision, Follows, Kind, Noise, Notes, Overrides, Reason, Routine, SearchId, Spawn, Steer, Steering,
};
use crate::grid::{Dir, Pos, Way};
use crate::world::Item;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Body {
    pub pos: Pos,
    pub facing: Dir,
    pub hp: u32,
    pub armour: u32,
    pub ammo: Option<u32>,
    pub energy: u32,
    /// For how many turns in a row another monster has stood in its way.
    pub blocked: u8,
}

/// What a monster can get from an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Supply {
    Health,
    Ammunition,
    Armour,
}

impl Supply {
    /// The items that a monster can make use of, in [`Body::use_for`].
    pub const ITEMS: [Item; 3] = [Item::Healing, Item::Bolts, Item::Armour];
}

impl Body {
    pub fn new(spawn: &Spawn) -> Self {
        let Kind { hp, armour, ammo, .. } = *spawn.kind;
        Self { pos: spawn.pos, facing: spawn.facing, hp, armour, ammo, energy: 0, blocked: 0 }
    }

    /// What a monster that steers by control points would pick this up for, if anything.
    pub fn use_for(&self, kind: &Kind, item: Item) -> Option<Supply> {
        match item {
            Item::Healing if self.hp < kind.hp => Some(Supply::Health),
            Item::Bolts if kind.range > 0 && self.ammo.is_some() => Some(Supply::Ammunition),
            Item::Armour if self.armour == 0 => Some(Supply::Armour),
            _ => None,
        }
    }

    /// Whether other monsters have blocked its way for so long that it gives up.
    pub fn is_out_of_patience(&self) -> bool {
        self.blocked > 5
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, GetSize)]
#[serde(default)]
pub struct Mind {
    pub last_known: Option<Pos>,
    pub countdown: u32,
    /// Where it stood at its last sighting.
    pub seen_from: Option<Pos>,
    /// The direction in which it watched the player leave `last_known`.
    pub heading: Option<Dir>,
    /// How its pursuit goes on, once it has reached `last_known`.
    pub lead: Option<Lead>,
    /// The corner nodes of this pursuit, so that a ring cannot keep it running for ever.
    pub nodes: Vec<Pos>,
    pub charging: bool,
    /// The scent of the last trail mark that it followed. It follows only fresher marks.
    pub scent: Scent,
    pub casting: Option<Casting>,
    pub search: Option<Searching>,
    pub heard: Option<Heard>,
    /// Where something drew it off its patrol or post.
    pub left_at: Option<Pos>,
    /// Where it stood idle until another monster took its place.
    pub displaced_from: Option<Pos>,
    pub waypoint: usize,
    pub pause: Option<u32>,
    pub sidestep: Option<Sidestep>,
    pub plan: Option<Plan>,
    pub course: Option<Course>,
    /// Whether the figure that it last took for the player was a decoy.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_fooled: bool,
    /// Where it has seen each thing that one of its routines looks out for.
    #[serde(flatten)]
    pub noticed: BTreeMap<Trigger, Pos>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub alarm: Option<Alarm>,
    #[serde(rename = "scars", skip_serializing_if = "Overrides::are_none")]
    pub overrides: Overrides,
    #[serde(skip_serializing_if = "Notes::are_blank")]
    pub notes: Notes,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chore: Option<Chore>,
    /// The triggers that it ignores, each with the turns until it heeds them again.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub resting: BTreeMap<Trigger, u32>,
    /// The triggers that the player has set off lately, each with the turns during which a repeat would make it search.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub pulled: BTreeMap<Trigger, u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub suspicion: Option<Suspicion>,
    /// How many more steps it will take to catch up with someone whom it wants to talk to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub approach: Option<u32>,
    /// The tile on which its announced blow will land in the next turn.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub blow: Option<Pos>,
}

/// A sighting of the player that the monster means to report by ringing a bell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, GetSize)]
pub struct Alarm {
    pub at: Pos,
    pub bell: Option<Pos>,
    pub is_reported: bool,
    /// Turns until the monster forgets the sighting.
    pub left: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Lead {
    Heading { dir: Dir, to: Pos },
    Node { dir: Dir, to: Pos },
    Spent,
}

/// A tracker sniffs round the place where the trail broke.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, GetSize)]
pub struct Casting {
    pub around: Pos,
    /// The turns of sniffing that are left, or `None` while the trail still leads on.
    pub left: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Searching {
    pub set: SearchId,
    pub left: u32,
    pub goal: Option<Pos>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, GetSize)]
pub struct Heard {
    pub noise: Noise,
    pub at: Pos,
    /// Turns until it loses interest.
    pub left: u32,
    pub arrived: bool,
}

/// A detour along an obstacle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sidestep {
    Slide { dir: Dir, left: u32 },
    Hint { dir: Dir, heading: Dir },
}

/// A route to a target that stands still.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, GetSize)]
pub struct Plan {
    pub tiles: Arc<[Pos]>,
    pub done: usize,
}

impl Plan {
    pub fn ahead(&self) -> &[Pos] {
        self.tiles.get(self.done..).unwrap_or_default()
    }
}

/// A route over control points.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, GetSize)]
pub struct Course {
    /// The points still to be reached. None are left once it walks the last stretch.
    pub points: Vec<Pos>,
    pub goal: Pos,
    pub sum: u32,
    /// The point behind the monster on its present link. It is kept only where the rules let a monster turn back.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub behind: Option<Pos>,
}

impl Mind {
    pub fn is_alert(&self) -> bool {
        self.countdown > 0
            || self.search.is_some()
            || self.suspicion.is_some()
            || self.alarm.is_some_and(|alarm| !alarm.is_reported)
    }

    /// Notes that the monster sees the player at `at`, or has walked into them.
    pub fn sight(&mut self, kind: &Kind, from: Pos, at: Pos) {
        self.forget_player();
        self.last_known = Some(at);
        self.seen_from = Some(from);
        self.countdown = kind.memory;
        self.charging = self.overrides.list(kind).contains(&Routine::Charge);
        (self.search, self.heard, self.casting, self.suspicion) = (None, None, None, None);
        if self.overrides.runs(kind, Routine::SoundAlarm) && self.alarm.is_none_or(|alarm| alarm.at != at) {
            const URGENCY: u32 = 60;
            let bell = self.alarm.and_then(|alarm| alarm.bell);
            self.alarm = Some(Alarm { at, bell, is_reported: false, left: URGENCY });
        }
    }

    /// Notes the way in which the player, whom the monster saw a turn ago, stepped out of its sight.
    pub fn watch_leave(&mut self, kind: &Kind, way: Way) {
        match way {
            Way::Flat(dir) => self.heading = kind.follows.contains(&Follows::Heading).then_some(dir),
            Way::Up | Way::Down => self.last_known = self.last_known.map(|stairs| stairs.go(way)),
        }
    }

    pub fn forget_player(&mut self) {
        (self.last_known, self.seen_from, self.heading, self.lead) = (None, None, None, None);
        self.nodes.clear();
        (self.charging, self.is_fooled) = (false, false);
    }

    pub fn is_dozing(&self) -> bool {
        self.chore.is_some_and(|chore| chore.routine == Routine::Doze)
    }

    /// Ends its chore, and begins any rest that follows that habit.
    pub fn end_chore(&mut self) -> Option<Chore> {
        let chore = self.chore.take()?;
        let spec = chore.routine.spec();
        self.resting.extend(spec.notices.zip(Some(spec.rest_turns)).filter(|rest| rest.1 > 0));
        Some(chore)
    }

    pub fn hear(&mut self, noise: Noise, at: Pos) {
        const INTEREST: u32 = 50;
        self.heard = Some(Heard { noise, at, left: INTEREST, arrived: false });
    }

    /// Notes that the monster has carried out its decision by stepping from `from` to `to`.
    pub fn moved(&mut self, decision: &Decision, from: Pos, to: Pos) {
        if let Reason::OnTrail { scent, .. } = decision.reason {
            self.scent = scent;
            self.casting = Some(Casting { around: to, left: None });
        }
        if !decision.routine.is_duty() {
            self.left_at.get_or_insert(from);
            self.displaced_from = None;
        }
    }

    /// Advances its timers at the end of a turn. Returns whether `countdown` has just run out.
    pub fn tick(&mut self, had_sighting: bool) -> bool {
        let run_down = |left: &mut u32| {
            *left = left.saturating_sub(1);
            *left == 0
        };
        self.pause = self.pause.map(|left| left.saturating_sub(1));
        self.heard.take_if(|heard| run_down(&mut heard.left));
        self.search.take_if(|search| run_down(&mut search.left));
        self.alarm.take_if(|alarm| run_down(&mut alarm.left));
        self.casting.take_if(|casting| casting.left.as_mut().is_some_and(run_down));
        self.suspicion.take_if(|suspicion| run_down(&mut suspicion.left));
        self.resting.retain(|_, left| !run_down(left));
        self.pulled.retain(|_, left| !run_down(left));
        !had_sighting && self.countdown > 0 && run_down(&mut self.countdown)
    }

    /// Drops the state kept by every steering except the one just used.
    pub(super) fn keep_only_for(&mut self, steer: Option<Steer>, steering: Steering) {
        let used = steer.map(|_| steering);
        if !matches!(used, Some(Steering::Slide | Steering::Hints)) {
            self.sidestep = None;
        }
        if !matches!(used, Some(Steering::Path | Steering::Graph)) {
            self.plan = None;
        }
        if used != Some(Steering::Graph) {
            self.course = None;
        }
    }
}
