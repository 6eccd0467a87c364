//! Keeps the sets that searchers share: begins them, and strikes off what has been looked at.

use super::Sight;
use super::senses::Eyes;
use super::turn::Turn;
use crate::ai::{Routine, SearchId, SearchSet, Searching};

const SEARCH_TURNS: u32 = 30;

impl Turn<'_> {
    /// This monster's countdown has just run out.
    pub(super) fn begin_search(&mut self, index: usize) {
        let (kind, mind) = (self.kind(index), &self.state.monsters[index].mind);
        // Each corner node that it passed was as good as a sighting.
        let Some(origin) =
            mind.nodes.last().copied().or(mind.last_known).filter(|_| kind.has(Routine::Search))
        else {
            return;
        };
        let searches = &self.state.searches;
        let set = match searches.iter().find(|set| set.is_same_alarm(origin, kind.memory)) {
            Some(set) => set.id,
            None => {
                let id = SearchId(searches.last().map_or(0, |set| set.id.0.saturating_add(1)));
                let walker = self.state.ground(self.level).walker(true);
                let set =
                    SearchSet::new(id, origin, kind.memory, mind.seen_from, walker, &mut self.caches.flood);
                self.state.searches.push(set);
                id
            }
        };
        self.state.monsters[index].mind.search = Some(Searching { set, left: SEARCH_TURNS, goal: None });
    }

    pub(super) fn narrow_searches(&mut self) {
        let mut searches = std::mem::take(&mut self.state.searches);
        let ground = self.state.ground(self.level);
        searches.retain_mut(|set| {
            let id = set.id;
            let on_this_search =
                |monster: &&super::Monster| monster.mind.search.is_some_and(|search| search.set == id);
            let mut is_wanted = false;
            for monster in self.state.monsters.iter().filter(on_this_search) {
                is_wanted = true;
                let (pos, spawn) = (monster.body.pos, self.level.spawn(monster.id));
                let eyes = Eyes { monster, spawn, ground, turn: self.state.turn };
                let is_in_range = set.places().iter().any(|place| pos.is_within(place.0, spawn.kind.sight));
                if is_in_range && eyes.shut().is_none() {
                    let field = self.caches.fields.get(ground, pos, spawn.kind.sight);
                    set.rule_out(|tile| field.contains(tile) && eyes.regard(tile, || true) == Sight::Sees);
                } else {
                    set.rule_out(|tile| tile == pos);
                }
            }
            set.age = set.age.saturating_add(1);
            is_wanted
        });
        self.state.searches = searches;
    }
}
