//! All that play changes. The hash is of these types as JSON, and saves store them field by field.
//! So a new field is left out while it is empty, and a game that does not use it keeps its hashes.

use std::collections::BTreeMap;
use std::io;

use get_size2::GetSize;
use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use super::memory::Memory;
use super::{Fallen, Met, Sight};
use crate::ai::{Body, Danger, Decision, Mind, MonsterId, Reason, SearchSet, Spawn, Trail};
use crate::dice::mix;
use crate::grid::{Dir, Pos};
use crate::level::{Goal, Level};
use crate::world::{Ground, Item, Overlay, Tile};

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
    /// In the order in which the player met them, where minds are earned.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub met: Vec<Met>,
    /// In a look-ahead, the monsters whose place the player does not know. They take no part in it, so that
    /// it gives nothing away, but nobody takes them to be missing. In a real game there are none.
    #[serde(skip)]
    pub unknown: Vec<MonsterId>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, GetSize)]
#[serde(deny_unknown_fields)]
pub struct Player {
    pub pos: Pos,
    pub hp: u32,
    pub relics: u32,
    pub gold: u32,
    pub stones: u32,
    pub bolts: u32,
    pub healing: u32,
    pub invisibility: u32,
    /// Blows that the armour will still absorb.
    pub armour: u32,
    /// Turns until the next dash.
    pub breathless: u32,
    /// Turns of invisibility left.
    pub invisible: u32,
    /// How many they have of each item that has no field above. None is counted as 0.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub kit: BTreeMap<Item, u32>,
    /// While they keep still in a hiding place: the monsters that saw them go in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hiding: Option<Vec<MonsterId>>,
    /// The way of their last step. It is kept only if some monster would cut them off.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub heading: Option<Dir>,
    /// Turns for which they leave no trail.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub scentless: u32,
}

fn is_zero(count: &u32) -> bool {
    *count == 0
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
    /// It lit a lamp, woke a fellow or rang a bell.
    Worked,
}

/// Why the exit is shut.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lock {
    Relics {
        missing: u32,
    },
    Failed(Goal),
    Alarm,
    /// This exit alone.
    Barred,
}

impl Monster {
    pub(super) fn new(id: MonsterId, spawn: &Spawn) -> Self {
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

impl Player {
    /// In a hiding place, and nobody saw them go in.
    pub fn is_hidden(&self) -> bool {
        self.hiding.as_ref().is_some_and(Vec::is_empty)
    }

    pub fn stock(&self, item: Item) -> u32 {
        let named = [
            (Item::Relic, self.relics),
            (Item::Healing, self.healing),
            (Item::Invisibility, self.invisibility),
            (Item::Bolts, self.bolts),
            (Item::Armour, self.armour),
            (Item::Stone, self.stones),
            (Item::Gold, self.gold),
        ];
        let named = named.into_iter().find(|stock| stock.0 == item).map(|stock| stock.1);
        named.or_else(|| self.kit.get(&item).copied()).unwrap_or(0)
    }

    /// Each item that they have, with how many.
    pub fn carried(&self) -> impl Iterator<Item = (Item, u32)> {
        Item::VARIANTS.iter().map(|&item| (item, self.stock(item))).filter(|carried| carried.1 > 0)
    }

    fn set_stock(&mut self, item: Item, count: u32) {
        let named = [
            (Item::Relic, &mut self.relics),
            (Item::Healing, &mut self.healing),
            (Item::Invisibility, &mut self.invisibility),
            (Item::Bolts, &mut self.bolts),
            (Item::Armour, &mut self.armour),
            (Item::Stone, &mut self.stones),
            (Item::Gold, &mut self.gold),
        ];
        match named.into_iter().find(|stock| stock.0 == item) {
            Some((_, stock)) => *stock = count,
            None if count == 0 => drop(self.kit.remove(&item)),
            None => drop(self.kit.insert(item, count)),
        }
    }

    pub(super) fn gain(&mut self, item: Item) {
        self.set_stock(item, self.stock(item).saturating_add(item.kind().per_pickup));
    }

    pub(super) fn spend(&mut self, item: Item) {
        self.set_stock(item, self.stock(item).saturating_sub(1));
    }
}

impl State {
    pub(super) fn new(level: &Level, seed: u64) -> Self {
        let mut player = Player {
            pos: level.start,
            hp: level.kit.hp,
            relics: 0,
            gold: 0,
            stones: 0,
            bolts: 0,
            healing: 0,
            invisibility: 0,
            armour: 0,
            breathless: 0,
            invisible: 0,
            kit: BTreeMap::new(),
            hiding: (level.terrain.tile(level.start) == Tile::Hiding).then(Vec::new),
            heading: None,
            scentless: 0,
        };
        for &item in &level.kit.items {
            player.gain(item);
        }
        Self {
            seed,
            turn: 0,
            outcome: Outcome::Playing,
            player,
            monsters: level.monster_ids().map(|id| Monster::new(id, level.spawn(id))).collect(),
            world: Overlay { items: level.items.clone(), ..Overlay::default() },
            trail: Trail::default(),
            searches: Vec::new(),
            dangers: Vec::new(),
            sightings: 0,
            kills: 0,
            memory: Memory::default(),
            fallen: Vec::new(),
            met: Vec::new(),
            unknown: Vec::new(),
        }
    }

    pub fn ground<'a>(&'a self, level: &'a Level) -> Ground<'a> {
        Ground::new(&level.terrain, &self.world)
    }

    pub fn monster(&self, id: MonsterId) -> Option<&Monster> {
        self.monsters.binary_search_by_key(&id, |monster| monster.id).ok().map(|index| &self.monsters[index])
    }

    pub(super) fn index_at(&self, pos: Pos) -> Option<usize> {
        self.monsters.iter().position(|monster| monster.body.pos == pos)
    }

    pub fn is_alarm_up(&self) -> bool {
        self.monsters.iter().any(|monster| monster.mind.is_alert())
    }

    /// What keeps the exit shut to a player who has `relics`.
    pub fn lock(&self, level: &Level, relics: u32) -> Option<Lock> {
        let has = |goal| level.goals.contains(&goal);
        if has(Goal::Unseen) && self.sightings > 0 {
            Some(Lock::Failed(Goal::Unseen))
        } else if has(Goal::NoKills) && self.kills > 0 {
            Some(Lock::Failed(Goal::NoKills))
        } else if relics < level.relics {
            Some(Lock::Relics { missing: level.relics - relics })
        } else {
            (has(Goal::Calm) && self.is_alarm_up()).then_some(Lock::Alarm)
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
    pub(super) fn full_hash(&self) -> u64 {
        struct Fnv(u64);
        impl io::Write for Fnv {
            fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
                self.0 = bytes
                    .iter()
                    .fold(self.0, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
                Ok(bytes.len())
            }

            fn flush(&mut self) -> io::Result<()> {
                Ok(())
            }
        }
        let mut hash = Fnv(0xcbf2_9ce4_8422_2325);
        serde_json::to_writer(&mut hash, self).expect("every key is a word, and this writer cannot fail");
        hash.0
    }

    /// A light check, cheap enough for every turn, that a replay is in step.
    pub fn pulse(&self) -> u16 {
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
