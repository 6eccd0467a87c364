//! How a monster notices the things that set its habits off, such as a lamp that is out, and how it grows suspicious.

use arrayvec::ArrayVec;
use strum::EnumCount;

use crate::ai::{Ally, Routine, Suspicion, Trigger};
use crate::game::{Happening, Monster, Sight, Turn};
use crate::grid::Pos;
use crate::work;

/// A colleague this close to where one was a turn ago is taken to be the same colleague.
const ONE_TURNS_WALK: u32 = 2;
/// A trigger that is set off again within this many turns makes a monster suspicious.
pub const TURNS_REMEMBERED: u32 = 20;
const SEARCH_TURNS: u32 = 12;
/// A suspicious monster assumes that the player may be up to this many steps from the trigger.
const HEAD_START: u32 = 8;

impl Turn<'_> {
    /// Brings the monster's `noticed` list up to date with what it sees.
    pub(in crate::game) fn notice_triggers(&mut self, index: usize) {
        let (kind, mind) = (self.kind(index), &self.state.monsters[index].mind);
        let scripts = &self.level.scripts;
        let minds_the_dark = mind.overrides.runs(kind, Routine::Doze) || scripts.any_notices(Trigger::Dark);
        if self.triggers.is_empty() && mind.noticed.is_empty() && !minds_the_dark
            || self.eyes(index).shut().is_some()
        {
            return;
        }
        let mut triggers = ArrayVec::<(Trigger, bool), { Trigger::COUNT }>::new();
        let mut consider = |trigger: Trigger, is_wanted: bool| {
            if triggers.iter().all(|it| it.0 != trigger) {
                triggers.push((trigger, is_wanted));
            }
        };
        for routine in mind.overrides.routines(kind) {
            scripts.triggers(routine).iter().for_each(|&it| consider(it, !mind.resting.contains_key(&it)));
        }
        mind.noticed.keys().for_each(|&it| consider(it, false));
        for (trigger, is_wanted) in triggers {
            let found = self.find(index, trigger, is_wanted);
            let monster = &mut self.state.monsters[index];
            match found {
                Some(at) => monster.mind.noticed.insert(trigger, at),
                None => monster.mind.noticed.remove(&trigger),
            };
            if let Some(at) = found.filter(|&at| {
                self.level.rules.grows_suspicious && self.state.lures.count(trigger, at, monster.id)
            }) {
                self.pulls.push((index, trigger, at));
            }
        }
    }

    /// The nearest monsters that this one sees or shares a team with. It is empty unless its scripts mention `allies`.
    pub(super) fn allies(&mut self, index: usize) -> Vec<Ally> {
        const MAX_ALLIES: usize = 16;
        let (kind, monster, level) = (self.kind(index), &self.state.monsters[index], self.level);
        let asks = |routine| level.scripts.get(routine).is_some_and(|script| script.mentions("allies"));
        if level.scripts.0.is_empty() || !monster.mind.overrides.routines(kind).any(asks) {
            return Vec::new();
        }
        let (here, team, has_eyes) = (monster.body.pos, kind.team(), self.eyes(index).shut().is_none());
        let field = self.caches.fields.get(self.state.ground(level), here, kind.sight);
        let is_ally = |other: &&Monster| {
            let is_in_team = || !team.is_empty() && level.spawn(other.id).kind.team() == team;
            other.id != monster.id && (has_eyes && field.contains(other.body.pos) || is_in_team())
        };
        let mut others: Vec<&Monster> = self.state.monsters.iter().filter(is_ally).collect();
        work::add(self.state.monsters.len());
        tiny_sort::stable::sort_by_key(&mut others, |other| other.body.pos.span(here));
        let ally = |it: &Monster| Ally {
            kind: level.spawn(it.id).kind.clone(),
            pos: it.body.pos,
            facing: it.body.facing,
        };
        others.into_iter().take(MAX_ALLIES).map(ally).collect()
    }

    /// Starts a search when a monster notices the same trigger twice. Otherwise the player could keep a lamplighter
    /// busy for ever by putting out one lamp.
    pub(in crate::game) fn raise_suspicion(&mut self) {
        for (index, trigger, at) in std::mem::take(&mut self.pulls) {
            let monster = &mut self.state.monsters[index];
            let (id, pos, mind) = (monster.id, monster.body.pos, &mut monster.mind);
            let is_second = mind.pulled.insert(trigger, TURNS_REMEMBERED).is_some();
            if !is_second || mind.countdown > 0 || mind.overrides.struck.contains(&Routine::Search) {
                continue;
            }
            mind.end_chore();
            // The search replaces investigating the noise.
            mind.heard.take_if(|_| trigger == Trigger::Noise);
            mind.suspicion = Some(Suspicion { trigger, at, left: SEARCH_TURNS });
            // A guard with a post searches round it, or a second trigger would be a better lure than the first.
            match mind.overrides.kept_post(self.level.spawn(id)) {
                Some(post) => self.search_round_post(index, post, SEARCH_TURNS),
                None => self.join_search(index, at, HEAD_START, None, SEARCH_TURNS),
            }
            self.show(Happening::Suspected { id, trigger }, pos);
        }
    }

    /// Chooses the site of this trigger that the monster should have in mind, given what it sees and remembers.
    fn find(&mut self, index: usize, trigger: Trigger, is_wanted: bool) -> Option<Pos> {
        let (range, monster) = (self.kind(index).sight, &self.state.monsters[index]);
        let (pos, remembered) = (monster.body.pos, monster.mind.noticed.get(&trigger).copied());
        // Before rules 3, dead lamps and bodies are noticed only within the cone, and shadow can hide a body.
        let uses_cone =
            !self.level.rules.notices_all_round && matches!(trigger, Trigger::DeadLamp | Trigger::Fallen);
        if !is_wanted && !uses_cone {
            return None;
        }
        if trigger == Trigger::Dark {
            let is_calm = !monster.mind.is_alert();
            return (is_calm && self.light_around(pos, 0).shades(self.ground(), pos)).then_some(pos);
        }
        let mut places = self.triggers.heeded_by(monster, trigger, self.level, self.state);
        places.retain(|_| is_wanted);
        work::add(places.len());
        if places.is_empty() && remembered.is_none() {
            return None;
        }
        let field = self.caches.fields.get(self.state.ground(self.level), pos, range);
        let light = uses_cone.then(|| self.light_around(pos, range));
        let sees = |at: Pos| match &light {
            Some(light) if trigger == Trigger::Fallen => {
                self.eyes(index).regard(at, light, || field.contains(at)) == Sight::Sees
            }
            Some(_) => field.contains(at) && self.eyes(index).faces(at),
            None => field.contains(at),
        };
        let nearest_to = |from: Pos| {
            places.iter().copied().filter(|&at| sees(at)).min_by_key(|at| at.squared_distance(from))
        };
        let Some(last) = remembered else { return nearest_to(pos) };
        if matches!(trigger, Trigger::Listener | Trigger::Leader) {
            // It keeps to the same colleague, and follows one who has left its sight as far as where it last saw them.
            let same = nearest_to(last).filter(|at| at.is_near(last, ONE_TURNS_WALK));
            let follows_on = trigger == Trigger::Leader && !pos.is_near(last, 1);
            return same.or(follows_on.then_some(last)).or_else(|| nearest_to(pos));
        }
        let is_of_someone_unknown = trigger == Trigger::EmptyPost
            && self.state.unknown.iter().any(|&id| self.level.spawn(id).pos == last);
        // It keeps a place in mind until it sees that the trigger has gone from there.
        if places.contains(&last) || !sees(last) || is_of_someone_unknown {
            Some(last)
        } else {
            nearest_to(pos)
        }
    }
}
