//! What travel remembers from one journey to the next. It is no part of the game, and is not saved.

use std::collections::{BTreeMap, BTreeSet};

use super::peril::is_hunting;
use crate::ai::{MonsterId, Routine};
use crate::game::{Inspection, Knowledge, Mood, SeenMonster};
use crate::grid::{Dir, Pos};
use crate::world::Tile;

/// Footsteps stop a journey only after this many turns with no sign of any monster.
const QUIET_TURNS: u32 = 20;
/// A monster that went out of view on the hunt is taken to hunt for so many more turns.
const HUNT_TURNS: u32 = 40;
/// A detour may always take this many more steps than the player was told.
const LEAST_OVERRUN: u32 = 4;
/// On each turn, the field of view is computed for only this many of the nearest sentries.
const MOST_SENTRIES: usize = 16;

/// A monster that stays where it is, so that waiting will not clear it or its field of view from the route.
struct Sentry {
    pos: Pos,
    gaze: BTreeSet<Pos>,
}

#[derive(Default)]
pub struct TravelMemory {
    /// The tiles that were watched when they were last in sight.
    watched: BTreeSet<Pos>,
    /// The monsters that have been in view, and whether they were curious then.
    met: BTreeMap<MonsterId, bool>,
    last_sign: Option<u32>,
    /// The rooms that the player has been in, each identified by its first corner.
    rooms: BTreeSet<Pos>,
    sentries: BTreeMap<MonsterId, Sentry>,
    /// The monsters on the hunt, each with the last turn on which the player knew that.
    hunters: BTreeMap<MonsterId, u32>,
    /// The doors that stood open beside the player on the last turn.
    open_doors: Vec<Pos>,
    /// The doors that have been shut on a hunter.
    shut_on: BTreeMap<Pos, MonsterId>,
    /// Whether the last journey, if it is asked for again, takes the long way round.
    pub goes_round: bool,
    /// The turn by which the detour should end, if the player was told its length.
    due: Option<u32>,
}

impl TravelMemory {
    /// Updates the memory from what the player knows now. Call it after every turn.
    pub fn take_in(&mut self, knows: &Knowledge) {
        let view = knows.senses();
        self.watched.retain(|&pos| !view.sees(pos));
        self.watched.extend(view.watched());
        for it in knows.monsters().filter(|it| knows.has_in_view(it.pos)) {
            self.met.insert(it.id, it.mood == Mood::Curious);
            self.last_sign = Some(knows.turn());
        }
        self.rooms.extend(room_of(knows));
        if !view.footsteps().is_empty() {
            self.last_sign = Some(knows.turn());
        }
        self.note_sentries(knows);
        self.note_hunters(knows);
    }

    /// Notes that a detour has been offered. If the player was told its `steps`, it may take a quarter more.
    pub fn offer_a_way_round(&mut self, steps: Option<u32>, now: u32) {
        self.goes_round = true;
        self.due = steps.map(|steps| now.saturating_add(steps + (steps / 4).max(LEAST_OVERRUN)));
    }

    pub(super) fn is_overdue_on(&self, turn: u32) -> bool {
        self.goes_round && self.due.is_some_and(|due| turn > due)
    }

    fn note_sentries(&mut self, knows: &Knowledge) {
        let (game, here) = (knows.imagined(), knows.senses().pos());
        self.sentries.retain(|&id, sentry| match game.inspect_one(id) {
            Some(it) => it.pos() == sentry.pos && is_sentry(it),
            None => !knows.has_in_view(sentry.pos) && !knows.has_plans(),
        });
        let mut sentries: Vec<Inspection> =
            game.inspect().filter(|&it| it.pos().z == here.z && is_sentry(it)).collect();
        sentries.sort_by_key(|it| it.pos().span(here));
        for it in sentries.into_iter().take(MOST_SENTRIES) {
            let gaze = if it.kind().looks_round { Vec::new() } else { it.gaze() };
            self.sentries.insert(it.id(), Sentry { pos: it.pos(), gaze: gaze.into_iter().collect() });
        }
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

    pub(super) fn was_watched(&self, pos: Pos) -> bool {
        self.watched.contains(&pos)
    }

    /// Each tile that a sentry stands on or watches, with that sentry and its position.
    pub(super) fn barred_by_sentries(&self, knows: &Knowledge) -> BTreeMap<Pos, (MonsterId, Pos)> {
        let view = knows.senses();
        let is_watched =
            |pos: &&Pos| view.player().invisible == 0 && (!view.sees(**pos) || self.was_watched(**pos));
        let mut barred = BTreeMap::new();
        for (&id, sentry) in &self.sentries {
            let tiles = sentry.gaze.iter().filter(is_watched).chain([&sentry.pos]);
            barred.extend(tiles.map(|&pos| (pos, (id, sentry.pos))));
        }
        barred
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

fn is_sentry(it: Inspection) -> bool {
    let keeps_its_post = it.routine() == Routine::Patrol && it.round().all(|pos| pos == it.pos());
    // A monster at a chore, even a dozing one, will soon move or look again.
    let stays = it.mood() == Mood::Asleep || it.routine() == Routine::Idle || keeps_its_post;
    it.kind().speed == 0 || stays && it.monster.mind.chore.is_none()
}

fn room_of(knows: &Knowledge) -> Option<Pos> {
    knows.level().rooms.iter().find(|room| room.contains(knows.senses().pos())).map(|room| room.corners[0])
}
