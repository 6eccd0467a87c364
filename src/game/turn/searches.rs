//! Manages the sets of tiles that searchers share: creates them, and removes the tiles that have been looked at.

use crate::ai::{Routine, SearchId, SearchSet, Searching};
use crate::game::{Eyes, Light, Sight, Turn};
use crate::grid::Pos;
use crate::world::Gait;

impl Turn<'_> {
    /// Starts the search of a monster whose countdown has just run out.
    pub(in crate::game) fn search_after_pursuit(&mut self, index: usize) {
        let mind = &self.state.monsters[index].mind;
        // The last corner node of the pursuit, if any, stands in for the last sighting.
        if let Some(origin) = mind.nodes.last().copied().or(mind.last_known) {
            self.begin_search(index, origin, self.kind(index).memory, mind.seen_from);
        }
    }

    /// Starts a search, if the monster has that routine. The search assumes that the player was at `origin` `age` turns
    /// ago, and has not passed through the tile `behind`.
    pub(in crate::game) fn begin_search(&mut self, index: usize, origin: Pos, age: u32, behind: Option<Pos>) {
        if self.state.monsters[index].mind.overrides.runs(self.kind(index), Routine::Search) {
            self.join_search(index, origin, age, behind, self.kind(index).patience);
        }
    }

    /// Makes the monster search for `turns` turns, sharing a set of tiles with any others on the same alarm.
    pub(in crate::game) fn join_search(
        &mut self,
        index: usize,
        origin: Pos,
        age: u32,
        behind: Option<Pos>,
        turns: u32,
    ) {
        let searches = &self.state.searches;
        let set = match searches.iter().find(|set| set.is_same_search(origin, age)) {
            Some(set) => set.id,
            None => {
                let id = self.next_search_id();
                let walker = self.state.ground(self.level).walker(Gait::PERSON);
                let set = SearchSet::new(id, origin, age, behind, walker, &mut self.caches.flood);
                self.state.searches.push(set);
                id
            }
        };
        self.state.monsters[index].mind.search = Some(Searching { set, left: turns, goal: None });
    }

    pub(in crate::game) fn search_round_post(&mut self, index: usize, post: Pos, turns: u32) {
        let (set, walker) = (self.next_search_id(), self.state.ground(self.level).walker(Gait::PERSON));
        let places = SearchSet::round_a_post(set, post, walker, &mut self.caches.flood);
        self.state.searches.push(places);
        self.state.monsters[index].mind.search = Some(Searching { set, left: turns, goal: None });
    }

    fn next_search_id(&self) -> SearchId {
        SearchId(self.state.searches.last().map_or(0, |set| set.id.0.saturating_add(1)))
    }

    pub(in crate::game) fn narrow_searches(&mut self) {
        let mut searches = std::mem::take(&mut self.state.searches);
        let ground = self.state.ground(self.level);
        searches.retain_mut(|set| {
            let id = set.id;
            let on_this_search =
                |monster: &&crate::game::Monster| monster.mind.search.is_some_and(|search| search.set == id);
            let mut is_wanted = false;
            for monster in self.state.monsters.iter().filter(on_this_search) {
                is_wanted = true;
                let (pos, spawn) = (monster.body.pos, self.level.spawn(monster.id));
                let eyes =
                    Eyes { monster, spawn, ground, turn: self.state.turn, knacks: &self.level.kit.knacks };
                let is_in_range = set.places().iter().any(|place| pos.is_within(place.0, spawn.kind.sight));
                if is_in_range && eyes.shut().is_none() {
                    let field = self.caches.fields.get(ground, pos, spawn.kind.sight);
                    let light =
                        Light::around(pos, spawn.kind.sight, self.level, self.state, &mut self.caches.fields);
                    set.rule_out(|tile| {
                        field.contains(tile)
                            && eyes.regard(tile, &light, || true) == Sight::Sees
                            && eyes.sees_into(tile)
                    });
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
