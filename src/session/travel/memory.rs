//! What travel remembers from one journey to the next. It is no part of the game, and is not saved.

use std::collections::{BTreeMap, BTreeSet};

use super::peril::is_hunting;
use crate::ai::MonsterId;
use crate::game::{Knowledge, Mood, SeenMonster};
use crate::grid::{Dir, Pos};
use crate::world::Tile;

/// Footsteps stop a journey only after this many turns with no sign of any monster.
const QUIET_TURNS: u32 = 20;
/// A hunting monster that goes out of view is assumed to keep hunting for this many more turns.
const HUNT_TURNS: u32 = 40;

#[derive(Default)]
pub struct TravelMemory {
    /// The monsters that have been in view, and whether they were curious then.
    met: BTreeMap<MonsterId, bool>,
    last_sign: Option<u32>,
    /// The rooms that the player has been in, each identified by its first corner.
    rooms: BTreeSet<Pos>,
    /// The monsters on the hunt, each with the last turn on which the player knew that.
    hunters: BTreeMap<MonsterId, u32>,
    /// The doors that stood open beside the player on the last turn.
    open_doors: Vec<Pos>,
    /// The shut doors that have a hunter behind them, each with that hunter.
    shut_on: BTreeMap<Pos, MonsterId>,
}

impl TravelMemory {
    /// Updates the memory from what the player knows now. Call it after every turn.
    pub fn take_in(&mut self, knows: &Knowledge) {
        let view = knows.senses();
        for it in knows.monsters().filter(|it| knows.has_in_view(it.pos)) {
            self.met.insert(it.id, it.mood == Mood::Curious);
            self.last_sign = Some(knows.turn());
        }
        self.rooms.extend(room_of(knows));
        if !view.footsteps().is_empty() {
            self.last_sign = Some(knows.turn());
        }
        self.note_hunters(knows);
    }

    fn note_hunters(&mut self, knows: &Knowledge) {
        let (view, here, now) = (knows.senses(), knows.senses().pos(), knows.turn());
        for it in knows.imagined().inspect() {
            if is_hunting(it) && it.pos().z == here.z {
                self.hunters.insert(it.id(), now);
            } else {
                self.hunters.remove(&it.id());
            }
        }
        let is_down = |id| knows.fallen().iter().any(|it| it.id == id);
        self.hunters
            .retain(|&id, &mut turn| (turn..=turn.saturating_add(HUNT_TURNS)).contains(&now) && !is_down(id));
        let is_shut = |door| view.tile(door).is_some_and(Tile::is_shut);
        self.shut_on.retain(|&door, id| is_shut(door) && self.hunters.contains_key(id));
        let beside = Dir::ALL.map(|dir| here.step(dir));
        for door in beside.into_iter().filter(|&door| is_shut(door)) {
            let is_behind = |&id: &MonsterId| match knows.imagined().inspect_one(id).map(|it| it.pos()) {
                Some(pos) if view.sees(pos) => false,
                Some(pos)
                    if knows.glimpses_at(pos) && pos.squared_distance(door) < pos.squared_distance(here) =>
                {
                    true
                }
                _ => self.open_doors.contains(&door),
            };
            self.shut_on.extend(self.hunters.keys().copied().find(is_behind).map(|id| (door, id)));
        }
        self.open_doors =
            beside.into_iter().chain([here]).filter(|&pos| view.tile(pos) == Some(Tile::OpenDoor)).collect();
    }

    pub(super) fn hunter_behind(&self, door: Pos) -> Option<MonsterId> {
        self.shut_on.get(&door).copied()
    }

    pub(super) fn is_news(&self, it: &SeenMonster) -> bool {
        self.met.get(&it.id).is_none_or(|was_curious| it.mood == Mood::Curious && !was_curious)
    }

    pub(super) fn is_room_news(&self, knows: &Knowledge) -> bool {
        room_of(knows).is_some_and(|room| !self.rooms.contains(&room))
    }

    pub(super) fn are_footsteps_news(&self, knows: &Knowledge) -> bool {
        self.last_sign.is_none_or(|turn| turn + QUIET_TURNS < knows.turn())
            && !knows.senses().footsteps().is_empty()
    }
}

fn room_of(knows: &Knowledge) -> Option<Pos> {
    knows.level().rooms.iter().find(|room| room.contains(knows.senses().pos())).map(|room| room.corners[0])
}
