//! Decides when to stop waiting for the watch, meaning the monsters nearby, to pass.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashSet;

use super::Halt;
use super::peril::{Peril, stays_safe};
use crate::ai::MonsterId;
use crate::game::{Command, Knowledge, Standing};
use crate::grid::{Dir, Pos};
use crate::level::Minds;
use crate::world::Tile;

const MAX_TURNS: u32 = 25;
const LONGEST_UNDER_PRESSURE: u32 = 12;
/// A wait ends after this many turns in which nothing moves. That is longer than a keeper's pause.
const PATIENCE: u32 = 8;
/// Only the watched tiles and the monsters this close count as near.
const NEAR: u32 = 6;
/// The watch has not passed if a monster will come nearer within this many turns.
const TURNS_FORESEEN: u32 = 3;

/// The most turns that one key may wait: the `usual` number, or fewer in a level where time adds pressure.
pub(super) fn longest_wait(usual: u32, knows: &Knowledge) -> u32 {
    if knows.level().pressure.steps.is_empty() { usual } else { LONGEST_UNDER_PRESSURE }
}

/// How closely the player's surroundings are watched on one turn.
#[derive(Default)]
struct Watch {
    /// A sum over the watched tiles, in which the nearer ones count for much more.
    weight: u32,
    /// The position of each known monster that is near, or that could see a near tile.
    places: BTreeMap<MonsterId, Pos>,
}

impl Watch {
    fn of(knows: &Knowledge) -> Self {
        let (view, here) = (knows.senses(), knows.senses().pos());
        let close = || knows.imagined().inspect().filter(|it| it.pos().is_near(here, NEAR + it.kind().sight));
        let beyond_doors = close().flat_map(|it| it.gaze()).filter(|&pos| knows.glimpses_at(pos));
        let watched: BTreeSet<Pos> = beyond_doors.chain(view.watched()).collect();
        Self {
            weight: watched.iter().map(|pos| (NEAR + 1).saturating_sub(pos.span(here)).pow(2)).sum(),
            places: close().map(|it| (it.id(), it.pos())).collect(),
        }
    }
}

#[derive(Default)]
pub struct WaitState {
    turns: u32,
    /// The number of turns since the last sign of activity nearby.
    quiet_turns: u32,
    /// The greatest weight so far.
    peak: u32,
    last: Watch,
    /// The shut doors beside the player that have been watched, or unsafe to open, during this wait.
    doors: Vec<Dir>,
    has_had_an_alarm: bool,
    /// The monsters that were alert when the player last knew where they were.
    alert: FxHashSet<MonsterId>,
}

impl WaitState {
    /// Returns why to stop, if the wait is over. Some tiles may always be watched, so the watch counts as passed once
    /// its weight falls below a third of its peak.
    pub fn go_on(&mut self, knows: &Knowledge) -> Result<(), Halt> {
        let last = std::mem::replace(&mut self.last, Watch::of(knows));
        let (here, is_alarm) = (knows.senses().pos(), knows.standing() == Standing::Alarm);
        let is_calm = self.note_the_alarm(knows);
        let is_a_door_barred = self.note_the_doors(knows);
        let (now, hears_steps) = (&self.last, !knows.senses().footsteps().is_empty());
        let draws_near = draws_near(knows, &last);
        let has_moved =
            |(id, pos): (&MonsterId, &Pos)| pos.is_near(here, NEAR) && last.places.get(id) != Some(pos);
        let is_busy = |id: &MonsterId| knows.monsters().any(|it| it.id == *id && it.chore.is_some());
        let blind = now.places.keys().copied().find(is_busy);
        let stirs = blind.is_some()
            || draws_near
            || is_alarm
            || hears_steps
            || now.weight != last.weight
            || now.places.iter().any(has_moved);
        self.quiet_turns = if stirs || self.turns == 0 { 0 } else { self.quiet_turns + 1 };
        self.peak = self.peak.max(now.weight);
        let is_astir =
            knows.imagined().inspect().any(|it| it.pos().is_near(here, NEAR) && !it.routine().is_duty());
        let is_safe = self.turns > 0 && !is_astir && Peril::of(knows).is_none();
        let is_clear = is_safe && is_calm && !(draws_near || hears_steps || is_a_door_barred);
        self.turns += 1;
        if is_safe && is_calm && self.has_had_an_alarm {
            Err(Halt::CalmAgain)
        } else if let Some(&dir) = self.doors.first().filter(|_| is_clear) {
            Err(Halt::DoorIsFree(dir))
        } else if let Some(id) = blind.filter(|_| 3 * now.weight < self.peak) {
            Err(Halt::Blind(id))
        } else if is_clear && 3 * now.weight < self.peak {
            Err(Halt::WatchHasPassed)
        } else if self.quiet_turns >= PATIENCE {
            Err(Halt::NothingStirs)
        } else if self.turns > longest_wait(MAX_TURNS, knows) {
            Err(Halt::Waited(longest_wait(MAX_TURNS, knows)))
        } else {
            Ok(())
        }
    }

    /// Returns whether all is calm. An alert monster that has only gone out of view has not calmed down.
    fn note_the_alarm(&mut self, knows: &Knowledge) -> bool {
        self.has_had_an_alarm |= knows.standing() == Standing::Alarm;
        for it in knows.imagined().inspect().filter(|_| knows.level().minds == Minds::Earned) {
            if it.monster.mind.is_alert() {
                self.alert.insert(it.id());
            } else {
                self.alert.remove(&it.id());
            }
        }
        matches!(knows.standing(), Standing::Unseen | Standing::Calm) && self.alert.is_empty()
    }

    /// Adds to `doors` each shut door beside the player that is watched or unsafe to pass. Returns whether any door in
    /// that list still is.
    fn note_the_doors(&mut self, knows: &Knowledge) -> bool {
        let (here, mut is_any_barred) = (knows.senses().pos(), false);
        for dir in Dir::ALL {
            let (door, enter, is_noted) = (here.step(dir), Command::Move(dir), self.doors.contains(&dir));
            let is_at_hand = knows.tile(door) == Some(Tile::ShutDoor) && knows.senses().allows(enter);
            if (is_noted || is_at_hand) && !is_free_to_pass(knows, dir) {
                is_any_barred = true;
                self.doors.extend((!is_noted).then_some(dir));
            }
        }
        is_any_barred
    }
}

/// Whether nobody watches the door, and the player could open it if need be, step into it and stay safe.
fn is_free_to_pass(knows: &Knowledge, dir: Dir) -> bool {
    let (door, enter) = (knows.senses().pos().step(dir), Command::Move(dir));
    let mut game = knows.imagined().neighbourhood().into_owned();
    if knows.tile(door).is_some_and(Tile::is_shut) {
        let _ = game.step(enter);
    }
    !knows.is_door_watched(door) && knows.hazard(enter).is_none() && stays_safe(&game, enter)
}

/// Whether a known monster, near or in view, has just come nearer or is about to.
fn draws_near(knows: &Knowledge, last: &Watch) -> bool {
    let (here, mut game) = (knows.senses().pos(), knows.imagined().neighbourhood().into_owned());
    let mut before = last.places.clone();
    (0..=TURNS_FORESEEN).any(|turn| {
        if turn > 0 {
            let _ = game.step(Command::Wait);
        }
        let mut is_nearer = false;
        for it in game.inspect().filter(|it| it.pos().z == here.z) {
            let (pos, was) = (it.pos(), before.insert(it.id(), it.pos()));
            let is_in_range = knows.has_in_view(pos) && pos.is_near(here, NEAR + it.kind().sight);
            // A monster that has only just appeared may have come from anywhere, so it counts as approaching.
            let has_gained = was.is_none_or(|was| pos.squared_distance(here) < was.squared_distance(here));
            is_nearer |= has_gained && (is_in_range || pos.is_near(here, NEAR));
        }
        is_nearer
    })
}
