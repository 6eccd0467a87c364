//! What the player can ask for, as values and as the words of a trace.

use std::fmt;
use std::str::FromStr;

use strum::{Display, EnumString};
use thiserror::Error;

use crate::grid::{Dir, Way};
use crate::text::quoted;
use crate::world::Item;

/// One move of the player. It parses from, and prints as, a word of `trace --moves`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Command {
    /// A step, which opens a shut door or strikes a monster that is in the way.
    Move(Dir),
    /// Climb the stairs underfoot.
    Up,
    /// Go down the stairs underfoot.
    Down,
    /// Let a turn pass.
    Wait,
    /// Two tiles in a line, loudly.
    Dash(Dir),
    /// Shut a door.
    Close(Dir),
    /// Throw a stone at this x and y.
    Throw(i32, i32),
    /// Shoot a bolt at the monster at this x and y.
    Shoot(i32, i32),
    /// Drink a potion.
    Drink(Potion),
}

/// Something to drink.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Potion {
    /// Gives back hit points.
    Healing,
    /// Fools eyes for a few turns.
    Invisibility,
}

impl Potion {
    pub(crate) fn item(self) -> Item {
        match self {
            Self::Healing => Item::Healing,
            Self::Invisibility => Item::Invisibility,
        }
    }
}

impl Command {
    pub(crate) fn go(way: Way) -> Self {
        match way {
            Way::Flat(dir) => Self::Move(dir),
            Way::Up => Self::Up,
            Way::Down => Self::Down,
        }
    }
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Move(dir) => dir.fmt(f),
            Self::Up => f.write_str("up"),
            Self::Down => f.write_str("down"),
            Self::Wait => f.write_str("wait"),
            Self::Dash(dir) => write!(f, "dash:{dir}"),
            Self::Close(dir) => write!(f, "close:{dir}"),
            Self::Throw(x, y) => write!(f, "throw:{x},{y}"),
            Self::Shoot(x, y) => write!(f, "shoot:{x},{y}"),
            Self::Drink(potion) => write!(f, "drink:{potion}"),
        }
    }
}

/// A word that is no move.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error(
    "{0} is not a move; the moves are n ne e se s sw w nw up down wait, dash:DIR, close:DIR, \
     throw:X,Y, shoot:X,Y, drink:healing and drink:invisibility"
)]
pub struct ParseCommandError(String);

impl FromStr for Command {
    type Err = ParseCommandError;

    fn from_str(word: &str) -> Result<Self, ParseCommandError> {
        let tile = |text: &str| {
            let (x, y) = text.split_once(',')?;
            x.parse().ok().zip(y.parse().ok())
        };
        let lower = word.to_ascii_lowercase();
        let command = match lower.split_once(':') {
            None if lower == "up" => Some(Self::Up),
            None if lower == "down" => Some(Self::Down),
            None if lower == "wait" => Some(Self::Wait),
            None => lower.parse().ok().map(Self::Move),
            Some(("dash", dir)) => dir.parse().ok().map(Self::Dash),
            Some(("close", dir)) => dir.parse().ok().map(Self::Close),
            Some(("throw", at)) => tile(at).map(|(x, y)| Self::Throw(x, y)),
            Some(("shoot", at)) => tile(at).map(|(x, y)| Self::Shoot(x, y)),
            Some(("drink", potion)) => potion.parse().ok().map(Self::Drink),
            Some(_) => None,
        };
        command.ok_or_else(|| ParseCommandError(quoted(word)))
    }
}

/// Why a command was not played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message says it")]
pub enum Refusal {
    #[error("the game is over")]
    GameOver,
    #[error("a wall is in the way")]
    Wall,
    #[error("a window is in the way")]
    Window,
    #[error("a shut door is in the way")]
    ShutDoor,
    #[error("nobody can cut a corner")]
    Corner,
    #[error("a monster is in the way")]
    Monster,
    #[error("no stairs lead that way from here")]
    NoStairs,
    #[error("there is no room at the other end of the stairs")]
    NoRoom,
    #[error("there is no dashing in this level")]
    NoDash,
    #[error("you are still out of breath from the last dash")]
    OutOfBreath,
    #[error("there is no open door there")]
    NoOpenDoor,
    #[error("you have no {}", .0.noun())]
    NoItem(Item),
    #[error("you cannot see that tile")]
    OutOfSight,
    #[error("that is too far")]
    TooFar,
    #[error("there is no monster there to shoot")]
    NoTarget,
    #[error("you are not hurt")]
    NotHurt,
}
