//! Pressure makes waiting cost something: every so many turns, and at each alarm, one monster gains something.

use crate::ai::Gain;
use crate::game::{Happening, Turn};

impl Turn<'_> {
    pub(in crate::game) fn add_pressure(&mut self) {
        let (pressure, state) = (&self.level.pressure, &mut *self.state);
        let index = state.pressure.steps_taken as usize;
        let Some(&(id, gain)) = pressure.steps.get(index) else { return };
        let is_a_new_alarm = self.sightings_while_calm.is_some_and(|before| state.sightings > before);
        if !is_a_new_alarm && state.turn.saturating_sub(state.pressure.last_turn) < pressure.every {
            return;
        }
        (state.pressure.steps_taken, state.pressure.last_turn) = (state.pressure.steps_taken + 1, state.turn);
        let up = state.monsters.iter_mut().map(|it| (it.id, &mut it.mind.overrides));
        let mut all = up.chain(state.fallen.iter_mut().map(|it| (it.id, &mut it.overrides)));
        if let Some((_, overrides)) = all.find(|it| it.0 == id) {
            match gain {
                Gain::Habit(habit) => overrides.add_habit(&self.level.spawn(id).kind, habit),
                Gain::Cone(degrees) => overrides.widened = Some(degrees),
                Gain::Wakes => overrides.is_woken = true,
            }
        }
        // The reasons why it passed over its routines were those of its old list.
        state.monsters.iter_mut().filter(|it| it.id == id).for_each(|it| it.decision.passed.clear());
        self.tell(Happening::Pressed { index });
    }
}
