//! The end of a turn. Whatever wakes, gets up, clears or expires does so here, so that the watched tiles on the screen
//! are exact for the next turn.

use crate::ai::{Gain, Wakes};
use crate::game::{Happening, Sight, Turn};
use crate::level::Knack;
use crate::world::{Prop, PropKind, Tile};

impl Turn<'_> {
    /// Applies pressure: every so many turns, and at each new alarm, one monster gains a habit or a wider cone.
    pub(in crate::game) fn add_pressure(&mut self) {
        let (pressure, state) = (&self.level.pressure, &mut *self.state);
        let index = state.pressure.steps_taken as usize;
        let Some(&(id, gain)) = pressure.steps.get(index) else { return };
        let is_a_new_alarm = self.sightings_while_calm.is_some_and(|before| state.sightings > before);
        if !is_a_new_alarm && state.turn < state.pressure.next_turn(pressure) {
            return;
        }
        (state.pressure.steps_taken, state.pressure.last_turn) = (state.pressure.steps_taken + 1, state.turn);
        let up = state.monsters.iter_mut().map(|it| (it.id, &mut it.mind.overrides));
        let mut all = up.chain(state.fallen.iter_mut().map(|it| (it.id, &mut it.overrides)));
        if let Some((_, overrides)) = all.find(|it| it.0 == id) {
            match gain {
                Gain::Habit(habit) => overrides.add_habit(&self.level.spawn(id).kind, habit),
                Gain::Cone(degrees) => overrides.widened = Some(degrees),
            }
        }
        // `passed` is indexed by the monster's list of routines, which may have just changed.
        state.monsters.iter_mut().filter(|it| it.id == id).for_each(|it| it.decision.passed.clear());
        self.tell(Happening::Pressed { index });
    }

    /// Runs every countdown. The same loop clears the `Crowd` grid, to save a second pass over thousands of monsters.
    pub(in crate::game) fn run_clocks(&mut self) {
        for index in 0..self.state.monsters.len() {
            let wakes_now =
                self.state.player.relics > 0 && self.kind(index).wakes == Wakes::WhenARelicIsTaken;
            let keeps_used_habit = self.kind(index).keeps_used_habit;
            let monster = &mut self.state.monsters[index];
            if keeps_used_habit {
                monster.mind.overrides.keep_if_given(monster.decision.routine);
            }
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
