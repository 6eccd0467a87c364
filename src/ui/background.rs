//! The background colours of the map's cells. They show the terrain, which leaves the glyphs free to show what is on it.

use ratatui::style::Color;
use strum::{EnumCount, VariantArray};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumCount, VariantArray)]
pub enum Background {
    /// Unexplored map, and the background of all text.
    #[default]
    Unknown,
    /// Floor that is out of sight, on a level that is not dark.
    Remembered,
    RememberedLit,
    /// Darkness looks the same in sight and out of it, since a paler shade would be taken for light.
    Dark,
    Floor,
    /// Light falls off from a lamp in three rings.
    Dim,
    Lit,
    Bright,
    Water,
    /// What is seen through a keyhole, or from the stairs.
    Glimpsed,
    Door,
    /// A hiding place or a hole.
    Refuge,
    /// Stairs or an exit.
    Way,
    Wall,
    RememberedWall,
    /// A watched tile that is within a few steps of the player.
    Watched,
    WatchedAfar,
    /// The selected monster, on the map and in the list.
    Selected,
    Panel,
    /// The status line and the hints.
    Band,
}

impl Background {
    /// An RGB colour and a 256-colour index, for each of the dark, light and colour-blind palettes.
    fn colours(self) -> [(u32, u8); 3] {
        match self {
            Self::Unknown => [(0x121212, 233), (0xffffff, 231), (0x121212, 233)],
            Self::Remembered => [(0x2a2926, 235), (0xf1efe9, 255), (0x26262a, 235)],
            Self::RememberedLit => [(0x3a3018, 58), (0xfaf3d2, 230), (0x333026, 237)],
            Self::Dark => [(0x1a1f48, 17), (0xb9bdea, 147), (0x1a1f48, 17)],
            Self::Floor => [(0x433f36, 237), (0xe9e0c6, 254), (0x3c3c3c, 237)],
            Self::Dim => [(0x4d411e, 94), (0xf7eab0, 229), (0x474433, 239)],
            Self::Lit => [(0x5a4a1e, 94), (0xffe98c, 228), (0x524e37, 239)],
            Self::Bright => [(0x68531d, 94), (0xffe066, 227), (0x5c573b, 240)],
            Self::Water => [(0x103c5c, 24), (0xb0dcf8, 153), (0x103c5c, 24)],
            Self::Glimpsed => [(0x1c3638, 236), (0xd8efe8, 194), (0x1c3638, 236)],
            Self::Door => [(0x5c3410, 95), (0xf0cc9c, 223), (0x583070, 54)],
            Self::Refuge => [(0x14502f, 22), (0xb4ecc0, 157), (0x144a58, 23)],
            Self::Way => [(0x2850b4, 26), (0xc4d8ff, 153), (0x2850b4, 26)],
            Self::Wall => [(0x6f7388, 245), (0x84869a, 245), (0x6f7388, 245)],
            Self::RememberedWall => [(0x484c62, 241), (0xaeb0c0, 249), (0x484c62, 241)],
            Self::Watched => [(0x9c241e, 124), (0xffa898, 210), (0x9a5000, 130)],
            Self::WatchedAfar => [(0x561c1c, 52), (0xffd4cc, 224), (0x58300a, 94)],
            Self::Selected => [(0x14586e, 23), (0xa8e4f0, 159), (0x14586e, 25)],
            Self::Panel => [(0x191b24, 234), (0xf6f6fa, 255), (0x191b24, 234)],
            Self::Band => [(0x21242f, 235), (0xf0f0f6, 255), (0x21242f, 235)],
        }
    }

    /// A true colour that barely stands out from this one, for the floor's dot and the wall's `#`.
    pub fn faint_ink(self, palette: usize) -> Color {
        let [_, red, green, blue] = self.colours()[palette].0.to_be_bytes();
        let is_darkened = green > 0x80 || matches!(self, Self::Wall | Self::RememberedWall);
        let shift = |channel: u8| if is_darkened { channel.saturating_sub(0x1c) } else { channel + 0x28 };
        Color::Rgb(shift(red), shift(green), shift(blue))
    }

    pub fn true_colour(self, palette: usize) -> Color {
        Color::from_u32(self.colours()[palette].0)
    }

    pub fn indexed(self, palette: usize) -> Color {
        Color::Indexed(self.colours()[palette].1)
    }
}
