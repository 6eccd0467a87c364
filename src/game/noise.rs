//! Hearing: a noise spreads by walking distance.

use std::collections::BTreeMap;

use super::turn::Turn;
use super::{Happening, Sight};
use crate::ai::{Noise, Routine};
use crate::grid::Pos;
use crate::terrain::Tile;

/// The steps that a shut door takes off a noise, besides its own tile.
const MUFFLE: u32 = 4;

impl Turn<'_> {
    pub(super) fn spread_noises(&mut self) {
        // Calls of one loudness share a flood, so that a whole pack baying costs one.
        let mut calls: BTreeMap<u32, Vec<Pos>> = BTreeMap::new();
        let mut noises = std::mem::take(&mut self.noises);
        noises.dedup();
        for (noise, at) in noises {
            match noise {
                Noise::Dash | Noise::Stone => self.spread(&[at], 6, Some(noise), at),
                Noise::Fight => self.spread(&[at], 8, Some(noise), at),
                Noise::Call(id) => {
                    let caller = self.state.monster(id).map(|caller| caller.body.pos);
                    calls.entry(self.level.spawn(id).kind.calls).or_default().extend(caller);
                }
            }
        }
        for (loudness, callers) in calls {
            self.spread(&callers, loudness, None, self.state.player.pos);
        }
    }

    fn listens(&self, index: usize) -> bool {
        !matches!(self.state.monsters[index].sight, Sight::Sees | Sight::Asleep)
            && self.kind(index).has(Routine::Investigate)
    }

    /// A quick look that spares most floods. For a large pack, the flood is the quicker.
    fn may_be_heard(&self, sources: &[Pos], loudness: u32) -> bool {
        let is_in_range = |index: usize| {
            sources.iter().any(|source| source.span(self.state.monsters[index].body.pos) <= loudness)
        };
        sources.len() > 16
            || (0..self.state.monsters.len()).any(|index| is_in_range(index) && self.listens(index))
    }

    /// With no `noise` given, it is the call of the monster on the nearest source.
    fn spread(&mut self, sources: &[Pos], loudness: u32, noise: Option<Noise>, at: Pos) {
        if !self.may_be_heard(sources, loudness) {
            return;
        }
        let (ground, layout) = (self.state.ground(self.level), self.level.terrain.layout());
        let toll = |pos| Some(if ground.tile(pos) == Tile::ShutDoor { 1 + MUFFLE } else { 1 });
        let mut listeners = Vec::new();
        let (flood, crowd) = (&mut self.tools.flood, &self.tools.crowd);
        flood.find(&ground.walker(true), sources.iter().copied(), loudness, toll, |pos, _| {
            listeners.extend(crowd.at(pos));
            false
        });
        listeners.retain(|&index| self.listens(index));
        listeners.sort_unstable();
        for index in listeners {
            let monster = &self.state.monsters[index];

            let (id, pos, before) = (monster.id, monster.body.pos, monster.mind.heard);
            let caller = || self.tools.crowd.at(self.tools.flood.source_of(layout, pos));
            let Some(noise) = noise.or_else(|| Some(Noise::Call(self.state.monsters[caller()?].id))) else {
                continue;
            };
            self.state.monsters[index].mind.hear(noise, at);
            if before
                .is_none_or(|before| std::mem::discriminant(&before.noise) != std::mem::discriminant(&noise))
            {
                self.show(Happening::Heard { id, noise, at }, pos);
            }
        }
    }
}
