//! What the screen and plain play both say of a session.

use crate::save::Summary;

pub const RESTART: &str = "Give up this game, and start again?";
pub const NO_HINTS: &str = "There are no hints in a heist.";
pub const NEVER_SEEN: &str = "Nobody has seen you.";

pub fn replace_game(old: &Summary) -> String {
    format!("A game of {} is in progress, at turn {}. Replace it with a new one?", old.title, old.turn)
}
