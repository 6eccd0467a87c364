//! The mutable state of a game. The hash covers these types as JSON, and saves store them field by field. A new field
//! must be skipped while it is empty, so that games that do not use it keep their hashes.

use get_size2::GetSize;
use serde::{Deserialize, Serialize};
use strum::Display;

use crate::ai::{
    Body, Danger, Decision, Mind, MonsterId, Overrides, Reason, SearchSet, Spawn, TeamNotes, Trail,
};
use crate::dice::mix;
use crate::game::{Lures, Memory, Player, Sight};
use crate::grid::Pos;
use crate::level::{Level, Minds, Objective, Pressure};
use crate::world::{Ground, Item, Overlay};

/// Where minds are earned, reading one takes this many turns of watching.
pub const TURNS_TO_READ: u32 = 4;

/// Whether a game goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Outcome {
    /// It goes on.
    Playing,
    /// The player has left by an exit.
    Won,
    /// The player has no hit points left.
    Dead,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, GetSize)]
#[serde(deny_unknown_fields)]
pub struct State {
    #[serde(with = "crate::dice::seed_as_text")]
    pub seed: u64,
    pub turn: u32,
    pub outcome: Outcome,
    pub player: Player,
    /// Sorted by id.
    pub monsters: Vec<Monster>,
    #[serde(flatten)]
    pub world: Overlay,
    pub trail: Trail,
    pub searches: Vec<SearchSet>,
    pub dangers: Vec<Danger>,
    /// How often a monster has caught sight of the player.
    pub sightings: u32,
    pub kills: u32,
    pub memory: Memory,
    /// Sorted by id.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub fallen: Vec<Fallen>,
    /// The monsters that the player has met, in the order of meeting. It is kept only where minds are earned.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub met: Vec<Met>,
    #[serde(default, skip_serializing_if = "Lures::is_empty")]
    pub lures: Lures,
    #[serde(default, skip_serializing_if = "PressureClock::is_unstarted")]
    pub pressure: PressureClock,
    #[serde(default, skip_serializing_if = "TeamNotes::is_empty")]
    pub team_notes: TeamNotes,
    /// In a look-ahead, the monsters whose position the player does not know. They are left out so that the look-ahead
    /// reveals nothing, but other monsters do not treat them as missing. It is empty in a real game.
    #[serde(skip)]
    pub unknown: Vec<MonsterId>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, GetSize)]
#[serde(deny_unknown_fields)]
pub struct Monster {
    pub id: MonsterId,
    pub body: Body,
    pub mind: Mind,
    pub sight: Sight,
    /// Where its radar found the player, or a lodestone, in the last turn.
    pub radar: Option<Pos>,
    pub decision: Decision,
    pub deed: Deed,
}

/// A monster that is down, and will get up.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, GetSize)]
#[serde(deny_unknown_fields)]
pub struct Fallen {
    pub id: MonsterId,
    pub pos: Pos,
    /// Turns until it gets up.
    pub left: u32,
    #[serde(rename = "scars")]
    pub overrides: Overrides,
}

/// A monster that has been in open view.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Met {
    pub id: MonsterId,
    /// For how many turns it has been awake and in view, up to the number that reading it takes.
    pub watched: u32,
}

/// How far the level's pressure has got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, GetSize)]
#[serde(deny_unknown_fields)]
pub struct PressureClock {
    pub steps_taken: u32,
    /// The turn of the latest step.
    pub last_turn: u32,
}

impl PressureClock {
    /// The turn of the next step, if no alarm comes first.
    pub fn next_turn(self, pressure: &Pressure) -> u32 {
        pressure
            .first
            .filter(|_| self.steps_taken == 0)
            .unwrap_or(self.last_turn.saturating_add(pressure.every))
    }

    fn is_unstarted(&self) -> bool {
        *self == Self::default()
    }
}

/// What came of a decision.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Deed {
    Stood,
    Stepped,
    /// Terrain, or the player, refused its step.
    Bumped,
    /// Another monster was in the way.
    Blocked,
    Opened,
    Struck,
    /// It lit a lamp, woke a fellow, rang a bell or began a chore.
    Worked,
    /// It announced a blow.
    WoundUp,
}

/// Why the exit is shut.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lock {
    Relics {
        missing: u32,
    },
    Failed(Objective),
    Alarm,
    /// This exit is barred to a player with the relics, though another may be open.
    Barred,
}

impl Monster {
    pub(in crate::game) fn new(id: MonsterId, spawn: &Spawn) -> Self {
        Self {
            id,
            body: Body::new(spawn),
            mind: Mind::default(),
            sight: Sight::NotYetLooked,
            radar: None,
            decision: Decision::idle(Reason::NotYetActed),
            deed: Deed::Stood,
        }
    }
}

impl State {
    pub(in crate::game) fn new(level: &Level, seed: u64) -> Self {
        let is_read = |&id: &MonsterId| level.minds == Minds::Earned && level.spawn(id).kind.is_read;
        Self {
            seed,
            turn: 0,
            outcome: Outcome::Playing,
            player: Player::new(level),
            monsters: level.monster_ids().map(|id| Monster::new(id, level.spawn(id))).collect(),
            world: Overlay { items: level.items.clone(), ..Overlay::default() },
            trail: Trail::default(),
            searches: Vec::new(),
            dangers: Vec::new(),
            sightings: 0,
            kills: 0,
            memory: Memory::default(),
            fallen: Vec::new(),
            met: level.monster_ids().filter(is_read).map(|id| Met { id, watched: TURNS_TO_READ }).collect(),
            pressure: PressureClock::default(),
            lures: Lures::at_the_start(level),
            team_notes: TeamNotes::new(),
            unknown: Vec::new(),
        }
    }

    pub fn ground<'a>(&'a self, level: &'a Level) -> Ground<'a> {
        Ground::new(&level.terrain, &self.world)
    }

    pub fn monster(&self, id: MonsterId) -> Option<&Monster> {
        self.monsters.binary_search_by_key(&id, |monster| monster.id).ok().map(|index| &self.monsters[index])
    }

    pub(in crate::game) fn index_at(&self, pos: Pos) -> Option<usize> {
        self.monsters.iter().position(|monster| monster.body.pos == pos)
    }

    /// Whether a body or an item keeps this door from shutting.
    pub fn is_doorway_blocked(&self, level: &Level, door: Pos) -> bool {
        level.rules.things_hold_doors
            && (self.world.items.at(door).next().is_some() || self.fallen.iter().any(|it| it.pos == door))
    }

    pub fn is_alarm_up(&self) -> bool {
        self.monsters.iter().any(|monster| monster.mind.is_alert())
    }

    /// What keeps the exit shut to a player who has `relics`.
    pub fn lock(&self, level: &Level, relics: u32) -> Option<Lock> {
        let has = |goal| level.goals.contains(&goal);
        if has(Objective::Unseen) && self.sightings > 0 {
            Some(Lock::Failed(Objective::Unseen))
        } else if has(Objective::NoKills) && self.kills > 0 {
            Some(Lock::Failed(Objective::NoKills))
        } else if relics < level.relics {
            Some(Lock::Relics { missing: level.relics - relics })
        } else {
            (has(Objective::Calm) && self.is_alarm_up()).then_some(Lock::Alarm)
        }
    }

    /// What keeps this exit shut.
    pub fn lock_at(&self, level: &Level, exit: Pos) -> Option<Lock> {
        if level.barred.contains(&exit) && self.player.relics >= level.relics {
            return Some(Lock::Barred);
        }
        self.lock(level, self.player.relics)
    }

    /// Whether a move that ends on this tile wins.
    pub fn wins_at(&self, level: &Level, pos: Pos) -> bool {
        let lying_there = || self.world.items.at(pos).filter(|&item| item == Item::Relic).count() as u32;
        level.terrain.tile(pos).is_exit()
            && !level.barred.contains(&pos)
            && self.lock(level, self.player.relics + lying_there()).is_none()
    }

    /// FNV-1a over the state as JSON, which no platform changes.
    pub(in crate::game) fn full_hash(&self) -> u64 {
        let json = serde_json::to_vec(self).expect("every key is a word");
        let add = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        json.iter().fold(0xcbf2_9ce4_8422_2325, add)
    }

    /// A checksum that detects a replay going out of sync. It is cheap enough for every turn.
    pub fn checksum(&self) -> u16 {
        let fold = |hash: u64, pos: Pos, hp: u32, more: u32| {
            mix(mix(hash ^ ((pos.z << 22 | pos.y << 11 | pos.x) as u64))
                ^ (u64::from(hp) << 32 | u64::from(more)))
        };
        let player = fold(0, self.player.pos, self.player.hp, self.outcome as u32);
        let with =
            |hash, monster: &Monster| fold(hash, monster.body.pos, monster.body.hp, monster.mind.countdown);
        self.monsters.iter().fold(player, with) as u16
    }
}
