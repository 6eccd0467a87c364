//! The bot that runs from whatever it sees, keeps running for a while, and then keeps still.

use super::Bot;
use super::pilot::{Pilot, hurry};
use crate::game::{Command, Game, PlayerView};
use crate::grid::{Flood, Pos, Ways};

/// How far it goes on after the last sight of a monster.
const MOMENTUM: u32 = 12;
const LOOKAHEAD: u32 = 16;

pub struct Flee {
    pilot: Pilot,
    from_them: Flood,
    feared: Vec<Pos>,
    running: u32,
}

impl Flee {
    pub fn new(view: PlayerView) -> Self {
        Self { pilot: Pilot::new(view), from_them: Flood::default(), feared: Vec::new(), running: 0 }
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
        let (Pilot { chart, flood }, layout) = (&mut self.pilot, view.layout());
        self.from_them.fill(chart, self.feared.iter().copied(), 3 * LOOKAHEAD);
        let their_walk = |pos| self.from_them.steps(layout, pos).unwrap_or(4 * LOOKAHEAD);
        // The tile farthest from them that it gets to first; the unknown counts as a way on.
        let mut best = (0, view.pos());
        flood.find(
            chart,
            [view.pos()],
            LOOKAHEAD,
            |pos| (their_walk(pos) > 1).then_some(1),
            |pos, steps| {
                let promise = 2 * their_walk(pos)
                    + 20 * u32::from(chart.is_frontier(pos))
                    + chart.exits(pos).len() as u32 / 3;
                if steps < their_walk(pos) && promise.saturating_sub(steps) > best.0 {
                    best = (promise - steps, pos);
                }
                false
            },
        );
        hurry(view, chart, &flood.route(layout, best.1))
    }
}
