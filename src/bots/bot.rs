//! The interface of a built-in bot.

use crate::game::{Command, Game};

pub trait Bot {
    fn choose(&mut self, game: &Game) -> Command;
}
