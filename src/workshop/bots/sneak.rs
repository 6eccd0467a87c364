//! The bot that keeps out of sight, with nothing but the player's view.

use std::collections::{BTreeMap, BTreeSet};

use super::Bot;
use super::pilot::{Pilot, hurry, is_dangerous, threats};
use crate::ai::{Looks, MonsterId};
use crate::game::{Command, Game, Mood, PlayerView, Potion, REACH, SeenMonster};
use crate::grid::{Dir, Pos, Ways, in_cone};
use crate::level::{Goal, Level};
use crate::terrain::Tile;

/// After so many turns with no progress, it accepts being seen.
const PATIENCE: u32 = 30;
/// How long it runs on after the last sight of a pursuer.
const FLIGHT: u32 = 8;
const WATCHED: u32 = 30;
/// For how many turns it avoids a tile that it has seen watched.
const RECALL: u32 = 25;

pub struct Sneak {
    pilot: Pilot,
    may_kill: bool,
    /// When each tile was last seen to be watched.
    watched_on: BTreeMap<Pos, u32>,
    last_seen: BTreeMap<MonsterId, Pos>,
    visited: BTreeMap<Pos, u32>,
    feared: Vec<Pos>,
    running: u32,
    stalled: u32,
    clock: u32,
}

impl Sneak {
    pub fn new(view: PlayerView, level: &Level) -> Self {
        Self {
            pilot: Pilot::new(view),
            may_kill: !level.goals.contains(&Goal::NoKills),
            watched_on: BTreeMap::new(),
            last_seen: BTreeMap::new(),
            visited: BTreeMap::new(),
            feared: Vec::new(),
            running: 0,
            stalled: 0,
            clock: 0,
        }
    }

    fn take_stock(&mut self, view: PlayerView, watched: &BTreeSet<Pos>) {
        self.clock += 1;
        let now = self.clock;
        self.pilot.chart.update(view);
        self.watched_on.retain(|&pos, &mut turn| now - turn < RECALL && !view.sees(pos));
        self.watched_on.extend(watched.iter().map(|&pos| (pos, now)));
        let is_fresh = self.visited.insert(view.pos(), now).is_none_or(|before| now - before > 2 * PATIENCE);
        self.stalled = if is_fresh { self.stalled.saturating_sub(3) } else { self.stalled + 1 };
    }

    /// Where the monsters in sight will be looking once they have taken their next steps.
    fn soon_watched(&mut self, view: PlayerView) -> BTreeSet<Pos> {
        let mut soon = BTreeSet::new();
        for it in view.monsters().filter(|it| it.mood != Mood::Asleep && is_dangerous(it)) {
            let is_walking = self.last_seen.insert(it.id, it.pos) != Some(it.pos);
            let ahead = if is_walking { it.pos.step(it.facing).step(it.facing) } else { it.pos };
            let would_see = |&pos: &Pos| {
                let reach = if view.tile(pos) == Some(Tile::Shadow) { 2 } else { it.kind.sight };
                ahead.is_within(pos, reach) && in_cone(it.pos, it.facing, it.kind.cone, pos)
            };
            if is_walking && it.kind.looks == Looks::Always {
                soon.extend(view.tiles_in_sight().filter(would_see));
            }
        }
        soon
    }

    /// A blow that fells at once, or that must be struck because there is no getting away.
    fn attack(&self, view: PlayerView, watched: &BTreeSet<Pos>) -> Option<Command> {
        let (here, player) = (view.pos(), view.player());
        let exits = self.pilot.chart.exits(here);
        let is_calm = |it: &SeenMonster| matches!(it.mood, Mood::Calm | Mood::Curious | Mood::Asleep);
        let mut targets: Vec<SeenMonster> =
            view.monsters().filter(|it| self.may_kill && !it.kind.invulnerable && is_dangerous(it)).collect();
        targets.sort_by_key(|it| (!is_calm(it), it.hp));
        let is_cornered = player.breathless > 1 && player.invisibility == 0;
        let is_alone = threats(view).count() <= 1;
        let can_outlast = |it: &SeenMonster| {
            is_alone && (it.hp - 1) * it.kind.damage < player.hp.min(3) + 2 * player.armour || is_cornered
        };
        if let Some(it) =
            targets.iter().find(|it| exits.contains(&it.pos) && (is_calm(it) || can_outlast(it)))
        {
            return here.dir_to(it.pos).map(Command::Move);
        }
        let is_pinned = self.stalled > PATIENCE / 3 && !watched.contains(&here);
        let is_worth_a_bolt =
            |it: &&SeenMonster| if is_calm(it) { is_pinned } else { it.hp <= player.bolts && it.hp < 3 };
        let mark = targets
            .iter()
            .filter(|it| player.bolts > 0 && here.is_within(it.pos, REACH))
            .find(is_worth_a_bolt)?;
        Some(Command::Shoot(mark.pos.x, mark.pos.y))
    }

    /// The safest tile within one step, for when the way on is watched.
    fn hide(&self, view: PlayerView, risk: impl Fn(Pos) -> u32) -> Command {
        let (chart, here) = (&self.pilot.chart, view.pos());
        let is_free = |pos: &Pos| {
            view.monsters().all(|it| it.pos != *pos) && chart.tile(*pos).is_some_and(Tile::is_passable)
        };
        let options = std::iter::once(here).chain(chart.exits(here).into_iter().filter(is_free));
        let exposure = |&pos: &Pos| (risk(pos), chart.tile(pos) != Some(Tile::Shadow));
        chart.command(here, options.min_by_key(exposure).unwrap_or(here))
    }

    fn escape(&mut self, view: PlayerView, route: &[Pos]) -> Command {
        let (here, player) = (view.pos(), view.player());
        let sees_me = |it: &SeenMonster| it.mood != Mood::Lost && it.kind.radar == 0;
        if player.invisibility > 0
            && player.invisible == 0
            && threats(view).any(|it| sees_me(&it) && it.pos.is_near(here, 3))
        {
            return Command::Drink(Potion::Invisibility);
        }
        let is_kept_out = |it: &SeenMonster, door: Pos| !it.kind.opens_doors && it.pos != door;
        let behind = |dir: &Dir| {
            view.tile(here.step(*dir)) == Some(Tile::OpenDoor) && route.first() != Some(&here.step(*dir))
        };
        match Dir::STRAIGHT.into_iter().find(behind) {
            Some(dir) if threats(view).all(|it| is_kept_out(&it, here.step(dir))) => Command::Close(dir),
            _ => hurry(view, &self.pilot.chart, route),
        }
    }
}

impl Bot for Sneak {
    fn choose(&mut self, game: &Game) -> Command {
        let view = game.view();
        let watched = view.watched();
        self.take_stock(view, &watched);
        if view.hp() <= 2 && view.player().healing > 0 {
            return Command::Drink(Potion::Healing);
        }
        if let Some(blow) = self.attack(view, &watched) {
            return blow;
        }
        let (soon, hunters) = (self.soon_watched(view), threats(view).collect::<Vec<_>>());
        let crowding =
            |pos: Pos| -> u32 { hunters.iter().map(|it| 12 * 3u32.saturating_sub(it.pos.span(pos))).sum() };
        let is_on_its_heels =
            |it: &&SeenMonster| it.kind.speed >= 100 && it.pos.is_near(view.pos(), it.kind.sight.max(4));
        if hunters.iter().any(|it| is_on_its_heels(&it)) {
            (self.feared, self.running) = (hunters.iter().map(|it| it.pos).collect(), FLIGHT);
        }
        if let Some(running) = self.running.checked_sub(1) {
            (self.running, self.stalled) = (running, 0);
            let calm: Vec<SeenMonster> =
                view.monsters().filter(|it| !self.feared.contains(&it.pos)).collect();
            let risk = |pos| {
                3 * u32::from(
                    calm.iter()
                        .any(|it| it.pos.is_near(pos, 1) || watched.contains(&pos) && it.pos.is_near(pos, 6)),
                )
            };
            let route = self.pilot.retreat(view, &self.feared, risk);
            return self.escape(view, &route);
        }
        let is_bold = self.stalled > PATIENCE;
        let recalled = std::mem::take(&mut self.watched_on);
        let risk = |pos: Pos| {
            let eyes = if watched.contains(&pos) {
                WATCHED
            } else {
                6 * u32::from(soon.contains(&pos) || recalled.contains_key(&pos))
            };
            crowding(pos) + if is_bold { eyes / 10 } else { eyes }
        };
        let route = self.pilot.route(view, |pos| Some(1 + risk(pos)));
        let command = match route.first() {
            Some(&next) if is_bold || risk(next) < WATCHED && risk(next) <= risk(view.pos()) => {
                self.pilot.chart.command(view.pos(), next)
            }
            _ => self.hide(view, risk),
        };
        self.watched_on = recalled;
        command
    }
}
