//! Melee blows by monsters. Under rules 3 a monster announces a blow on a tile, and it lands there in the next turn.

use crate::ai::{Action, Attack, Reason};
use crate::game::{Deed, Happening, Sight, Turn};
use crate::grid::Pos;
use crate::world::PropKind;

impl Turn<'_> {
    /// Strikes straight after a step, at the tile where the monster believes the player to be.
    pub(in crate::game) fn lunge(&mut self, index: usize) -> Deed {
        let monster = &self.state.monsters[index];
        let has_shot = matches!(monster.decision.reason, Reason::FiresMoving { .. });
        let is_in_reach = |&at: &Pos| at.is_near(monster.body.pos, 1) && self.may_strike(index, at);
        match monster
            .decision
            .target
            .filter(|_| monster.decision.routine.spec().attack == Attack::OnClosing && !has_shot)
            .filter(is_in_reach)
        {
            Some(at) if self.level.rules.announces_blows => {
                let is_a_figure = at == self.state.player.pos || self.state.world.has(PropKind::Decoy, at);
                if is_a_figure {
                    self.wind_up(index, at);
                }
                Deed::Stepped
            }
            Some(at) if at == self.state.player.pos => {
                self.strike_player(index, false);
                Deed::Struck
            }
            Some(at) if self.break_decoy(index, at) => Deed::Struck,
            _ => Deed::Stepped,
        }
    }

    pub(in crate::game) fn walk_into_player(&mut self, index: usize) -> Deed {
        let (kind, at) = (self.kind(index), self.state.player.pos);
        let monster = &mut self.state.monsters[index];
        if monster.decision.routine.strikes() && self.level.rules.announces_blows {
            self.wind_up(index, at);
            return Deed::WoundUp;
        }
        if monster.decision.routine.strikes() {
            self.strike_player(index, false);
            return Deed::Struck;
        }
        monster.mind.sight(kind, monster.body.pos, at);
        if monster.sight != Sight::Sees {
            monster.sight = Sight::Felt;
            let id = monster.id;
            self.state.sightings = self.state.sightings.saturating_add(1);
            self.tell(Happening::RanInto { id, at });
        }
        Deed::Bumped
    }

    /// Whether a blow can reach `at`: any tile that the monster could step to, or an adjacent nook that it aims at.
    pub(in crate::game) fn may_strike(&self, index: usize, at: Pos) -> bool {
        let monster = &self.state.monsters[index];
        let is_aimed = monster.decision.target == Some(at) && monster.decision.routine.strikes();
        self.may_step(index, at)
            || is_aimed && self.ground().tile(at).is_nook() && self.ground().touches(monster.body.pos, at)
    }

    fn wind_up(&mut self, index: usize, at: Pos) {
        let monster = &mut self.state.monsters[index];
        let id = monster.id;
        monster.mind.blow = Some(at);
        monster.body.facing = monster.body.pos.dir_to(at).unwrap_or(monster.body.facing);
        self.show(Happening::WoundUp { id }, at);
    }

    /// Lands the announced blow on its tile. The monster does nothing else in this turn, except to announce its next
    /// blow if `may_follow_up` is set and the player is still in reach.
    pub(in crate::game) fn land_blow(&mut self, index: usize, at: Pos, may_follow_up: bool) {
        let (player, monster) = (self.state.player.pos, &mut self.state.monsters[index]);
        (monster.deed, monster.body.blocked) = (Deed::Struck, 0);
        // Another monster may have shoved this one aside since it announced the blow.
        let (id, is_in_reach) = (monster.id, monster.body.pos.span(at) <= 1);
        if is_in_reach && at == player {
            self.strike_player(index, false);
        } else if !(is_in_reach && self.break_decoy(index, at)) {
            self.show(Happening::Missed { id }, at);
        }
        let decision = &self.state.monsters[index].decision;
        let goes_for_player = decision.routine.strikes() && decision.action == Action::Step(player);
        if may_follow_up && goes_for_player && self.state.player.hp > 0 && self.may_strike(index, player) {
            self.wind_up(index, player);
        }
    }
}
