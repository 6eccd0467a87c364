//! The end of a turn. Whatever wakes, gets up, clears or runs out does so here, so that the tint is exact for the next.

use super::turn::Turn;
use super::{Happening, Sight};
use crate::ai::Wakes;
use crate::world::{Prop, PropKind};

impl Turn<'_> {
    /// It also empties the crowd, since every pass over thousands of monsters counts.
    pub(super) fn run_clocks(&mut self) {
        for index in 0..self.state.monsters.len() {
            let wakes_now =
                self.state.player.relics > 0 && self.kind(index).wakes == Wakes::WhenARelicIsTaken;
            let monster = &mut self.state.monsters[index];
            let (id, pos) = (monster.id, monster.body.pos);
            self.caches.crowd.put(pos, None);
            let is_woken = wakes_now && !std::mem::replace(&mut monster.mind.scars.is_woken, true);
            if monster.mind.tick(monster.sight.is_sighting() || monster.sight == Sight::Decoy) {
                monster.mind.is_fooled = false;
                self.search_after_pursuit(index);
            }
            if is_woken {
                self.show(Happening::Woke { id }, pos);
            }
        }
        self.state.trail.fade(self.state.turn);
        self.state.dangers.retain_mut(|danger| {
            danger.left = danger.left.saturating_sub(1);
            danger.left > 0
        });
        self.wear_out_props();
        self.let_the_fallen_rise();
        self.run_players_clocks();
    }

    fn wear_out_props(&mut self) {
        for Prop { kind, at, left } in self.state.world.props.clone() {
            if left <= 1 {
                if kind == PropKind::Wedge {
                    self.freeze(at);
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
        // One who saw them hide forgets it as it calms down.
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
