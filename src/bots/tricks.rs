//! Bots that each lean on one trick, to show that no single trick beats sneaking.

use super::bot::Bot;
use super::pilot::{Pilot, hurry, is_dangerous, must_heal, threats};
use crate::game::{Command, Game, PlayerView, SeenMonster};
use crate::grid::{Dir, Pos, Ways};
use crate::world::Tile;

/// The bot tries its tactic for this many turns, and then heads for the goal for as many.
const TURNS_PER_TRY: u32 = 25;

#[derive(Clone, Copy)]
pub enum Tactic {
    Wait,
    Pillar,
    Fight,
    Ambush,
    Door,
    Stairs,
}

pub struct OneTrick {
    trick: Tactic,
    pilot: Pilot,
    spent: u32,
    /// The turns for which the bot still acts as if it were being chased.
    wary: u32,
}

impl OneTrick {
    pub fn new(trick: Tactic, view: PlayerView) -> Self {
        Self { trick, pilot: Pilot::new(view), spent: 0, wary: 0 }
    }

    fn try_trick(&mut self, view: PlayerView) -> Option<Command> {
        let here = view.pos();
        let enemies: Vec<SeenMonster> = view.monsters().filter(is_dangerous).collect();
        let prey: Vec<Pos> = enemies.iter().filter(|it| !it.kind.invulnerable).map(|it| it.pos).collect();
        let in_reach = self.pilot.chart.exits(here).into_iter().find(|pos| prey.contains(pos));
        let blow = in_reach.and_then(|pos| here.dir_to(pos)).map(Command::Move);
        let tile_is = |tile| move |pos| view.tile(pos) == Some(tile);
        match self.trick {
            Tactic::Wait => blow.or((!enemies.is_empty()).then_some(Command::Wait)),
            Tactic::Fight => self.towards(view, 30, |pos| prey.contains(&pos)),
            Tactic::Ambush if enemies.is_empty() => None,
            Tactic::Ambush => blow.or_else(|| self.towards(view, 6, tile_is(Tile::Shadow))),
            _ if self.wary == 0 => None,
            Tactic::Pillar => self.circle(view),
            Tactic::Door => {
                let is_clear = |pos| enemies.iter().all(|it| it.pos != pos);
                let door = |tile| {
                    Dir::STRAIGHT
                        .into_iter()
                        .find(|&dir| tile_is(tile)(here.step(dir)) && is_clear(here.step(dir)))
                };
                door(Tile::OpenDoor)
                    .map(Command::Close)
                    .or(blow)
                    .or(door(Tile::ShutDoor).map(|_| Command::Wait))
            }
            Tactic::Stairs => match view.tile(here) {
                Some(Tile::StairsUp) => blow.or(Some(Command::Up)),
                Some(Tile::StairsDown) => blow.or(Some(Command::Down)),
                _ => self.towards(view, 12, |pos| view.tile(pos).is_some_and(Tile::is_stairs)),
            },
        }
    }

    fn towards(&mut self, view: PlayerView, limit: usize, is_goal: impl Fn(Pos) -> bool) -> Option<Command> {
        let Pilot { chart, flood, .. } = &mut self.pilot;
        let on_the_storey = |pos: Pos| pos.is_near(view.pos(), limit as u32).then_some(1);
        let route =
            chart.route(flood, view.pos(), on_the_storey, is_goal).filter(|route| route.len() <= limit)?;
        Some(route.first().map_or(Command::Wait, |&next| chart.command(view.pos(), next)))
    }

    /// Steps to the neighbouring tile that is the longest walk from the pursuers. Ties go to a tile beside a wall.
    fn circle(&mut self, view: PlayerView) -> Option<Command> {
        let (Pilot { chart, flood, .. }, here) = (&mut self.pilot, view.pos());
        threats(view).next()?;
        flood.fill(chart, threats(view).map(|it| it.pos), 20);
        let hugs = |pos: Pos| Dir::ALL.iter().any(|&dir| !chart.is_open_at(pos.step(dir)));
        let safety = |&pos: &Pos| (flood.steps(view.layout(), pos), hugs(pos), chart.exits(pos).len());
        Some(
            chart.command(
                here,
                chart.exits(here).into_iter().filter(|pos| pos.z == here.z).max_by_key(safety)?,
            ),
        )
    }
}

impl Bot for OneTrick {
    fn choose(&mut self, game: &Game) -> Command {
        let view = game.view();
        self.pilot.chart.update(view);
        self.wary = if threats(view).next().is_some() { 4 } else { self.wary.saturating_sub(1) };
        let trick = self.try_trick(view).filter(|_| !must_heal(view));
        self.spent = if trick.is_some() { self.spent + 1 } else { 0 };
        trick.filter(|_| self.spent % (2 * TURNS_PER_TRY) < TURNS_PER_TRY).unwrap_or_else(|| {
            let unhurtable: Vec<Pos> =
                view.monsters().filter(|it| it.kind.invulnerable).map(|it| it.pos).collect();
            let route = self.pilot.route(view, |pos| Some(if unhurtable.contains(&pos) { 9 } else { 1 }));
            hurry(view, &self.pilot.chart, &route)
        })
    }
}
