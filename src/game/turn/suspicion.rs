//! The same trigger pulled twice makes a monster search. Otherwise a lamp beside a lamplighter would be an off switch.

use crate::ai::{Routine, Suspicion, Trigger};
use crate::game::{Happening, Turn};

/// A second pull within this many turns of the first is suspicious.
pub const TURNS_REMEMBERED: u32 = 20;
const SEARCH_TURNS: u32 = 12;
/// Whoever pulled the trigger may be this many steps from it, for all that the monster knows.
const HEAD_START: u32 = 8;

impl Turn<'_> {
    pub(in crate::game) fn weigh_pulls(&mut self) {
        for (index, trigger, at) in std::mem::take(&mut self.pulls) {
            let monster = &mut self.state.monsters[index];
            let (id, pos, mind) = (monster.id, monster.body.pos, &mut monster.mind);
            let is_second = mind.pulled.insert(trigger, TURNS_REMEMBERED).is_some();
            if !is_second || mind.countdown > 0 || mind.overrides.struck.contains(&Routine::Search) {
                continue;
            }
            mind.end_chore();
            // The search takes the place of a look at the noise.
            mind.heard.take_if(|_| trigger == Trigger::Noise);
            mind.suspicion = Some(Suspicion { trigger, at, left: SEARCH_TURNS });
            // A search that led a guard away from its post would be a better lure than the first pull.
            match mind.overrides.kept_post(self.level.spawn(id)) {
                Some(post) => self.search_round_post(index, post, SEARCH_TURNS),
                None => self.join_search(index, at, HEAD_START, None, SEARCH_TURNS),
            }
            self.show(Happening::Suspected { id, trigger }, pos);
        }
    }
}
