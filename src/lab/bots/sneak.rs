//! The bot that keeps out of sight, with nothing but the player's view.

use std::collections::BTreeMap;

use super::Bot;
use super::foresight::Foresight;
use super::pilot::{Pilot, hurry, is_dangerous, must_heal, threats};
use crate::game::{Command, Game, Mood, PlayerView, Potion, SeenMonster};
use crate::grid::{Dir, Pos, Ways};
use crate::level::{Goal, Level};
use crate::world::Tile;

/// After so many turns with no progress, it takes risks; after twice as many, it accepts being seen.
const PATIENCE: u32 = 15;
/// How long it runs on after the last sight of a pursuer.
const FLIGHT: u32 = 8;
/// For how many turns it avoids a tile that it has seen watched.
const RECALL: u32 = 25;

pub struct Sneak {
    pilot: Pilot,
    foresight: Foresight,
    may_kill: bool,
    /// When each tile was last seen to be watched.
    watched_on: BTreeMap<Pos, u32>,
    visited: BTreeMap<Pos, u32>,
    feared: Vec<Pos>,
    running: u32,
    stalled: u32,
    clock: u32,
}

fn is_calm(it: &SeenMonster) -> bool {
    matches!(it.mood, Mood::Calm | Mood::Curious | Mood::Asleep)
}

impl Sneak {
    pub fn new(view: PlayerView, level: &Level) -> Self {
        Self {
            pilot: Pilot::new(view),
            foresight: Foresight::default(),
            may_kill: !level.goals.contains(&Goal::NoKills),
            watched_on: BTreeMap::new(),
            visited: BTreeMap::new(),
            feared: Vec::new(),
            running: 0,
            stalled: 0,
            clock: 0,
        }
    }

    fn take_stock(&mut self, view: PlayerView) {
        self.clock += 1;
        let now = self.clock;
        self.pilot.chart.update(view);
        self.foresight.update(view, &self.pilot.chart);
        self.watched_on.retain(|&pos, &mut turn| now - turn < RECALL && !view.sees(pos));
        self.watched_on.extend(self.foresight.watched_now().map(|pos| (pos, now)));
        let is_fresh = self.visited.insert(view.pos(), now).is_none_or(|before| now - before > 4 * PATIENCE);
        self.stalled = if is_fresh { self.stalled.saturating_sub(3) } else { self.stalled + 1 };
        if threats(view).any(|it| it.kind.speed >= 100 && it.pos.is_near(view.pos(), it.kind.sight.max(3))) {
            (self.feared, self.running) = (threats(view).map(|it| it.pos).collect(), FLIGHT);
        }
    }

    fn prey<'a>(&self, view: PlayerView<'a>) -> Vec<SeenMonster<'a>> {
        view.monsters().filter(|it| self.may_kill && !it.kind.invulnerable && is_dangerous(it)).collect()
    }

    /// A blow that fells at once, or that must be struck because there is no getting away.
    fn attack(&self, view: PlayerView) -> Option<Command> {
        let (here, player, mut prey) = (view.pos(), view.player(), self.prey(view));
        let exits = self.pilot.chart.exits(here);
        prey.sort_by_key(|it| (!is_calm(it), it.hp));
        let is_cornered = player.breathless > 0 && player.invisibility == 0;
        let is_worth_a_blow =
            |it: &SeenMonster| is_calm(it) || it.hp < 3 || it.kind.damage < 2 || is_cornered;
        if let Some(it) = prey.iter().find(|it| exits.contains(&it.pos) && is_worth_a_blow(it)) {
            return here.dir_to(it.pos).map(Command::Move);
        }
        let is_pinned = self.stalled > PATIENCE / 2 && !self.foresight.is_watched(here);
        let is_worth_a_bolt = |it: &&SeenMonster| if is_calm(it) { is_pinned } else { it.hp <= player.bolts };
        let mark =
            prey.iter().filter(|it| view.allows(Command::Shoot(it.pos.x, it.pos.y))).find(is_worth_a_bolt)?;
        Some(Command::Shoot(mark.pos.x, mark.pos.y))
    }

    fn escape(&mut self, view: PlayerView) -> Command {
        let (here, player) = (view.pos(), view.player());
        let is_upon_me =
            |it: SeenMonster| it.mood == Mood::Chasing && it.kind.radar == 0 && it.pos.is_near(here, 2);
        if player.invisibility > 0 && player.invisible == 0 && threats(view).any(is_upon_me) {
            return Command::Drink(Potion::Invisibility);
        }
        let calm: Vec<Pos> = view.monsters().filter(is_calm).map(|it| it.pos).collect();
        let risk =
            |pos| 4 * u32::from(self.foresight.is_watched(pos) && calm.iter().any(|it| it.is_near(pos, 6)));
        let route = self.pilot.retreat(view, &self.feared, risk);
        let is_kept_out = |it: SeenMonster, door: Pos| !it.kind.opens_doors && it.pos != door;
        let is_behind = |door: Pos| view.tile(door) == Some(Tile::OpenDoor) && route.first() != Some(&door);
        match Dir::STRAIGHT.into_iter().find(|&dir| is_behind(here.step(dir))) {
            Some(dir) if threats(view).all(|it| is_kept_out(it, here.step(dir))) => Command::Close(dir),
            _ => hurry(view, &self.pilot.chart, &route),
        }
    }

    /// The step that it would like: at the back of a monster that is in its way, or else onward.
    fn wish(&mut self, view: PlayerView) -> Pos {
        let (here, prey) = (view.pos(), self.prey(view));
        let hunters: Vec<Pos> = threats(view).map(|it| it.pos).collect();
        let is_reckless = self.stalled > 2 * PATIENCE;
        let toll = |pos: Pos| {
            let crowding: u32 = hunters.iter().map(|it| 12 * 3u32.saturating_sub(it.span(pos))).sum();
            let eyes = if self.foresight.is_watched(pos) {
                30
            } else {
                6 * u32::from(self.watched_on.contains_key(&pos))
            };
            Some(1 + crowding + if is_reckless { eyes / 10 } else { eyes })
        };
        let is_prey = |pos| prey.iter().any(|it| it.pos == pos && is_calm(it));
        let unseen = |pos: Pos| (pos.is_near(here, 6) && !self.foresight.is_watched(pos)).then_some(1);
        let farthest = if self.stalled > PATIENCE / 2 { 12 } else { 4 };
        let stalk = self
            .pilot
            .chart
            .route(&mut self.pilot.flood, here, unseen, is_prey)
            .filter(|route| route.len() <= farthest);
        stalk.unwrap_or_else(|| self.pilot.route(view, toll)).first().copied().unwrap_or(here)
    }

    /// The wished step if none is safer, or else the safest.
    fn creep(&self, view: PlayerView, wish: Pos) -> Command {
        let (chart, here) = (&self.pilot.chart, view.pos());
        let ends_on = |pos| if chart.tile(pos) == Some(Tile::ShutDoor) { here } else { pos };
        let enough = if self.stalled > PATIENCE { 2 } else { usize::MAX };
        let is_free = |pos: &Pos| view.monsters().all(|it| it.pos != *pos);
        let options = chart
            .exits(here)
            .into_iter()
            .filter(|&pos| pos.z == here.z && ends_on(pos) == pos)
            .chain([here, wish]);
        let merit = |&pos: &Pos| {
            let safety = self.foresight.safe_turns(ends_on(pos), chart).min(enough);
            (safety, pos == wish, chart.tile(pos) == Some(Tile::Shadow))
        };
        let best = options.filter(is_free).max_by_key(merit).filter(|_| self.stalled <= 2 * PATIENCE);
        chart.command(here, best.unwrap_or(wish))
    }
}

impl Bot for Sneak {
    fn choose(&mut self, game: &Game) -> Command {
        let view = game.view();
        self.take_stock(view);
        if must_heal(view) {
            return Command::Drink(Potion::Healing);
        }
        if let Some(blow) = self.attack(view) {
            return blow;
        }
        if let Some(running) = self.running.checked_sub(1) {
            (self.running, self.stalled) = (running, 0);
            return self.escape(view);
        }
        let wish = self.wish(view);
        self.creep(view, wish)
    }
}
