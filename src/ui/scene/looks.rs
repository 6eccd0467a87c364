//! The glyph and the role of each tile, mood and message.

use crate::game::{Happening, Mood};
use crate::grid::Dir;
use crate::ui::paper::Paper;
use crate::ui::theme::Role;
use crate::words::{self, Tone};
use crate::world::{PropKind, Tile};

pub const WATCHED_FLOOR: char = '•';
pub const HABIT: char = '◆';
pub const TOSSED_COIN: char = '¢';
pub const BLOW: char = '‼';
pub const NOTICING: &str = "∴";
/// It stands before the count of a monster that is blind at a chore.
pub const BLIND: char = 'z';
pub const FALLEN: char = '†';
pub const RIPPLE: char = '˚';
pub const WALKED_INTO: char = '×';

/// The map shows these whatever lies on them. An exit has the glyph of stairs.
pub const NEVER_HIDDEN: [Tile; 5] =
    [Tile::ShutDoor, Tile::LockedDoor, Tile::WedgedDoor, Tile::StairsUp, Tile::StairsDown];

pub fn tile_look(tile: Tile, is_in_sight: bool) -> (char, Role) {
    let role = match tile {
        Tile::ExitUp | Tile::ExitDown | Tile::StairsUp | Tile::StairsDown => Role::Way,
        // Walls keep one colour, so that the plan of a level does not flicker as the player walks.
        Tile::Wall => Role::Wall,
        _ if !is_in_sight => Role::Remembered,
        Tile::Floor => return ('·', Role::Floor),
        Tile::Shadow => Role::Shadow,
        Tile::Water | Tile::Window => Role::Water,
        Tile::OpenDoor | Tile::ShutDoor | Tile::LockedDoor | Tile::WedgedDoor | Tile::Bell => Role::Door,
        Tile::Lamp => Role::Lit,
        Tile::DeadLamp => Role::Shadow,
        Tile::Hiding | Tile::Hole => Role::Good,
    };
    (tile_glyph(tile), role)
}

pub fn tile_glyph(tile: Tile) -> char {
    match tile {
        Tile::Lamp => '☼',
        Tile::DeadLamp => '○',
        Tile::Bell => 'Ω',
        Tile::Hiding => '∩',
        Tile::Hole => 'ø',
        Tile::LockedDoor => '╬',
        Tile::WedgedDoor => '±',
        _ => tile.glyph(),
    }
}

/// The look of a tile in sight. Floor is drawn as lit or dark, which shows whether it would hide the player.
pub fn lit_look(tile: Tile, is_lit: bool, is_dark: bool) -> (char, Role) {
    match tile {
        Tile::Floor | Tile::Shadow if is_lit => ('·', Role::Lit),
        Tile::Floor if is_dark => tile_look(Tile::Shadow, true),
        _ => tile_look(tile, true),
    }
}

/// A tile's background. `brightness` is how many steps farther the light on a tile in sight would reach.
pub fn paper(tile: Tile, is_in_sight: bool, brightness: Option<u32>, is_dark: bool) -> Paper {
    match (tile, brightness) {
        (Tile::Wall, _) if is_in_sight => Paper::Wall,
        (Tile::Wall, _) => Paper::RememberedWall,
        _ if !is_in_sight => Paper::Remembered,
        _ if tile.is_door() => Paper::Door,
        (Tile::Water, _) => Paper::Water,
        _ if tile.is_nook() => Paper::Dark,
        (_, Some(0)) => Paper::Dim,
        (_, Some(1 | 2)) => Paper::Lit,
        (_, Some(_)) => Paper::Bright,
        _ if is_dark || tile == Tile::Shadow => Paper::Dark,
        _ => Paper::Floor,
    }
}

/// The point beside a monster that shows which way it faces.
pub fn facing(dir: Dir) -> char {
    ['▴', '◥', '▸', '◢', '▾', '◣', '◂', '◤'][dir as usize]
}

/// The look of a prop that the player has placed. A wedge is drawn as a wedged door.
pub fn prop_look(kind: PropKind) -> (char, Role) {
    match kind {
        PropKind::Decoy => ('§', Role::Key),
        PropKind::Smoke => ('▓', Role::Faint),
        PropKind::Lodestone => ('^', Role::Key),
        PropKind::Wedge => tile_look(Tile::WedgedDoor, true),
    }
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
