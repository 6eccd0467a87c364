//! What monsters do besides stepping and striking.

use crate::ai::{Noise, Reason, Supply, Trigger};
use crate::game::{HEALS, Happening, Turn};
use crate::grid::Pos;
use crate::world::{Item, Tile};

impl Turn<'_> {
    pub(in crate::game) fn relight(&mut self, index: usize, lamp: Pos) {
        let monster = &mut self.state.monsters[index];
        monster.mind.noticed.remove(&Trigger::DeadLamp);
        let (id, pos) = (monster.id, monster.body.pos);
        if self.ground().tile(lamp) == Tile::DeadLamp {
            self.switch_lamp(lamp);
            self.show(Happening::Relit { id }, pos);
        }
    }

    pub(in crate::game) fn ring(&mut self, index: usize, bell: Pos) {
        let monster = &mut self.state.monsters[index];
        let Some(alarm) = &mut monster.mind.alarm else { return };
        alarm.is_reported = true;
        let (id, at) = (monster.id, alarm.at);
        if bell.z == self.state.player.pos.z {
            self.tell(Happening::Rang { id });
        }
        self.tell_the_storey(bell.z, Noise::Bell(id), at);
    }

    /// A monster that has come to look for a noise picks up the stone that made it.
    pub(in crate::game) fn pocket_stone(&mut self, index: usize) {
        let monster = &self.state.monsters[index];
        if let (Reason::LooksRound { .. }, Some(heard)) = (monster.decision.reason, monster.mind.heard)
            && heard.noise == Noise::Stone
            && self.state.world.items.at(heard.at).any(|item| item == Item::Stone)
        {
            self.show(Happening::Took { id: monster.id, item: Item::Stone }, monster.body.pos);
            self.take_item(heard.at, Item::Stone);
        }
    }

    pub(in crate::game) fn use_items(&mut self, index: usize, at: Pos) {
        let kind = self.kind(index);
        loop {
            let monster = &mut self.state.monsters[index];
            let (id, body) = (monster.id, &mut monster.body);
            let useful = |item| Some((item, body.use_for(kind, item)?));
            let Some((item, supply)) = self.state.world.items.at(at).find_map(useful) else { return };
            let amount = item.kind().per_pickup;
            match supply {
                Supply::Health => body.hp = (body.hp + HEALS).min(kind.hp),
                Supply::Ammunition => body.ammo = body.ammo.map(|ammo| ammo.saturating_add(amount)),
                Supply::Armour => body.armour = amount,
            }
            self.take_item(at, item);
            self.show(Happening::Took { id, item }, at);
        }
    }
}
