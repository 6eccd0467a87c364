//! Players made of code, for measuring levels.

mod flee;
mod foresight;
mod pilot;
mod rush;
mod sneak;
mod tricks;

use strum::{Display, EnumString, VariantArray};

use crate::dice::{Dice, Purpose};
use crate::game::{Command, Game};
use tricks::{Trick, Trickster};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantArray, clap::ValueEnum)]
#[strum(serialize_all = "lowercase")]
pub enum BotName {
    /// Knows the map, and takes the shortest way through anything
    Rush,
    /// Knows only what it has seen, and keeps out of sight
    Sneak,
    /// Runs from whatever it sees
    Flee,
    /// Moves at random
    Random,
    /// Stands still while a monster is in view
    Wait,
    /// Runs round the nearest obstacle when chased
    Pillar,
    /// Attacks everything that it sees
    Fight,
    /// Waits in shadow to strike
    Ambush,
    /// Shuts doors in its pursuers' faces
    Door,
    /// Goes up and down stairs when chased
    Stairs,
}

pub trait Bot {
    fn choose(&mut self, game: &Game) -> Command;
}

impl BotName {
    pub fn start(self, game: &Game) -> Box<dyn Bot> {
        let trickster = |trick| Box::new(Trickster::new(trick, game.view()));
        match self {
            Self::Rush => Box::new(rush::Rush::new(game)),
            Self::Sneak => Box::new(sneak::Sneak::new(game.view(), game.level())),
            Self::Flee => Box::new(flee::Flee::new(game.view())),
            Self::Random => Box::new(Random),
            Self::Wait => trickster(Trick::Wait),
            Self::Pillar => trickster(Trick::Pillar),
            Self::Fight => trickster(Trick::Fight),
            Self::Ambush => trickster(Trick::Ambush),
            Self::Door => trickster(Trick::Door),
            Self::Stairs => trickster(Trick::Stairs),
        }
    }
}

struct Random;

impl Bot for Random {
    fn choose(&mut self, game: &Game) -> Command {
        let mut dice = Dice::new(game.state().seed, Purpose::Bot, &[game.turn()]);
        dice.pick(&game.moves()).unwrap_or(Command::Wait)
    }
}
