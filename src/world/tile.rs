//! The kinds of tile, and what each one blocks.

use serde::{Deserialize, Serialize};

/// What a tile is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Tile {
    /// Plain floor.
    Floor,
    /// Floor on which the player is seen only from close by.
    Shadow,
    /// Shallow water, which keeps no scent.
    Water,
    /// A way out of the level, written `<`.
    ExitUp,
    /// A way out of the level, written `>`.
    ExitDown,
    /// Stairs to the storey above.
    StairsUp,
    /// Stairs to the storey below.
    StairsDown,
    /// A door that stands open.
    OpenDoor,
    /// A door that blocks steps and sight until it is opened.
    ShutDoor,
    /// Blocks steps, not sight.
    Window,
    /// Wall or rock.
    Wall,
    /// Lights the tiles round it. It blocks steps, not sight.
    Lamp,
    /// A lamp that has been put out.
    DeadLamp,
    /// An alarm bell. It blocks steps, not sight.
    Bell,
    /// A place to hide, which only the player can enter.
    Hiding,
    /// A gap in a wall, for the player and for small monsters.
    Hole,
    /// A shut door that only a key opens.
    LockedDoor,
    /// A shut door that only the player can open.
    WedgedDoor,
}

impl Tile {
    /// Never passable, whatever is done to doors.
    #[inline]
    #[doc(hidden)]
    pub fn is_solid(self) -> bool {
        matches!(self, Self::Wall | Self::Window) || self.is_fixture()
    }

    #[inline]
    #[doc(hidden)]
    pub fn is_passable(self) -> bool {
        !self.is_solid() && !self.is_shut()
    }

    /// Ground with nothing built on it.
    #[inline]
    pub(crate) fn is_plain(self) -> bool {
        matches!(self, Self::Floor | Self::Shadow | Self::Water)
    }

    #[inline]
    #[doc(hidden)]
    pub fn is_opaque(self) -> bool {
        self == Self::Wall || self.is_shut()
    }

    #[inline]
    #[doc(hidden)]
    pub fn is_door(self) -> bool {
        self == Self::OpenDoor || self.is_shut()
    }

    #[inline]
    #[doc(hidden)]
    pub fn is_shut(self) -> bool {
        matches!(self, Self::ShutDoor | Self::LockedDoor | Self::WedgedDoor)
    }

    /// Whether the tile is an object that is used from a neighbouring tile.
    #[inline]
    pub(crate) fn is_fixture(self) -> bool {
        matches!(self, Self::Lamp | Self::DeadLamp | Self::Bell)
    }

    /// Whether the tile is too tight for most monsters, and for a dash.
    #[inline]
    #[doc(hidden)]
    pub fn is_nook(self) -> bool {
        matches!(self, Self::Hiding | Self::Hole)
    }

    #[inline]
    #[doc(hidden)]
    pub fn is_exit(self) -> bool {
        matches!(self, Self::ExitUp | Self::ExitDown)
    }

    #[inline]
    #[doc(hidden)]
    pub fn is_stairs(self) -> bool {
        matches!(self, Self::StairsUp | Self::StairsDown)
    }

    /// Stairs, or an exit.
    #[inline]
    pub(crate) fn is_way(self) -> bool {
        self.is_stairs() || self.is_exit()
    }

    /// The other end of these stairs, if they stand on `cell`.
    pub(crate) fn leads(self, layout: crate::grid::Layout, cell: usize) -> Option<usize> {
        match self {
            Self::StairsUp => Some(cell - layout.storey_len()),
            Self::StairsDown => Some(cell + layout.storey_len()),
            _ => None,
        }
    }

    /// Returns the tile's glyph in a level file. For a tile that needs a legend, it is the glyph that the lessons
    /// use.
    pub(crate) fn glyph(self) -> char {
        match self {
            Self::Floor => '.',
            Self::Shadow => ':',
            Self::Water => '~',
            Self::ExitUp | Self::StairsUp => '<',
            Self::ExitDown | Self::StairsDown => '>',
            Self::OpenDoor => '/',
            Self::ShutDoor => '+',
            Self::Window => '=',
            Self::Wall => '#',
            Self::Lamp => '&',
            Self::DeadLamp => '`',
            Self::Bell => 'A',
            Self::Hiding => '%',
            Self::Hole => 'O',
            Self::LockedDoor => 'L',
            Self::WedgedDoor => 'V',
        }
    }
}
