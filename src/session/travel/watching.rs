//! Waits until something changes in a mind that the player has read.

use rustc_hash::FxHashMap;

use super::Halt;
use super::waiting::longest_wait;
use crate::ai::{MonsterId, Routine};
use crate::game::{Inspection, Knowledge};

const MAX_TURNS: u32 = 40;
/// Changes are ignored in a mind that is more than this many tiles farther off than the nearest read mind.
const FARTHER_THAN_THE_NEAREST: u32 = 7;

pub struct MindWatch {
    turns: u32,
    /// The state of each mind that had been read when the wait began.
    minds: FxHashMap<MonsterId, MindState>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct MindState {
    routine: Routine,
    has_a_chore: bool,
}

impl MindState {
    fn of(it: Inspection) -> Self {
        let chore = it.monster.mind.chore;
        // Every duty but `return` counts as one state, so that taking up a duty on the first turn is not a change.
        let is_at_its_duty = it.routine().is_duty() && it.routine() != Routine::Return;
        let duty = || it.routines().filter(|it| it.is_duty() && *it != Routine::Return).last();
        let routine = if is_at_its_duty { duty().unwrap_or(Routine::Idle) } else { it.routine() };
        Self { routine: chore.map_or(routine, |chore| chore.routine), has_a_chore: chore.is_some() }
    }
}

impl MindWatch {
    pub fn new(knows: &Knowledge) -> Self {
        Self { turns: 0, minds: knows.read_minds().map(|it| (it.id(), MindState::of(it))).collect() }
    }

    /// Returns why to stop, if there is no point in waiting another turn.
    pub fn go_on(&mut self, knows: &Knowledge) -> Result<(), Halt> {
        self.turns += 1;
        let longest = longest_wait(MAX_TURNS, knows);
        if knows.monsters().all(|it| it.pos.z != knows.senses().pos().z) {
            Err(Halt::NoMindToWatch)
        } else if self.turns > longest {
            Err(Halt::NoMindChanged(longest))
        } else {
            Ok(())
        }
    }

    /// The nearest mind that has changed, or that the player has only now read.
    pub fn change(&self, knows: &Knowledge) -> Option<Halt> {
        let distance = |it: &Inspection| it.pos().span(knows.senses().pos());
        let farthest =
            knows.read_minds().map(|it| distance(&it)).min()?.saturating_add(FARTHER_THAN_THE_NEAREST);
        let changed = knows.read_minds().filter(|&it| self.minds.get(&it.id()) != Some(&MindState::of(it)));
        let it = changed.filter(|it| distance(it) <= farthest).min_by_key(distance)?;
        Some(Halt::Changed(it.id(), self.minds.get(&it.id()).map(|before| before.routine)))
    }
}
