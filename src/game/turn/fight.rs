//! Damage dealt by and to the player. Combat has no randomness.

use crate::ai::{Danger, Noise};
use crate::game::{Blow, Deed, Happening, Outcome, Turn};
use crate::grid::Pos;
use crate::level::Knack;
use crate::world::PropKind;

/// How long control points remember where a monster was hurt.
const DANGER_TURNS: u32 = 30;

impl Turn<'_> {
    pub(in crate::game) fn strike_monster(&mut self, index: usize) {
        let kind = self.kind(index);
        let monster = &mut self.state.monsters[index];
        let (id, at) = (monster.id, monster.body.pos);
        monster.mind.end_chore();
        let blow = if kind.invulnerable {
            Blow::Shrugged
        } else if monster.body.armour > 0
            && (monster.mind.is_alert() || self.level.rules.armour_turns_any_blow)
        {
            monster.body.armour -= 1;
            // It turns to face the player, since otherwise a second blow from behind would fell it.
            if self.level.rules.armour_turns_any_blow {
                monster.body.facing = at.dir_to(self.state.player.pos).unwrap_or(monster.body.facing);
            }
            Blow::Absorbed
        } else if !monster.mind.is_alert() {
            Blow::Felled
        } else {
            monster.body.hp -= 1;
            if monster.body.hp == 0 { Blow::Felled } else { Blow::Hurt }
        };
        if !self.level.has(Knack::Cosh) {
            self.noises.push((Noise::Fight, at));
        }
        self.fighters.push(id);
        self.tell(Happening::Struck { id, blow });
        if matches!(blow, Blow::Hurt | Blow::Felled) {
            self.state.dangers.push(Danger { at, left: DANGER_TURNS });
        }
        if blow == Blow::Felled {
            let monster = self.state.monsters.remove(index);
            self.state.kills += u32::from(!monster.mind.overrides.has_fallen);
            if let Some(item) = monster.mind.overrides.carries(kind) {
                // A monster that phases may fall inside a wall, where nobody could fetch what it drops.
                let lands = if self.ground().tile(at).is_passable() { at } else { self.state.player.pos };
                self.put_item(lands, item);
                self.tell(Happening::Dropped { id, item });
            }
            if self.level.rules.felled_get_up {
                self.lay_down(monster);
            }
        }
    }

    /// A shot goes where it was aimed. It passes through a decoy, and leaves it standing.
    pub(in crate::game) fn shoot(&mut self, index: usize, at: Pos) -> Deed {
        let monster = &mut self.state.monsters[index];
        monster.body.ammo = monster.body.ammo.map(|ammo| ammo.saturating_sub(1));
        let (id, pos) = (monster.id, monster.body.pos);
        if at == self.state.player.pos {
            self.strike_player(index, true);
        } else {
            self.noises.push((Noise::Fight, at));
            self.show(Happening::ShotDecoy { id }, pos);
        }
        Deed::Struck
    }

    /// Breaks the decoy on this tile. Returns whether there was one.
    pub(in crate::game) fn break_decoy(&mut self, index: usize, at: Pos) -> bool {
        let is_there = self.state.world.has(PropKind::Decoy, at);
        if is_there {
            let id = self.state.monsters[index].id;
            self.state.world.remove(PropKind::Decoy, at);
            self.noises.push((Noise::Fight, at));
            self.fighters.push(id);
            self.show(Happening::BrokeDecoy { id }, at);
        }
        is_there
    }

    pub(in crate::game) fn strike_player(&mut self, index: usize, shot: bool) {
        let (id, damage) = (self.state.monsters[index].id, self.kind(index).damage);
        self.noises.push((Noise::Fight, self.state.player.pos));
        self.fighters.push(id);
        self.state.player.hiding = None;
        if damage > 0 && self.state.player.armour > 0 {
            self.state.player.armour -= 1;
            self.tell(Happening::Hit { id, shot, damage: None });
            if self.state.player.armour == 0 {
                self.tell(Happening::ArmourBroke);
            }
            return;
        }
        self.state.player.hp = self.state.player.hp.saturating_sub(damage);
        self.tell(Happening::Hit { id, shot, damage: Some(damage) });
        if self.state.player.hp == 0 {
            self.state.outcome = Outcome::Dead;
            self.tell(Happening::Died { id });
        }
    }
}
