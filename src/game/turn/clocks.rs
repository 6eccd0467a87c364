//! The end of a turn. Whatever wakes, gets up, clears or runs out does so here, so that the tint is exact for the next.

use crate::ai::Wakes;
use crate::game::{Happening, Sight, Turn};
use crate::level::Knack;
use crate::world::{Prop, PropKind, Tile};

impl Turn<'_> {
    /// Runs every countdown. The same pass empties the grid of who stands where, which saves one over thousands of
    /// monsters.
    pub(in crate::game) fn run_clocks(&mut self) {
        for index in 0..self.state.monsters.len() {
            let wakes_now =
                self.state.player.relics > 0 && self.kind(index).wakes == Wakes::WhenARelicIsTaken;
            let monster = &mut self.state.monsters[index];
            let (id, pos) = (monster.id, monster.body.pos);
            self.caches.crowd.put(pos, None);
            let is_woken = wakes_now && !std::mem::replace(&mut monster.mind.overrides.is_woken, true);
            if monster.mind.tick(monster.sight.is_sighting() || monster.sight == Sight::Decoy) {
                monster.mind.is_fooled = false;
                self.search_after_pursuit(index);
            }
            if is_woken {
                self.show(Happening::Woke { id }, pos);
            }
        }
        self.state.trail.fade(self.state.turn, self.level.has(Knack::LightTrail));
        self.state.dangers.retain_mut(|danger| {
            danger.left = danger.left.saturating_sub(1);
            danger.left > 0
        });
        self.wear_out_props();
        self.let_the_fallen_rise();
        self.run_players_clocks();
        self.shut_door_behind();
        self.run_chores();
        self.chime();
        self.add_pressure();
    }

    fn shut_door_behind(&mut self) {
        let door = self.before.0;
        let is_clear = || {
            door != self.state.player.pos
                && self.state.index_at(door).is_none()
                && !self.state.is_doorway_blocked(self.level, door)
        };
        if self.level.has(Knack::Tidy) && self.ground().tile(door) == Tile::OpenDoor && is_clear() {
            self.swing(door);
        }
    }

    fn chime(&mut self) {
        let is_robbed = self.before.1 == 0 && self.state.player.relics > 0;
        for (index, chime) in self.level.clock.iter().enumerate() {
            if chime.when == Wakes::OnTurn(self.state.turn)
                || is_robbed && chime.when == Wakes::WhenARelicIsTaken
            {
                self.tell(Happening::Chimed { index });
            }
        }
        if is_robbed {
            self.change_rounds();
        }
    }

    /// Gives each monster its second round of waypoints. That undoes any chalk.
    fn change_rounds(&mut self) {
        let up = self.state.monsters.iter_mut().map(|it| (it.id, &mut it.mind.overrides));
        for (id, overrides) in up.chain(self.state.fallen.iter_mut().map(|it| (it.id, &mut it.overrides))) {
            let spawn = self.level.spawn(id);
            for (index, &to) in (0..spawn.waypoints.len().max(1)).zip(spawn.second_round.iter().cycle()) {
                overrides.chalk(index, to);
            }
        }
    }

    fn wear_out_props(&mut self) {
        for Prop { kind, at, left } in self.state.world.props.clone() {
            if left <= 1 {
                if kind == PropKind::Wedge {
                    self.remember_tile(at);
                }
                self.show(Happening::WoreOut(kind), at);
            }
        }
        self.state.world.props.retain_mut(|prop| {
            prop.left = prop.left.saturating_sub(1);
            prop.left > 0
        });
    }

    fn run_players_clocks(&mut self) {
        // A monster that saw the player hide forgets that as it calms down.
        if let Some(mut witnesses) = self.state.player.hiding.take() {
            witnesses.retain(|&id| {
                self.state.monster(id).is_some_and(|it| it.mind.is_alert() || it.sight.is_sighting())
            });
            self.state.player.hiding = Some(witnesses);
        }
        let player = &mut self.state.player;
        let reappears = player.invisible == 1;
        for clock in [&mut player.breathless, &mut player.invisible, &mut player.scentless] {
            *clock = clock.saturating_sub(1);
        }
        if reappears {
            self.tell(Happening::Reappeared);
        }
    }
}
