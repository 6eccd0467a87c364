//! The glyph and the role of each tile, mood and message.

use crate::game::{Happening, Mood};
use crate::ui::theme::Role;
use crate::words::{self, Tone};
use crate::world::Tile;

pub const WATCHED_FLOOR: char = '•';
pub const WALKED_INTO: char = '×';

pub fn tile_look(tile: Tile, is_in_sight: bool) -> (char, Role) {
    let role = match tile {
        Tile::ExitUp | Tile::ExitDown | Tile::StairsUp | Tile::StairsDown => Role::Way,
        // Walls keep one colour, so that the plan of a level does not flicker as the player walks.
        Tile::Wall => Role::Wall,
        _ if !is_in_sight => Role::Remembered,
        Tile::Floor => return ('·', Role::Floor),
        Tile::Shadow => Role::Shadow,
        Tile::Water | Tile::Window => Role::Water,
        Tile::OpenDoor | Tile::ShutDoor => Role::Door,
    };
    (tile.glyph(), role)
}

/// The mark that lists put beside a monster, and its colours.
pub fn mood_look(mood: Mood) -> (&'static str, Role) {
    match mood {
        Mood::Asleep => ("z", Role::Asleep),
        Mood::Calm => ("", Role::Calm),
        Mood::Curious => ("?", Role::Curious),
        Mood::Noticed => ("!", Role::Noticed),
        Mood::Chasing => ("!!", Role::Chasing),
        Mood::Lost => ("??", Role::Lost),
        Mood::Fleeing => ("<<", Role::Fleeing),
    }
}

pub fn tone_role(what: Happening) -> Role {
    match words::tone(what) {
        Tone::Plain => Role::Text,
        Tone::Good => Role::Good,
        Tone::Warning => Role::Warning,
        Tone::Bad => Role::Bad,
    }
}
