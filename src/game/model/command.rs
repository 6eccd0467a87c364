//! What the player can ask for, as values and as the words of a trace.

use std::fmt;
use std::str::FromStr;

use strum::{Display, EnumString, VariantArray};
use thiserror::Error;

use crate::ai::Routine;
use crate::game::{Target, Targeting};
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
    /// Use any other tool. Parse it from a word such as `use:NAME:X,Y`.
    Use(ToolUse),
    /// Take what the monster in this direction carries.
    Steal(Dir),
    /// Make a noise on the player's own tile.
    Knock,
    /// Throw one gold, silently, to this x and y.
    Toss(i32, i32),
    /// Swap a habit with a monster. Parse it from a word such as `trade:X,Y:GIVE:TAKE`.
    Trade(Trade),
}

/// A swap of one of the player's habits for one of a monster's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Trade {
    /// The monster's x and y, on the player's storey.
    pub(crate) at: (i32, i32),
    pub(crate) give: Routine,
    pub(crate) take: Routine,
}

impl Trade {
    fn parse(text: &str) -> Option<Self> {
        let [at, give, take] = text.split(':').collect::<Vec<_>>()[..] else { return None };
        Some(Self { at: parse_tile(at)?, give: Routine::named(give)?, take: Routine::named(take)? })
    }
}

/// A tool, and what it is used on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ToolUse {
    #[doc(hidden)]
    pub item: Item,
    /// An x and a y on the player's storey, for a tool that is aimed.
    pub(crate) at: Option<(i32, i32)>,
    pub(crate) routine: Option<Routine>,
}

impl ToolUse {
    /// Some tools have commands of their own.
    fn command(self) -> Command {
        match (self.item, self.at) {
            (Item::Stone, Some((x, y))) => Command::Throw(x, y),
            (Item::Bolts, Some((x, y))) => Command::Shoot(x, y),
            (Item::Gold, Some((x, y))) => Command::Toss(x, y),
            (Item::Healing, _) => Command::Drink(Potion::Healing),
            (Item::Invisibility, _) => Command::Drink(Potion::Invisibility),
            _ => Command::Use(self),
        }
    }

    /// Parses the text after `use:`, which must give exactly the arguments that the tool's targeting needs.
    fn parse(text: &str) -> Option<Self> {
        let mut parts = text.split(':');
        let name = parts.next()?;
        let item = *Item::VARIANTS.iter().find(|item| item.to_string() == name)?;
        let at = if item.tool()?.targeting == Targeting::Oneself {
            None
        } else {
            Some(parse_tile(parts.next()?)?)
        };
        let routine = if item.tool()?.targeting == Targeting::Routine {
            Some(Routine::named(parts.next()?)?)
        } else {
            None
        };
        parts.next().is_none().then_some(Self { item, at, routine })
    }
}

fn parse_tile(text: &str) -> Option<(i32, i32)> {
    let (x, y) = text.split_once(',')?;
    x.parse().ok().zip(y.parse().ok())
}

/// Something to drink.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Potion {
    /// Gives back hit points.
    Healing,
    /// Hides the player from sight for a few turns.
    Invisibility,
}

impl Command {
    pub(crate) fn using(item: Item, Target { at, routine }: Target) -> Self {
        let is_aimed = item.tool().is_some_and(|tool| tool.targeting != Targeting::Oneself);
        ToolUse { item, at: is_aimed.then_some((at.x, at.y)), routine }.command()
    }

    #[doc(hidden)]
    pub fn tool_use(self) -> Option<ToolUse> {
        let (item, at) = match self {
            Self::Use(tool_use) => return Some(tool_use),
            Self::Throw(x, y) => (Item::Stone, Some((x, y))),
            Self::Shoot(x, y) => (Item::Bolts, Some((x, y))),
            Self::Toss(x, y) => (Item::Gold, Some((x, y))),
            Self::Drink(Potion::Healing) => (Item::Healing, None),
            Self::Drink(Potion::Invisibility) => (Item::Invisibility, None),
            _ => return None,
        };
        Some(ToolUse { item, at, routine: None })
    }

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
            Self::Steal(dir) => write!(f, "steal:{dir}"),
            Self::Throw(x, y) => write!(f, "throw:{x},{y}"),
            Self::Shoot(x, y) => write!(f, "shoot:{x},{y}"),
            Self::Knock => f.write_str("knock"),
            Self::Toss(x, y) => write!(f, "toss:{x},{y}"),
            Self::Trade(Trade { at: (x, y), give, take }) => write!(f, "trade:{x},{y}:{give}:{take}"),
            Self::Drink(potion) => write!(f, "drink:{potion}"),
            Self::Use(ToolUse { item, at, routine }) => {
                write!(f, "use:{item}")?;
                if let Some((x, y)) = at {
                    write!(f, ":{x},{y}")?;
                }
                routine.map_or(Ok(()), |routine| write!(f, ":{routine}"))
            }
        }
    }
}

/// The error for a word that does not parse as a move.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error(
    "{0} is not a move; the moves are n ne e se s sw w nw up down wait knock, dash:DIR, close:DIR, steal:DIR, \
     toss:X,Y, trade:X,Y:GIVE:TAKE, throw:X,Y, shoot:X,Y, drink:healing, drink:invisibility, use:TOOL:X,Y and use:whisper:X,Y:ROUTINE"
)]
pub struct ParseCommandError(String);

impl FromStr for Command {
    type Err = ParseCommandError;

    fn from_str(word: &str) -> Result<Self, ParseCommandError> {
        let lower = word.to_ascii_lowercase();
        let command = match lower.split_once(':') {
            None if lower == "up" => Some(Self::Up),
            None if lower == "down" => Some(Self::Down),
            None if lower == "wait" => Some(Self::Wait),
            None if lower == "knock" => Some(Self::Knock),
            None => lower.parse().ok().map(Self::Move),
            Some(("dash", dir)) => dir.parse().ok().map(Self::Dash),
            Some(("close", dir)) => dir.parse().ok().map(Self::Close),
            Some(("steal", dir)) => dir.parse().ok().map(Self::Steal),
            Some(("throw", at)) => parse_tile(at).map(|(x, y)| Self::Throw(x, y)),
            Some(("shoot", at)) => parse_tile(at).map(|(x, y)| Self::Shoot(x, y)),
            Some(("toss", at)) => parse_tile(at).map(|(x, y)| Self::Toss(x, y)),
            Some(("trade", rest)) => Trade::parse(rest).map(Self::Trade),
            Some(("drink", potion)) => potion.parse().ok().map(Self::Drink),
            Some(("use", rest)) => ToolUse::parse(rest).map(ToolUse::command),
            Some(_) => None,
        };
        command.ok_or_else(|| ParseCommandError(quoted(word)))
    }
}
