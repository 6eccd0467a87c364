//! The part of a turn in which every monster looks, and reads its radar.

use crate::ai::{Noise, Wakes};
use crate::game::Triggers;
use crate::game::{Eyes, Happening, Light, Sight, Turn};
use crate::grid::{Pos, Way};
use crate::world::PropKind;

impl Turn<'_> {
    /// Returns, for each monster, whether it was calm until now and has just seen the player, or thinks so.
    pub(in crate::game) fn monsters_sense(&mut self, left_by: Option<Way>) -> Vec<bool> {
        let light = self.light_around(self.state.player.pos, 0);
        self.triggers = Triggers::of(self.level, self.state);
        let is_seen = |turn: &Self| turn.state.monsters.iter().any(|monster| monster.sight == Sight::Sees);
        let wants_breath =
            self.level.rules.cover_restores_dash && self.state.player.breathless > 1 && is_seen(self);
        let startled =
            (0..self.state.monsters.len()).map(|index| self.sense(index, left_by, &light)).collect();
        if wants_breath && !is_seen(self) {
            self.state.player.breathless = 0;
            self.tell(Happening::CaughtBreath);
        }
        startled
    }

    fn sense(&mut self, index: usize, left_by: Option<Way>, light: &Light) -> bool {
        let (kind, player) = (self.kind(index), self.state.player.pos);
        let mut sight = self.look_for_player(index, light);
        self.notice_triggers(index);
        let decoy = self.look_for_decoy(index).filter(|_| sight != Sight::Sees);
        if decoy.is_some() {
            sight = Sight::Decoy;
        }
        let radar = self.read_radar(index).filter(|_| sight != Sight::Asleep);
        let monster = &mut self.state.monsters[index];
        let (id, pos, before) = (monster.id, monster.body.pos, std::mem::replace(&mut monster.sight, sight));
        let (was_calm, at) = (!monster.mind.is_alert(), decoy.unwrap_or(player));
        monster.radar = radar;
        if sight.has_quarry() {
            monster.mind.sight(kind, pos, at);
            monster.mind.is_fooled = decoy.is_some();
        } else if was_calm {
            monster.mind.forget_player();
        } else if let Some(way) =
            left_by.filter(|_| before == Sight::Sees && self.state.player.invisible == 0)
        {
            monster.mind.watch_leave(kind, way);
        }
        if let Some(dir) = decoy.and_then(|decoy| pos.dir_to(decoy)) {
            monster.body.facing = dir;
        }
        if kind.wakes == Wakes::OnTurn(self.state.turn)
            && self.state.turn > 1
            && !monster.mind.overrides.is_woken
        {
            self.show(Happening::Woke { id }, pos);
        }
        if !sight.has_quarry() {
            return false;
        }
        if kind.calls > 0 {
            self.noises.push((Noise::Call(id), at));
        }
        if sight == Sight::Decoy && before != Sight::Decoy {
            self.show(Happening::Fooled { id }, pos);
        } else if sight == Sight::Sees && !before.is_sighting() {
            self.state.sightings = self.state.sightings.saturating_add(1);
            self.tell(Happening::Sighted { id, at });
            if kind.calls > 0 {
                self.tell(Happening::Called { id });
            }
        }
        was_calm && !before.is_sighting() && before != sight
    }

    pub(in crate::game) fn eyes(&self, index: usize) -> Eyes<'_> {
        let monster = &self.state.monsters[index];
        Eyes {
            monster,
            spawn: self.level.spawn(monster.id),
            ground: self.ground(),
            turn: self.state.turn,
            knacks: &self.level.kit.knacks,
        }
    }

    pub(in crate::game) fn light_around(&mut self, centre: Pos, radius: u32) -> Light {
        Light::around(centre, radius, self.level, self.state, &mut self.caches.fields)
    }

    fn look_for_player(&self, index: usize, light: &Light) -> Sight {
        let (eyes, player) = (self.eyes(index), &self.state.player);
        // Line of sight is symmetric, so the player's field of view serves for every monster.
        let has_line = || self.sight.contains(eyes.monster.body.pos);
        match eyes.shut().unwrap_or_else(|| eyes.regard_player(player.pos, player, light, has_line)) {
            Sight::Sees if player.invisible > 0 => Sight::Invisible,
            sight => sight,
        }
    }

    /// The nearest lodestone in range, or else the player.
    fn read_radar(&self, index: usize) -> Option<Pos> {
        let (range, pos) = (self.kind(index).radar, self.state.monsters[index].body.pos);
        let is_in_range = |at: &Pos| range > 0 && pos.span(*at) <= range;
        let lodestones = self.state.world.places_of(PropKind::Lodestone).rev().filter(is_in_range);
        lodestones.min_by_key(|at| at.span(pos)).or(Some(self.state.player.pos).filter(is_in_range))
    }

    /// The nearest decoy that it can make out.
    fn look_for_decoy(&mut self, index: usize) -> Option<Pos> {
        let (pos, range) = (self.state.monsters[index].body.pos, self.kind(index).sight);
        let decoys: Vec<Pos> =
            self.state.world.places_of(PropKind::Decoy).filter(|&at| pos.is_within(at, range)).collect();
        if decoys.is_empty() || self.eyes(index).shut().is_some() {
            return None;
        }
        let field = self.caches.fields.get(self.state.ground(self.level), pos, range);
        let light = self.light_around(pos, range);
        let makes_out = |&at: &Pos| self.eyes(index).regard(at, &light, || field.contains(at)) == Sight::Sees;
        decoys.into_iter().filter(makes_out).min_by_key(|at| at.squared_distance(pos))
    }
}
