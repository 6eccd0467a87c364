//! The built-in bots, which play levels so that they can be measured.

mod bot;
mod flee;
mod goal_map;
pub mod pilot;
mod planner;
mod rush;
mod schemer;
mod sneak;
mod tricks;

use strum::{Display, EnumMessage, EnumString, IntoStaticStr, VariantArray};

use crate::dice::{Dice, Purpose};
use crate::game::{Command, Game};
pub use bot::Bot;
use sneak::{Manner, Sneak};
use tricks::{OneTrick, Tactic};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantArray)]
#[derive(EnumMessage, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum BotName {
    /// Knows the map, and takes the shortest way through anything
    Rush,
    /// Knows only what it has seen, and keeps out of sight
    Sneak,
    /// Sneaks, and fells whatever it safely can
    Backstab,
    /// Sneaks, and uses tools by what they would change
    Trickster,
    /// Trades habits and pulls levers, by what it knows
    Schemer,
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

impl BotName {
    pub fn start(self, game: &Game) -> Box<dyn Bot> {
        let one_trick = |trick| Box::new(OneTrick::new(trick, game.view()));
        match self {
            Self::Rush => Box::new(rush::Rush::new(game)),
            Self::Sneak => Box::new(Sneak::new(Manner::Sneak, game)),
            Self::Backstab => Box::new(Sneak::new(Manner::Backstab, game)),
            Self::Trickster => Box::new(Sneak::new(Manner::Trickster, game)),
            Self::Schemer => Box::new(schemer::Schemer::new(game)),
            Self::Flee => Box::new(flee::Flee::new(game.view())),
            Self::Random => Box::new(Random),
            Self::Wait => one_trick(Tactic::Wait),
            Self::Pillar => one_trick(Tactic::Pillar),
            Self::Fight => one_trick(Tactic::Fight),
            Self::Ambush => one_trick(Tactic::Ambush),
            Self::Door => one_trick(Tactic::Door),
            Self::Stairs => one_trick(Tactic::Stairs),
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
