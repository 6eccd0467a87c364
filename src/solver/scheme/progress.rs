//! How far the player is from their goal: first in the doors and stairs that are left, and then in steps.

use crate::game::Game;
use crate::grid::{Flood, Grid, Pos};
use crate::world::{Gait, Item, Tile};

/// A door counts as this many steps, which is more than any walk across a small storey.
const STEPS_A_STAGE: u32 = 200;

/// The number of doors, stairs and relics that are still ahead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Stage(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Distance(u32);

impl Distance {
    pub const FARTHEST: Self = Self(u32::MAX);

    pub fn stage(self) -> Stage {
        Stage(self.0 / STEPS_A_STAGE)
    }

    pub fn steps(self) -> u32 {
        self.0 % STEPS_A_STAGE
    }
}

pub struct Progress {
    to_relic: Grid<u32>,
    to_exit: Grid<u32>,
    /// The distance from the relic to the exit, with a stage for taking it.
    way_out: u32,
}

impl Progress {
    pub fn towards_a_win(game: &Game) -> Self {
        let carriers = game.inspect().filter(|it| it.carries() == Some(Item::Relic)).map(|it| it.pos());
        let relics: Vec<Pos> = game.state().world.items.relics().chain(carriers).collect();
        let to_exit = distances(game, game.level().exits());
        let way_out = relics.iter().map(|&pos| to_exit[pos].saturating_add(STEPS_A_STAGE)).max().unwrap_or(0);
        Self { to_relic: distances(game, relics.into_iter()), to_exit, way_out }
    }

    pub fn towards(game: &Game, goal: Pos) -> Self {
        let to_goal = distances(game, [goal].into_iter());
        Self { to_relic: to_goal.clone(), to_exit: to_goal, way_out: 0 }
    }

    /// The distance that would be left if the player stood on this tile.
    pub fn from(&self, pos: Pos, game: &Game) -> Distance {
        let has_every_relic = game.state().player.relics >= game.level().relics;
        Distance(if has_every_relic {
            self.to_exit[pos]
        } else {
            self.to_relic[pos].saturating_add(self.way_out)
        })
    }
}

fn distances(game: &Game, goals: impl Iterator<Item = Pos>) -> Grid<u32> {
    let terrain = &game.level().terrain;
    let mut grid = Grid::filled(terrain.layout(), u32::MAX);
    let toll = |pos| {
        Some(if terrain.tile(pos).is_shut() || terrain.tile(pos) == Tile::StairsDown {
            STEPS_A_STAGE + 1
        } else {
            1
        })
    };
    Flood::default().find(&terrain.untouched().walker(Gait::THIEF), goals, u32::MAX, toll, |pos, steps| {
        grid.set(pos, steps);
        false
    });
    grid
}
