//! Hearing: a noise spreads by walking distance.

use std::collections::BTreeMap;

use crate::ai::{Noise, Routine, Trigger};
use crate::game::{Happening, Monster, Sight, Turn};
use crate::grid::Pos;
use crate::level::Level;
use crate::world::Gait;

impl Turn<'_> {
    pub(in crate::game) fn spread_noises(&mut self) {
        // Calls with the same loudness and target share one flood fill, so a whole baying pack costs only one.
        let mut calls: BTreeMap<(u32, Pos), Vec<Pos>> = BTreeMap::new();
        let mut noises = std::mem::take(&mut self.noises);
        noises.dedup();
        for (noise, at) in noises {
            match noise {
                Noise::Dash => self.spread(&[at], Noise::DASH_CARRIES, Some(noise), at),
                Noise::Stone => self.spread(&[at], Noise::STONE_CARRIES, Some(noise), at),
                Noise::Knock => self.spread(&[at], Noise::KNOCK_CARRIES, Some(noise), at),
                Noise::Fight => self.spread(&[at], Noise::FIGHT_CARRIES, Some(noise), at),
                // `ring` has already delivered the bell to every listener.
                Noise::Bell(_) => {}
                Noise::Call(id) => {
                    let caller = self.state.monster(id).map(|caller| caller.body.pos);
                    calls.entry((self.level.spawn(id).kind.calls, at)).or_default().extend(caller);
                }
            }
        }
        for ((loudness, at), callers) in calls {
            self.spread(&callers, loudness, None, at);
        }
    }

    /// If one of this monster's scripts has shouted, calls the others to the place that the shout names.
    pub(super) fn shout(&mut self, index: usize) {
        let Monster { id, body, decision, .. } = &self.state.monsters[index];
        if let Some(at) = decision.said.iter().rev().find_map(|remark| remark.asides.shout) {
            self.spread(&[body.pos], Noise::SHOUT_CARRIES, Some(Noise::Call(*id)), at);
        }
    }

    /// Lets every listener on a storey hear a bell, whatever the walls and the distance.
    pub(in crate::game) fn tell_the_storey(&mut self, z: i32, noise: Noise, at: Pos) {
        for index in 0..self.state.monsters.len() {
            let monster = &self.state.monsters[index];
            let (id, pos) = (monster.id, monster.body.pos);
            if pos.z == z
                && listens(self.level, monster)
                && self.hear(index, noise, at)
                && noise.caller() != Some(id)
            {
                self.show(Happening::Heard { id, noise, at }, pos);
            }
        }
    }

    /// Lets a monster hear a noise, which ends any doze. Returns whether it has another routine that reacts to noise.
    fn hear(&mut self, index: usize, noise: Noise, at: Pos) -> bool {
        let (kind, mind) = (self.kind(index), &mut self.state.monsters[index].mind);
        if mind.is_dozing() {
            mind.end_chore();
        }
        if !mind.overrides.routines(kind).any(|it| it != Routine::Doze && self.level.scripts.hears(it)) {
            return false;
        }
        mind.hear(noise, at);
        let is_a_lever = matches!(noise, Noise::Stone | Noise::Knock);
        if is_a_lever && self.level.rules.grows_suspicious && mind.overrides.runs(kind, Routine::Investigate)
        {
            self.pulls.push((index, Trigger::Noise, at));
        }
        true
    }

    /// An upper bound on the listeners in earshot, so that the flood fill can stop once it has found them all.
    fn audience(&self, sources: &[Pos], loudness: u32) -> usize {
        const A_LARGE_PACK: usize = 16;
        let is_in_range = |pos: Pos| {
            sources.len() > A_LARGE_PACK || sources.iter().any(|source| source.span(pos) <= loudness)
        };
        let near = self.state.monsters.iter().filter(|monster| is_in_range(monster.body.pos));
        near.filter(|monster| listens(self.level, monster)).count()
    }

    /// Spreads a noise from these tiles. With no `noise` given, each listener hears the call of the monster on the
    /// nearest source.
    fn spread(&mut self, sources: &[Pos], loudness: u32, noise: Option<Noise>, at: Pos) {
        let audience = self.audience(sources, loudness);
        let (ground, layout) = (self.state.ground(self.level), self.level.terrain.layout());
        let toll = |cell| Some(if ground.is_shut_door(cell) { 1 + Noise::MUFFLE } else { 1 });
        let mut listeners = Vec::new();
        let (flood, crowd) = (&mut self.caches.flood, &self.caches.crowd);
        flood.find_cell(&ground.walker(Gait::NOISE), sources.iter().copied(), loudness, toll, |cell, _| {
            listeners.extend(
                crowd.in_cell(cell).filter(|&index| listens(self.level, &self.state.monsters[index])),
            );
            listeners.len() == audience
        });
        listeners.sort_unstable();
        for index in listeners {
            let monster = &self.state.monsters[index];
            let (id, pos, before) = (monster.id, monster.body.pos, monster.mind.heard);
            if noise == Some(Noise::Call(id)) {
                continue;
            }
            let source =
                || if let [only] = sources { *only } else { self.caches.flood.source_of(layout, pos) };
            let caller = || self.caches.crowd.at(source());
            let Some(noise) = noise.or_else(|| Some(Noise::Call(self.state.monsters[caller()?].id))) else {
                continue;
            };
            if !self.hear(index, noise, at) {
                continue;
            }
            // A fight or a call goes on turn after turn, and is logged only once.
            let is_news = before.is_none_or(|before| before.arrived)
                || matches!(noise, Noise::Dash | Noise::Stone | Noise::Knock);
            if is_news && !(noise == Noise::Fight && self.fighters.contains(&id)) {
                self.show(Happening::Heard { id, noise, at }, pos);
            }
        }
    }
}

fn listens(level: &Level, monster: &Monster) -> bool {
    let kind = &level.spawn(monster.id).kind;
    !monster.sight.has_quarry()
        && monster.sight != Sight::Asleep
        && monster.mind.overrides.routines(kind).any(|routine| level.scripts.hears(routine))
}
