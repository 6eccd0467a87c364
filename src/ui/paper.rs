//! The background colours of the map's cells. They show the terrain, which leaves the glyphs free to show what is on it.

use ratatui::style::Color;
use strum::{EnumCount, VariantArray};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumCount, VariantArray)]
pub enum Paper {
    /// Unexplored map, and the background of all text.
    #[default]
    Unknown,
    Remembered,
    Dark,
    Floor,
    /// Light falls off from a lamp in three rings.
    Dim,
    Lit,
    Bright,
    Water,
    Glimpsed,
    Door,
    Wall,
    RememberedWall,
    Watched,
    /// A watched tile that the player cannot see.
    WatchedAfar,
    /// The status line and the hints.
    Band,
}

impl Paper {
    /// A true colour and one of the 256, for each of the dark, light and colour-blind palettes.
    fn colours(self) -> [(u32, u8); 3] {
        match self {
            Self::Unknown => [(0x121212, 233), (0xffffff, 231), (0x121212, 233)],
            Self::Remembered => [(0x1b1c21, 234), (0xf0f0f2, 255), (0x1b1c21, 234)],
            Self::Dark => [(0x191c45, 17), (0xc4c6ee, 189), (0x191c45, 17)],
            Self::Floor => [(0x32333a, 236), (0xe9e2d0, 254), (0x32333a, 236)],
            Self::Dim => [(0x3d3622, 237), (0xf7eebf, 230), (0x3d3a2c, 237)],
            Self::Lit => [(0x4b4020, 58), (0xfff0a0, 229), (0x48442f, 238)],
            Self::Bright => [(0x5a4a1c, 94), (0xffe970, 228), (0x544e32, 239)],
            Self::Water => [(0x103350, 23), (0xc0e4f8, 195), (0x103350, 23)],
            Self::Glimpsed => [(0x1c3032, 235), (0xd8efe8, 194), (0x1c3032, 235)],
            Self::Door => [(0x4a2c12, 238), (0xf0d2a8, 223), (0x3c2c1c, 58)],
            Self::Wall => [(0x6b6b78, 242), (0x8c8c98, 246), (0x6b6b78, 242)],
            Self::RememberedWall => [(0x4b4d5a, 239), (0xbdbdc6, 250), (0x44465a, 60)],
            Self::WatchedAfar => [(0x431715, 52), (0xffe0d8, 224), (0x40260a, 94)],
            Self::Band => [(0x1c1f2b, 234), (0xf6f6fa, 255), (0x1c1f2b, 234)],
            Self::Watched => [(0x8a1f1a, 88), (0xffb0a0, 217), (0x8a4a00, 130)],
        }
    }

    pub fn true_colour(self, palette: usize) -> Color {
        Color::from_u32(self.colours()[palette].0)
    }

    pub fn indexed(self, palette: usize) -> Color {
        Color::Indexed(self.colours()[palette].1)
    }
}
