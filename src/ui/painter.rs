//! Turns a frame into the fewest escape codes that will do.
//!
//! ratatui's crossterm backend spells the 16 basic colours as 256-colour codes, which simple
//! terminals lack, and it sends both colours and an absolute position for nearly every cell.

use std::fmt::Write;

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier};
use unicode_width::UnicodeWidthStr;

const ATTRIBUTES: [(Modifier, u8); 5] = [
    (Modifier::BOLD, 1),
    (Modifier::DIM, 2),
    (Modifier::ITALIC, 3),
    (Modifier::UNDERLINED, 4),
    (Modifier::REVERSED, 7),
];

#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Pen {
    fg: Color,
    bg: Color,
    modifier: Modifier,
}

/// What a cell looks like, small enough that comparing a screenful is quick.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Look {
    /// The bytes of one character, or a hash of a longer symbol.
    symbol: u32,
    pen: Pen,
}

const SHOWS_ON_A_BLANK: Modifier = Modifier::UNDERLINED.union(Modifier::REVERSED);

impl Look {
    const BLANK: Self = Self {
        symbol: b' ' as u32,
        pen: Pen { fg: Color::Reset, bg: Color::Reset, modifier: Modifier::empty() },
    };

    fn of(cell: &Cell) -> Self {
        let look = Self {
            symbol: cell.symbol().bytes().fold(0, |bytes: u32, byte| bytes.rotate_left(8) ^ u32::from(byte)),
            pen: Pen { fg: cell.fg, bg: cell.bg, modifier: cell.modifier },
        };
        if look.is_blank() { Self { pen: Pen { bg: cell.bg, ..Pen::default() }, ..look } } else { look }
    }

    /// A blank shows only its background, so any pen with that one can draw it.
    fn is_blank(self) -> bool {
        self.symbol == Self::BLANK.symbol && !self.pen.modifier.intersects(SHOWS_ON_A_BLANK)
    }

    fn suits(self, pen: Pen) -> bool {
        self.pen == pen
            || self.is_blank() && self.pen.bg == pen.bg && !pen.modifier.intersects(SHOWS_ON_A_BLANK)
    }
}

#[derive(Default)]
pub struct Painter {
    frame: Buffer,
    shown: Vec<Look>,
    /// The rows that have a wide glyph on the terminal.
    wide_rows: Vec<usize>,
    pen: Pen,
    /// An index into the frame, where it is known.
    cursor: Option<usize>,
    out: String,
}

impl Painter {
    /// `draw` must fill every cell.
    pub fn paint(&mut self, area: Rect, draw: impl FnOnce(&mut Buffer)) -> &str {
        self.out.clear();
        if self.frame.area != area {
            let frame = Buffer::empty(area);
            *self = Self {
                shown: vec![Look::BLANK; frame.content.len()],
                frame,
                out: "\x1b[m\x1b[2J".into(),
                ..Self::default()
            };
        }
        draw(&mut self.frame);
        let mut changed = Vec::new();
        for (index, (shown, cell)) in self.shown.iter_mut().zip(&self.frame.content).enumerate() {
            let look = Look::of(cell);
            if std::mem::replace(shown, look) != look {
                changed.push(index);
            }
        }
        self.paint_wide_rows(&mut changed);
        // A colour costs more bytes than a move, so each is sent once.
        while let Some(&first) =
            changed.iter().find(|&&index| self.shown[index].suits(self.pen)).or(changed.first())
        {
            self.change_pen(self.shown[first]);
            let (now, later) =
                changed.into_iter().partition::<Vec<_>, _>(|&index| self.shown[index].suits(self.pen));
            now.into_iter().for_each(|index| self.put(index));
            changed = later;
        }
        &self.out
    }

    /// Writing on half of a wide glyph wipes the other half, so such rows are drawn whole, in order.
    fn paint_wide_rows(&mut self, changed: &mut Vec<usize>) {
        let width = usize::from(self.frame.area.width);
        let columns = |painter: &Self, index: usize| painter.frame.content[index].symbol().width().max(1);
        let is_wide = |index: usize| self.shown[index].symbol > 0x7f && columns(self, index) > 1;
        let is_in_a_wide_row = |&&index: &&usize| is_wide(index) || self.wide_rows.contains(&(index / width));
        let mut rows: Vec<usize> =
            changed.iter().filter(is_in_a_wide_row).map(|index| index / width).collect();
        rows.dedup();
        changed.retain(|index| !rows.contains(&(index / width)));
        self.wide_rows.retain(|row| !rows.contains(row));
        for row in rows {
            let mut index = row * width;
            while index < (row + 1) * width {
                self.change_pen(self.shown[index]);
                self.put(index);
                if columns(self, index) > 1 {
                    self.cursor = None;
                    self.wide_rows.push(row);
                }
                index += columns(self, index);
            }
        }
    }

    fn put(&mut self, index: usize) {
        let width = usize::from(self.frame.area.width);
        let (x, y) = (index % width, index / width);
        let _ = match self.cursor.map(|cursor| (cursor, cursor % width, cursor / width)) {
            Some((cursor, ..)) if cursor == index => Ok(()),
            Some((_, from, row)) if row == y && from < x => write!(self.out, "\x1b[{}C", x - from),
            Some((_, from, row)) if row + 1 == y && from >= x && from - x < 4 => {
                // In raw mode a line feed goes straight down.
                self.out.push('\n');
                self.out.extend(std::iter::repeat_n('\x08', from - x));
                Ok(())
            }
            _ => write!(self.out, "\x1b[{};{}H", y + 1, x + 1),
        };
        self.out += self.frame.content[index].symbol();
        // Terminals differ on where the cursor is after the last column.
        self.cursor = (x + 1 < width).then_some(index + 1);
    }

    fn change_pen(&mut self, look: Look) {
        if look.suits(self.pen) {
            return;
        }
        let (mut old, new) = (self.pen, look.pen);
        self.out += "\x1b[";
        let lost = old.modifier - new.modifier;
        if lost.intersects(Modifier::BOLD | Modifier::DIM) {
            self.out += "22;";
            old.modifier -= Modifier::BOLD | Modifier::DIM;
        }
        for (modifier, code) in ATTRIBUTES {
            if new.modifier.contains(modifier) && !old.modifier.contains(modifier) {
                let _ = write!(self.out, "{code};");
            } else if lost.contains(modifier) && code > 2 {
                let _ = write!(self.out, "2{code};");
            }
        }
        for (base, before, colour) in [(30, old.fg, new.fg), (40, old.bg, new.bg)] {
            if before != colour {
                write_colour(&mut self.out, base, colour);
            }
        }
        self.out.pop();
        self.out.push('m');
        self.pen = new;
    }
}

/// `base` is 30 for the foreground and 40 for the background.
fn write_colour(out: &mut String, base: u8, colour: Color) {
    let _ = match colour {
        Color::Rgb(r, g, b) => write!(out, "{};2;{r};{g};{b};", base + 8),
        Color::Indexed(index @ 0..8) => write!(out, "{};", base + index),
        Color::Indexed(index @ 8..16) => write!(out, "{};", base + 52 + index),
        Color::Indexed(index) => write!(out, "{};5;{index};", base + 8),
        // Themes give every other colour by number.
        _ => write!(out, "{};", base + 9),
    };
}
