//! What monsters do besides stepping and striking.

use crate::ai::{Body, Chore, Noise, Reason, Routine, Supply, Trigger};
use crate::game::{Deed, HEALS, Happening, Monster, Turn};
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

    /// Starts the monster's chore at `at`. The monster faces that tile, and is blind from the next turn on.
    pub(in crate::game) fn begin_chore(&mut self, index: usize, at: Pos) -> Deed {
        let monster = &mut self.state.monsters[index];
        let (routine, pos) = (monster.decision.routine, monster.body.pos);
        monster.mind.noticed.retain(|&trigger, _| Some(trigger) != routine.spec().notices);
        match routine {
            // Another monster may have pocketed it earlier in this turn.
            Routine::Covet
                if !self.state.lures.all().iter().any(|it| (it.trigger, it.at) == (Trigger::Coin, at)) =>
            {
                return Deed::Stood;
            }
            Routine::Covet => self.take_item(at, Item::Gold),
            Routine::Gossip => {
                let Some(other) = self.listener_near(index, at) else { return Deed::Stood };
                self.set_chore(other, routine, pos);
                self.set_chore(index, routine, self.state.monsters[other].body.pos);
                return Deed::Worked;
            }
            _ => {}
        }
        self.set_chore(index, routine, at);
        Deed::Worked
    }

    fn set_chore(&mut self, index: usize, routine: Routine, at: Pos) {
        let monster = &mut self.state.monsters[index];
        let (id, pos) = (monster.id, monster.body.pos);
        // The extra turn offsets the countdown at the end of this turn.
        monster.mind.chore = Some(Chore { routine, at, left: routine.spec().chore_turns + 1 });
        monster.mind.noticed.remove(&Trigger::Listener);
        monster.body.facing = pos.dir_to(at).unwrap_or(monster.body.facing);
        self.show(Happening::BeganChore { id, routine }, pos);
    }

    /// The colleague who was on this tile as the turn began, if it is still close by and free to talk.
    fn listener_near(&self, index: usize, at: Pos) -> Option<usize> {
        let id = self.triggers.near(Trigger::Listener, at, 0).next()?.owner?;
        let other = self.state.monsters.binary_search_by_key(&id, |monster| monster.id).ok()?;
        let Monster { body, mind, .. } = &self.state.monsters[other];
        let is_free = !mind.is_alert() && mind.chore.is_none() && mind.blow.is_none();
        (other != index && is_free && body.pos.is_near(at, 2)).then_some(other)
    }

    /// Counts each chore down, and finishes those that are due. Light ends a doze early.
    pub(in crate::game) fn run_chores(&mut self) {
        for index in 0..self.state.monsters.len() {
            let mind = &mut self.state.monsters[index].mind;
            let Some(chore) = &mut mind.chore else { continue };
            chore.left = chore.left.saturating_sub(1);
            match (chore.left == 0).then(|| mind.end_chore()).flatten() {
                Some(Chore { routine: Routine::Relight, at, .. }) => self.relight(index, at),
                Some(Chore { routine: Routine::Latch, at, .. }) => self.latch(index, at),
                _ => {}
            }
        }
        for index in 0..self.state.monsters.len() {
            let Monster { body: Body { pos, .. }, ref mind, .. } = self.state.monsters[index];
            if mind.is_dozing() && !self.light_around(pos, 0).shades(self.ground(), pos) {
                self.state.monsters[index].mind.end_chore();
            }
        }
    }

    /// Shuts the door unless the doorway is blocked. Either way, the door stops being a lure.
    pub(super) fn latch(&mut self, index: usize, door: Pos) {
        let state = &*self.state;
        let is_clear = door != state.player.pos
            && state.index_at(door).is_none()
            && !state.is_doorway_blocked(self.level, door);
        if self.ground().tile(door) == Tile::OpenDoor && is_clear {
            self.swing(door);
            self.show(Happening::Latched { id: self.state.monsters[index].id }, door);
        }
        self.state.lures.remove(Trigger::OpenDoor, door);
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
