//! Save format 2 names each script in a state by its place in the monster's list, as `script1` and so on.
//! The hash does so too, so that a stored game keeps its hashes.

use crate::ai::{MonsterId, Routine};
use crate::game::State;
use crate::level::Level;

impl State {
    pub fn number_scripts(&mut self, level: &Level) {
        self.rename_scripts(level, |(name, number)| (name, number));
    }

    pub fn name_scripts(&mut self, level: &Level) {
        self.rename_scripts(level, |(name, number)| (number, name));
    }

    /// `from_and_to` turns a script's `(name, number)` pair into `(from, to)`, and so sets the direction of renaming.
    fn rename_scripts(&mut self, level: &Level, from_and_to: fn((Routine, Routine)) -> (Routine, Routine)) {
        let rename = |id: MonsterId, routine: &mut Routine| {
            // A damaged save may name a monster that its level does not have.
            let Some(spawn) = level.spawns.get((id.0 as usize).wrapping_sub(1)) else { return };
            let mut pairs = Routine::numbered_scripts(&spawn.kind.routines).map(from_and_to);
            *routine = pairs.find(|pair| pair.0 == *routine).map_or(*routine, |pair| pair.1);
        };
        for monster in &mut self.monsters {
            let said = monster.decision.said.iter_mut().map(|remark| &mut remark.routine);
            let routines =
                said.chain([&mut monster.decision.routine]).chain(&mut monster.mind.overrides.struck);
            routines.for_each(|routine| rename(monster.id, routine));
        }
        for fallen in &mut self.fallen {
            fallen.overrides.struck.iter_mut().for_each(|routine| rename(fallen.id, routine));
        }
    }
}
