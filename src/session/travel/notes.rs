//! What travel remembers from one journey to the next. It is no part of the game, and is not saved.

use std::collections::{BTreeMap, BTreeSet};

use crate::ai::MonsterId;
use crate::game::{Knowledge, Mood, SeenMonster};
use crate::grid::Pos;

/// Footsteps are news only after so many turns with no sign of anyone.
const QUIET_TURNS: u32 = 20;

#[derive(Default)]
pub struct Notes {
    /// The tiles that were watched when they were last in sight.
    watched: BTreeSet<Pos>,
    /// The monsters that have been in view, and whether they were curious then.
    met: BTreeMap<MonsterId, bool>,
    last_sign: Option<u32>,
    /// The first corner of each room that they have been in.
    rooms: BTreeSet<Pos>,
    /// Whether the last journey, if it is asked for again, takes the long way round.
    pub goes_round: bool,
}

impl Notes {
    /// Call after every turn.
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
    }

    pub(super) fn was_watched(&self, pos: Pos) -> bool {
        self.watched.contains(&pos)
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
