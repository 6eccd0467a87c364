//! Blows, in both directions. Nothing is rolled.

use super::turn::Turn;
use super::{Blow, Happening, Outcome};
use crate::ai::{Danger, Noise};

/// How long control points remember where a monster was hurt.
const DANGER_TURNS: u32 = 30;

impl Turn<'_> {
    pub(super) fn strike_monster(&mut self, index: usize) {
        let kind = self.kind(index);
        let monster = &mut self.state.monsters[index];
        let (id, at) = (monster.id, monster.body.pos);
        let blow = if kind.invulnerable {
            Blow::Shrugged
        } else if !monster.mind.is_alert() {
            Blow::Felled
        } else if monster.body.armour > 0 {
            monster.body.armour -= 1;
            Blow::Absorbed
        } else {
            monster.body.hp -= 1;
            if monster.body.hp == 0 { Blow::Felled } else { Blow::Hurt }
        };
        self.noises.push((Noise::Fight, at));
        self.fighters.push(id);
        self.tell(Happening::Struck { id, blow });
        if matches!(blow, Blow::Hurt | Blow::Felled) {
            self.state.dangers.push(Danger { at, left: DANGER_TURNS });
        }
        if blow == Blow::Felled {
            self.state.monsters.remove(index);
            self.state.kills += 1;
            if let Some(item) = kind.carries {
                // One that phases may fall inside a wall, where nobody could fetch it.
                let lands = if self.ground().tile(at).is_passable() { at } else { self.state.player.pos };
                self.put_item(lands, item);
                self.tell(Happening::Dropped { id, item });
            }
        }
    }

    pub(super) fn strike_player(&mut self, index: usize, shot: bool) {
        let (id, damage) = (self.state.monsters[index].id, self.kind(index).damage);
        self.noises.push((Noise::Fight, self.state.player.pos));
        self.fighters.push(id);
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
