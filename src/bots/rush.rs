//! The bot that knows where everything is, and ignores every monster that is not in its way.

use super::bot::Bot;
use super::pilot::hurry;
use crate::game::{Command, Game};
use crate::grid::{Flood, Pos};
use crate::session::chart::Chart;
use crate::world::Item;

pub struct Rush {
    chart: Chart,
    flood: Flood,
}

impl Rush {
    pub fn new(game: &Game) -> Self {
        Self { chart: Chart::complete(game.ground()), flood: Flood::default() }
    }
}

impl Bot for Rush {
    fn choose(&mut self, game: &Game) -> Command {
        let (view, level) = (game.view(), game.level());
        self.chart.update(view);
        let carriers = game.inspect().filter(|it| it.kind().carries == Some(Item::Relic)).map(|it| it.pos());
        let relics: Vec<Pos> = game.state().world.items.relics().chain(carriers).collect();
        let is_goal = |pos| {
            if relics.is_empty() {
                level.terrain.tile(pos).is_exit() && !level.barred.contains(&pos)
            } else {
                relics.contains(&pos)
            }
        };
        let unhurtable: Vec<Pos> =
            view.monsters().filter(|it| it.kind.invulnerable).map(|it| it.pos).collect();
        let toll = |pos| Some(if unhurtable.contains(&pos) { 5 } else { 1 });
        let route = self.chart.route(&mut self.flood, view.pos(), toll, is_goal).unwrap_or_default();
        hurry(view, &self.chart, &route)
    }
}
