//! A turn in progress, and the small changes to the world that all its phases share.

use std::sync::Arc;

use crate::ai::{Kind, MonsterId, Noise, Trigger};
use crate::game::Triggers;
use crate::game::{Caches, Event, Happening, State, TurnReport};
use crate::grid::{Field, Flood, Pos};
use crate::level::Level;
use crate::world::{Gait, Ground, Item, Overlay, Prop, PropKind};

pub struct Turn<'a> {
    pub level: &'a Level,
    pub state: &'a mut State,
    /// The player's field of view.
    pub sight: &'a mut Arc<Field>,
    pub caches: &'a mut Caches,
    /// The noises that have been made in this turn, and that nobody has heard yet.
    pub noises: Vec<(Noise, Pos)>,
    /// The monsters that have struck or been struck in this turn. The log does not say that they heard the fight.
    pub fighters: Vec<MonsterId>,
    /// Where the player stood as the turn began, and with how many relics.
    pub before: (Pos, u32),
    /// The count of sightings as the turn began, if the level has pressure and no alarm was up.
    pub sightings_while_calm: Option<u32>,
    /// The doors and items as they were before any monster acted. It is kept only for control-point steering.
    pub world_before: Option<Overlay>,
    /// The monsters that were in the player's sight as the turn began, in the order of their ids.
    pub(in crate::game) seen_before: Vec<MonsterId>,
    /// Where the triggers of habits were during this turn's sensing phase.
    pub triggers: Triggers,
    /// Each trigger caused by the player that a monster has noticed in this turn, with that monster's index.
    pub pulls: Vec<(usize, Trigger, Pos)>,
    pub(super) spare_script_steps: u32,
    pub(super) events: Vec<Event>,
}

impl<'a> Turn<'a> {
    pub fn new(
        level: &'a Level,
        state: &'a mut State,
        sight: &'a mut Arc<Field>,
        caches: &'a mut Caches,
    ) -> Self {
        let before = (state.player.pos, state.player.relics);
        let sightings_while_calm =
            (!level.pressure.steps.is_empty() && !state.is_alarm_up()).then_some(state.sightings);
        Self {
            sightings_while_calm,
            level,
            state,
            sight,
            caches,
            before,
            noises: Vec::new(),
            fighters: Vec::new(),
            world_before: None,
            seen_before: Vec::new(),
            triggers: Triggers::default(),
            pulls: Vec::new(),
            spare_script_steps: level.spare_script_steps,
            events: Vec::new(),
        }
    }

    pub(in crate::game) fn report(mut self) -> TurnReport {
        for event in self.events.iter_mut().filter(|event| event.witnessed) {
            let monster = event.what.named_monster().and_then(|id| self.state.monster(id));
            event.is_monster_seen |= monster.is_some_and(|it| self.sight.contains(it.body.pos));
        }
        self.state.memory.take_in(self.sight, self.level.terrain.layout());
        TurnReport { events: self.events.into() }
    }

    pub(in crate::game) fn look(&mut self) {
        *self.sight = self.caches.fields.get(
            self.state.ground(self.level),
            self.state.player.pos,
            self.level.player_sight,
        );
    }

    pub fn ground(&self) -> Ground<'_> {
        self.state.ground(self.level)
    }

    pub fn kind(&self, index: usize) -> &'a Kind {
        &self.level.spawn(self.state.monsters[index].id).kind
    }

    /// Records an event that the player always learns of.
    pub fn tell(&mut self, what: Happening) {
        self.record(what, true);
    }

    /// Records an event that the player learns of only if they can see `at`.
    pub fn show(&mut self, what: Happening, at: Pos) {
        self.record(what, self.sight.contains(at));
    }

    fn record(&mut self, what: Happening, witnessed: bool) {
        // A monster that the player has just felled is no longer on the list.
        let is_in_sight = |id| self.state.monster(id).is_none_or(|it| self.sight.contains(it.body.pos));
        let is_monster_seen = what
            .named_monster()
            .is_some_and(|id| self.seen_before.binary_search(&id).is_ok() && is_in_sight(id));
        self.events.push(Event { what, witnessed, is_monster_seen, player: self.state.player.pos });
    }

    pub fn swing(&mut self, door: Pos) {
        self.remember_tile(door);
        self.state.world.doors.toggle(door);
        self.state.lures.remove(Trigger::OpenDoor, door);
    }

    /// Puts a lamp out, or lights it.
    pub fn switch_lamp(&mut self, lamp: Pos) {
        self.remember_tile(lamp);
        self.state.world.dead_lamps.toggle(lamp);
        // Only the player puts lamps out.
        if !self.state.lures.remove(Trigger::DeadLamp, lamp) && self.level.rules.grows_suspicious {
            self.state.lures.add(Trigger::DeadLamp, lamp);
        }
    }

    pub fn place(&mut self, kind: PropKind, at: Pos, turns: u32) {
        self.state.world.remove(kind, at);
        self.state.world.props.push(Prop { kind, at, left: turns });
    }

    pub fn put_item(&mut self, pos: Pos, item: Item) {
        self.remember_tile(pos);
        self.state.world.items.put(pos, item);
    }

    pub fn take_item(&mut self, pos: Pos, item: Item) {
        self.remember_tile(pos);
        self.state.world.items.take(pos, item);
        if item == Item::Gold {
            self.state.lures.remove(Trigger::Coin, pos);
        }
    }

    /// Call before a tile changes, so that the player remembers it as it was.
    pub fn remember_tile(&mut self, pos: Pos) {
        let (tile, item) = (self.ground().tile(pos), self.state.world.items.at(pos).next());
        self.state.memory.remember_tile(pos, tile, item);
    }
}

/// The tile on which someone arrives when changing storey to `pos`: `pos` itself, or the nearest free tile.
pub fn landing(ground: Ground, flood: &mut Flood, pos: Pos, is_taken: impl Fn(Pos) -> bool) -> Option<Pos> {
    let on_the_storey = |tile: Pos| (tile.z == pos.z).then_some(1);
    flood.find(&ground.walker(Gait::BEAST), [pos], u32::MAX, on_the_storey, |tile, _| !is_taken(tile))
}
