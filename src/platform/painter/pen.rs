//! Colours and attributes, and the codes that change them.

use std::fmt::Write;

use ratatui::buffer::Cell;
use ratatui::style::{Color, Modifier};

const ATTRIBUTES: [(Modifier, u8); 5] = [
    (Modifier::BOLD, 1),
    (Modifier::DIM, 2),
    (Modifier::ITALIC, 3),
    (Modifier::UNDERLINED, 4),
    (Modifier::REVERSED, 7),
];
const SHOWS_ON_A_BLANK: Modifier = Modifier::UNDERLINED.union(Modifier::REVERSED);

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Pen {
    fg: Ink,
    bg: Ink,
    modifier: Modifier,
}

impl Pen {
    pub fn change_to(&mut self, new: Self, out: &mut String) {
        let mut old = std::mem::replace(self, new);
        *out += "\x1b[";
        let lost = old.modifier - new.modifier;
        if lost.intersects(Modifier::BOLD | Modifier::DIM) {
            *out += "22;";
            old.modifier -= Modifier::BOLD | Modifier::DIM;
        }
        for (modifier, code) in ATTRIBUTES {
            if new.modifier.contains(modifier) && !old.modifier.contains(modifier) {
                let _ = write!(out, "{code};");
            } else if lost.contains(modifier) && code > 2 {
                let _ = write!(out, "2{code};");
            }
        }
        for (base, before, colour) in [(30, old.fg, new.fg), (40, old.bg, new.bg)] {
            if before != colour {
                colour.write(base, out);
            }
        }
        out.pop();
        out.push('m');
    }
}

/// A colour as a plain number, which compares faster than an enum. Its four bytes are its kind and its value.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Ink(u32);

impl Ink {
    const INDEXED: u8 = 1;
    const RGB: u8 = 2;

    #[inline]
    fn of(colour: Color) -> Self {
        Self(u32::from_le_bytes(match colour {
            Color::Indexed(index) => [Self::INDEXED, index, 0, 0],
            Color::Rgb(r, g, b) => [Self::RGB, r, g, b],
            // Themes use only indexed and RGB colours, so anything else is the terminal's default.
            _ => [0; 4],
        }))
    }

    /// `base` is 30 for the foreground and 40 for the background.
    fn write(self, base: u8, out: &mut String) {
        let _ = match self.0.to_le_bytes() {
            [Self::RGB, r, g, b] => write!(out, "{};2;{r};{g};{b};", base + 8),
            [Self::INDEXED, index @ 0..8, ..] => write!(out, "{};", base + index),
            [Self::INDEXED, index @ 8..16, ..] => write!(out, "{};", base + 52 + index),
            [Self::INDEXED, index, ..] => write!(out, "{};5;{index};", base + 8),
            _ => write!(out, "{};", base + 9),
        };
    }
}

/// What a cell looks like, small enough that comparing a screenful is quick.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct CellLook {
    /// An ASCII character, or else a hash of the symbol with the top bit set.
    symbol: u32,
    pub pen: Pen,
}

impl CellLook {
    pub fn cleared() -> Self {
        Self::of(&Cell::EMPTY)
    }

    #[inline]
    pub fn of(cell: &Cell) -> Self {
        let mix = |hash: u32, &byte: &u8| hash.wrapping_mul(257).wrapping_add(byte.into());
        let symbol = match *cell.symbol().as_bytes() {
            [byte] => byte.into(),
            ref bytes => 1 << 31 | bytes.iter().fold(0, mix),
        };
        Self { symbol, pen: Pen { fg: Ink::of(cell.fg), bg: Ink::of(cell.bg), modifier: cell.modifier } }
    }

    pub fn passes_for(self, other: Self) -> bool {
        self.symbol == other.symbol && self.suits(other.pen)
    }

    pub fn is_ascii(self) -> bool {
        self.symbol < 0x80
    }

    /// Whether the cell shows only its background, so that any pen with that background can draw it.
    pub fn is_blank(self) -> bool {
        self.symbol == u32::from(b' ') && !self.pen.modifier.intersects(SHOWS_ON_A_BLANK)
    }

    pub fn suits(self, pen: Pen) -> bool {
        self.pen == pen
            || self.is_blank() && self.pen.bg == pen.bg && !pen.modifier.intersects(SHOWS_ON_A_BLANK)
    }
}
