//! The glyph and the role of each tile, mood and message.

use crate::ai::{Category, Routine};
use crate::game::{Happening, Mood, SeenMonster};
use crate::grid::Dir;
use crate::ui::theme::Role;
use crate::words::{self, Tone};
use crate::world::{PropKind, Tile};

pub type Look = (char, Role);

pub const WATCHED_FLOOR: char = '•';
/// The colour-blind theme stripes watched floor, since its orange would be taken for lamplight.
pub const WATCHED_STRIPE: char = '╲';
pub const HABIT: char = '◆';
pub const TOSSED_COIN: char = '¢';
pub const BLOW: char = '‼';
/// The glyph beside a monster that is asleep, or blind at a chore.
pub const BLIND: char = 'z';
pub const FALLEN: char = '†';
pub const FOOTSTEPS: char = '♪';
pub const RIPPLE: char = '˚';
pub const WALKED_INTO: char = '×';

/// No item or mark hides the glyphs of these tiles. That covers exits too, which share the glyphs of stairs.
pub const NEVER_HIDDEN: [Tile; 5] =
    [Tile::ShutDoor, Tile::LockedDoor, Tile::WedgedDoor, Tile::StairsUp, Tile::StairsDown];

/// A tile's glyph and role. Tiles that the player can use are bright, whether or not they are in sight.
pub fn tile_look(tile: Tile) -> Look {
    let role = match tile {
        Tile::ExitUp | Tile::ExitDown | Tile::StairsUp | Tile::StairsDown | Tile::Hiding | Tile::Hole => {
            Role::Way
        }
        Tile::Wall => Role::Wall,
        Tile::Floor | Tile::Shadow => return ('·', Role::Floor),
        Tile::Water | Tile::Window => Role::Water,
        Tile::OpenDoor
        | Tile::ShutDoor
        | Tile::LockedDoor
        | Tile::WedgedDoor
        | Tile::Bell
        | Tile::DeadLamp => Role::Door,
        Tile::Lamp => Role::Lamp,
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

/// The arrow for a step, or for the way that a monster faces.
pub fn arrow(dir: Dir) -> char {
    ['↑', '↗', '→', '↘', '↓', '↙', '←', '↖'][dir as usize]
}

/// The look of a prop that the player has placed. A wedge is drawn as a wedged door.
pub fn prop_look(kind: PropKind) -> Look {
    match kind {
        PropKind::Decoy => ('§', Role::Key),
        PropKind::Smoke => ('▓', Role::Faint),
        PropKind::Lodestone => ('^', Role::Key),
        PropKind::Wedge => tile_look(Tile::WedgedDoor),
    }
}

pub fn mood_role(mood: Mood) -> Role {
    match mood {
        Mood::Asleep => Role::Asleep,
        Mood::Calm => Role::Calm,
        Mood::Curious => Role::Curious,
        Mood::Noticed => Role::Noticed,
        Mood::Chasing => Role::Chasing,
        Mood::Lost => Role::Lost,
        Mood::Fleeing => Role::Fleeing,
    }
}

/// The glyph that stands for a mood, and what it means. A monster in any other mood shows which way it faces.
pub fn mood_badge(mood: Mood) -> Option<(char, &'static str)> {
    match mood {
        Mood::Asleep => Some((BLIND, "asleep or busy")),
        Mood::Noticed | Mood::Chasing => Some(('!', "after you")),
        Mood::Lost => Some(('?', "looks for you")),
        Mood::Calm | Mood::Curious | Mood::Fleeing => None,
    }
}

/// The mood that a monster is drawn in. One that is blind at a chore is drawn as a sleeper is.
pub fn shown_mood(it: &SeenMonster) -> Mood {
    if it.chore.is_some() { Mood::Asleep } else { it.mood }
}

/// Duties are drawn as ordinary text, so that habits and alarms stand out.
pub fn routine_role(routine: Routine) -> Role {
    match routine.spec().category {
        Category::Hostile => Role::Bad,
        Category::Seeking => Role::Thought,
        Category::Fleeing | Category::Habit => Role::Warning,
        Category::Duty => Role::Text,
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
