//! Felled monsters, which lie still for a time and then get up.

use crate::ai::{Decision, Overrides, Reason, Trigger};
use crate::game::{Fallen, Happening, Monster, Turn, landing};
use crate::grid::Pos;

const TURNS_DOWN: u32 = 40;
/// A search from a fallen monster assumes that the player may be this many steps away by now.
const HEAD_START: u32 = 12;

impl Turn<'_> {
    pub(in crate::game) fn lay_down(&mut self, monster: Monster) {
        let overrides =
            Overrides { is_robbed: true, has_fallen: true, is_woken: true, ..monster.mind.overrides };
        let index = self.state.fallen.partition_point(|it| it.id < monster.id);
        // The extra turn offsets the countdown at the end of this turn.
        self.state
            .fallen
            .insert(index, Fallen { id: monster.id, pos: monster.body.pos, left: TURNS_DOWN + 1, overrides });
    }

    /// Whoever dozes on this tile wakes, and whoever lies on it will get up as the turn ends.
    pub(in crate::game) fn rouse(&mut self, index: usize, at: Pos) {
        self.state.monsters[index].mind.noticed.remove(&Trigger::Fallen);
        if let Some(other) =
            self.caches.crowd.at(at).filter(|&other| self.state.monsters[other].mind.is_dozing())
        {
            self.state.monsters[other].mind.end_chore();
            let (id, other) = (self.state.monsters[index].id, self.state.monsters[other].id);
            return self.show(Happening::Roused { id, other }, at);
        }
        let Some(fallen) = self.state.fallen.iter_mut().find(|it| it.pos == at) else { return };
        (fallen.left, fallen.overrides.is_wary) = (1, true);
        let (other, monster) = (fallen.id, &mut self.state.monsters[index]);
        monster.mind.overrides.is_wary = true;
        let (id, pos) = (monster.id, monster.body.pos);
        self.show(Happening::Roused { id, other }, pos);
        self.begin_search(index, at, HEAD_START, None);
    }

    pub(in crate::game) fn let_the_fallen_rise(&mut self) {
        for mut fallen in std::mem::take(&mut self.state.fallen) {
            fallen.left = fallen.left.saturating_sub(1);
            match (fallen.left == 0).then(|| self.room_to_rise(&fallen)).flatten() {
                Some(pos) => self.get_up(fallen, pos),
                None => self.state.fallen.push(fallen),
            }
        }
    }

    fn room_to_rise(&mut self, fallen: &Fallen) -> Option<Pos> {
        let (state, kind) = (&*self.state, &self.level.spawn(fallen.id).kind);
        let ground = state.ground(self.level);
        // A door may have been shut on the fallen monster.
        let is_taken = |pos| {
            pos == state.player.pos
                || state.index_at(pos).is_some()
                || !kind.phasing && !ground.tile(pos).is_passable()
        };
        landing(ground, &mut self.caches.flood, fallen.pos, is_taken)
    }

    fn get_up(&mut self, Fallen { id, pos: lay_at, overrides, .. }: Fallen, pos: Pos) {
        let spawn = self.level.spawn(id);
        let mut monster = Monster { decision: Decision::idle(Reason::GotUp), ..Monster::new(id, spawn) };
        monster.body.pos = pos;
        monster.mind.left_at = Some(overrides.waypoint(spawn, 0));
        monster.mind.overrides = overrides;
        let index = self.state.monsters.partition_point(|it| it.id < id);
        self.state.monsters.insert(index, monster);
        self.show(Happening::GotUp { id }, pos);
        self.begin_search(index, lay_at, HEAD_START, None);
    }
}
