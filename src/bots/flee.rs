//! The bot that runs from whatever it sees, keeps running for a while, and then keeps still.

use super::bot::Bot;
use super::pilot::{Pilot, hurry};
use crate::game::{Command, Game, PlayerView};
use crate::grid::Pos;

/// The bot keeps running for this many turns after it last saw a monster.
const MOMENTUM: u32 = 12;

pub struct Flee {
    pilot: Pilot,
    feared: Vec<Pos>,
    running: u32,
}

impl Flee {
    pub fn new(view: PlayerView) -> Self {
        Self { pilot: Pilot::new(view), feared: Vec::new(), running: 0 }
    }
}

impl Bot for Flee {
    fn choose(&mut self, game: &Game) -> Command {
        let view = game.view();
        self.pilot.chart.update(view);
        if view.monsters().next().is_some() {
            (self.feared, self.running) = (view.monsters().map(|it| it.pos).collect(), MOMENTUM);
        }
        let Some(running) = self.running.checked_sub(1) else { return Command::Wait };
        self.running = running;
        let route = self.pilot.retreat(view, &self.feared, |_| 0);
        hurry(view, &self.pilot.chart, &route)
    }
}
