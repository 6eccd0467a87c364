//! What a key can be bound to.

use std::fmt;

use strum::{Display, VariantArray};

use crate::game::Shortcut;
use crate::grid::Dir;
use crate::world::Item;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyAction {
    Move(Dir),
    Run(Dir),
    Do(Verb),
    /// A tool that has a key of its own.
    Use(Item),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Verb {
    Wait,
    Bide,
    Watch,
    Up,
    Down,
    Dash,
    Close,
    Steal,
    Trade,
    Knock,
    Tools,
    Explore,
    Fetch,
    Relic,
    Exit,
    TravelOn,
    Look,
    Inspector,
    Details,
    SeeEverything,
    NextMonster,
    PreviousMonster,
    Rewind,
    Hint,
    Why,
    Replay,
    Messages,
    Bestiary,
    Restart,
    Save,
    Quit,
    Help,
    Confirm,
    Cancel,
    Pause,
    Faster,
    Slower,
    Delete,
}

impl Verb {
    /// The verb's default keys, and its line on the help page.
    fn about(self) -> (&'static str, &'static str) {
        match self {
            Self::Wait => (". 5", "wait a turn"),
            Self::Bide => ("W", "wait for a patrol to pass"),
            Self::Watch => (",", "wait until a mind changes"),
            Self::Trade => ("p T", "trade a habit with a monster"),
            Self::Knock => ("!", "knock, to make a noise here"),
            Self::Up => ("<", "climb, or go to the way up"),
            Self::Down => (">", "descend, or go to the way down"),
            Self::Dash => ("d", "dash two tiles, loudly"),
            Self::Close => ("c", "shut a door"),
            Self::Steal => ("s", "steal from a calm monster"),
            Self::SeeEverything => ("V", "see every mind (unranked)"),
            Self::Tools => ("r", "choose a tool or an action"),
            Self::Explore => ("o", "explore"),
            Self::Fetch => ("g", "go to the nearest item"),
            Self::Relic => ("*", "go to the relic"),
            Self::Exit => ("E", "go to the exit"),
            Self::Details => ("D", "show or hide a mind's details"),
            Self::TravelOn => ("G", "go on with the last journey"),
            Self::Look => ("x", "look at a tile, or go to it"),
            Self::Inspector => ("Tab", "open or close the inspector"),
            Self::NextMonster => ("]", "inspect the next monster"),
            Self::PreviousMonster => ("[ Shift+Tab", "inspect the one before"),
            Self::Rewind => ("z", "take back a turn"),
            Self::Hint => ("a", "ask the solver for a hint"),
            Self::Why => ("w", "why was I caught?"),
            Self::Replay => ("v", "replay this game"),
            Self::Messages => ("m", "message history"),
            Self::Bestiary => ("M", "bestiary"),
            Self::Restart => ("R", "start again"),
            Self::Save => ("S", "save now"),
            Self::Quit => ("q", "save and quit"),
            Self::Help => ("? F1", "this page"),
            Self::Confirm => ("Enter", "do what the bottom line says"),
            Self::Cancel => ("Esc", "cancel, or go to the menu"),
            Self::Pause => ("Space", "play or pause a replay"),
            Self::Faster => ("+ =", "replay faster"),
            Self::Slower => ("-", "replay slower"),
            Self::Delete => ("Delete Backspace", "delete a replay from the menu"),
        }
    }
}

impl KeyAction {
    pub fn all() -> impl Iterator<Item = Self> {
        let dirs = Dir::VARIANTS.iter().copied();
        dirs.clone().map(Self::Move).chain(dirs.map(Self::Run)).chain(Self::all_but_moves())
    }

    /// Every action but moving and running, in the order of the help page.
    pub fn all_but_moves() -> impl Iterator<Item = Self> {
        let (before, after) = Verb::VARIANTS.split_at(Verb::Tools as usize);
        let shortcuts =
            Item::VARIANTS.iter().copied().filter(|&item| shortcut(item).is_some()).map(Self::Use);
        before.iter().copied().map(Self::Do).chain(shortcuts).chain(after.iter().copied().map(Self::Do))
    }

    /// Replaces each `{action}` in a brief with the text that `spell` gives for it. Other braces are left alone.
    pub fn spell_out(text: &str, spell: impl Fn(Self) -> String) -> String {
        if !text.contains('{') {
            return text.into();
        }
        Self::all().fold(text.into(), |text: String, it| text.replace(&format!("{{{it}}}"), &spell(it)))
    }

    /// The action's line on the help page.
    pub fn about(self) -> &'static str {
        match self {
            Self::Move(_) => "move",
            Self::Run(_) => "run",
            Self::Do(verb) => verb.about().1,
            Self::Use(item) => item.tool().map_or("", |tool| tool.order),
        }
    }

    pub fn default_keys(self) -> &'static str {
        // Shift turns an arrow clockwise, to the next diagonal.
        const MOVES: [&str; 8] = [
            "k Up 8",
            "u Shift+Up PgUp 9",
            "l Right 6",
            "n Shift+Right PgDn 3",
            "j Down 2",
            "b Shift+Down End 1",
            "h Left 4",
            "y Shift+Left Home 7",
        ];
        const RUNS: [&str; 8] =
            ["K", "U Shift+PgUp", "L", "N Shift+PgDn", "J", "B Shift+End", "H", "Y Shift+Home"];
        match self {
            Self::Move(dir) => MOVES[dir as usize],
            Self::Run(dir) => RUNS[dir as usize],
            Self::Do(verb) => verb.about().0,
            Self::Use(item) => shortcut(item).map_or("", |shortcut| shortcut.key),
        }
    }
}

pub fn shortcut(item: Item) -> Option<&'static Shortcut> {
    item.tool()?.shortcut.as_ref()
}

impl From<Verb> for KeyAction {
    fn from(verb: Verb) -> Self {
        Self::Do(verb)
    }
}

/// Writes the action's name in the key file.
impl fmt::Display for KeyAction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Move(dir) => write!(f, "move_{dir}"),
            Self::Run(dir) => write!(f, "run_{dir}"),
            Self::Do(verb) => verb.fmt(f),
            Self::Use(item) => f.write_str(shortcut(*item).map_or("", |shortcut| shortcut.action)),
        }
    }
}
