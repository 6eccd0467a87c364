//! How a monster notices the things that set its routines off, such as a lamp that is out.

use crate::ai::Trigger;
use crate::game::{Sight, Turn};
use crate::grid::Pos;

impl Turn<'_> {
    /// Brings the monster's `noticed` list up to date with what it sees.
    pub(in crate::game) fn notice_triggers(&mut self, index: usize) {
        let (kind, mind) = (self.kind(index), &self.state.monsters[index].mind);
        if self.state.world.dead_lamps.is_empty() && self.state.fallen.is_empty() && mind.noticed.is_empty() {
            return;
        }
        let wanted = mind.overrides.routines(kind).filter_map(|routine| routine.spec().notices);
        let mut triggers: Vec<Trigger> = wanted.chain(mind.noticed.keys().copied()).collect();
        triggers.sort_unstable();
        triggers.dedup();
        if self.eyes(index).shut().is_none() {
            triggers.into_iter().for_each(|trigger| self.notice(index, trigger));
        }
    }

    fn notice(&mut self, index: usize, trigger: Trigger) {
        let (kind, monster) = (self.kind(index), &self.state.monsters[index]);
        let (pos, remembered) = (monster.body.pos, monster.mind.noticed.get(&trigger).copied());
        let is_wanted =
            monster.mind.overrides.routines(kind).any(|routine| routine.spec().notices == Some(trigger));
        let mut places = self.places_of(trigger);
        places.retain(|&at| is_wanted && pos.is_within(at, kind.sight));
        if places.is_empty() && remembered.is_none() {
            return;
        }
        let field = self.caches.fields.get(self.state.ground(self.level), pos, kind.sight);
        let light = self.light_around(pos, kind.sight);
        let eyes = self.eyes(index);
        let sees = |at: Pos| match trigger {
            // The dark where a light should be is plain from any distance.
            Trigger::DeadLamp => field.contains(at) && eyes.faces(at),
            Trigger::Fallen => eyes.regard(at, &light, || field.contains(at)) == Sight::Sees,
        };
        // It keeps a place in mind until it sees that the trigger has gone from there.
        let kept = remembered.filter(|&at| places.contains(&at) || !sees(at));
        let nearest =
            || places.iter().copied().filter(|&at| sees(at)).min_by_key(|at| at.squared_distance(pos));
        let found = kept.or_else(nearest);
        let noticed = &mut self.state.monsters[index].mind.noticed;
        noticed.remove(&trigger);
        noticed.extend(found.map(|at| (trigger, at)));
    }

    fn places_of(&self, trigger: Trigger) -> Vec<Pos> {
        match trigger {
            Trigger::DeadLamp => self.state.world.dead_lamps.all().to_vec(),
            Trigger::Fallen => self.state.fallen.iter().map(|fallen| fallen.pos).collect(),
        }
    }
}
