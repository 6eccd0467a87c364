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

impl Pen {
    fn of(cell: &Cell) -> Self {
        Self { fg: cell.fg, bg: cell.bg, modifier: cell.modifier }
    }

    /// Whether a cell would look as it should if this pen drew it. A blank shows no foreground.
    fn serves(self, cell: &Cell) -> bool {
        let shows_on_a_blank = Modifier::UNDERLINED | Modifier::REVERSED;
        self == Self::of(cell)
            || cell.symbol() == " "
                && self.bg == cell.bg
                && !(self.modifier | cell.modifier).intersects(shows_on_a_blank)
    }
}

#[derive(Default)]
pub struct Painter {
    shown: Buffer,
    next: Buffer,
    pen: Pen,
    cursor: Option<(u16, u16)>,
    out: String,
}

impl Painter {
    pub fn paint(&mut self, area: Rect, draw: impl FnOnce(&mut Buffer)) -> &str {
        self.out.clear();
        if self.shown.area != area {
            (self.shown, self.next, self.pen, self.cursor) =
                (Buffer::empty(area), Buffer::empty(area), Pen::default(), None);
            self.out += "\x1b[m\x1b[2J";
        }
        self.next.reset();
        draw(&mut self.next);
        let (shown, next) = (std::mem::take(&mut self.shown), std::mem::take(&mut self.next));
        let width = usize::from(area.width.max(1));
        for ((old, new), y) in shown.content.chunks(width).zip(next.content.chunks(width)).zip(0..) {
            self.paint_row(old, new, y);
        }
        (self.shown, self.next) = (next, shown);
        &self.out
    }

    fn paint_row(&mut self, old: &[Cell], new: &[Cell], y: u16) {
        // A wide glyph covers the cell after it, which must be drawn again once the glyph is gone.
        let (mut x, mut dirty_until) = (0, 0);
        while let (Some(before), Some(cell)) = (old.get(x), new.get(x)) {
            let columns = if cell.symbol().len() == 1 { 1 } else { cell.symbol().width().max(1) };
            if x < dirty_until || before.symbol() != cell.symbol() || !Pen::of(before).serves(cell) {
                self.move_to(x as u16, y, new);
                self.change_pen(cell);
                self.out += cell.symbol();
                // Terminals differ on wide glyphs, and on where the cursor is after the last column.
                self.cursor = (columns == 1 && x + 1 < new.len()).then_some((x as u16 + 1, y));
                dirty_until = x + before.symbol().width();
            }
            x += columns;
        }
    }

    fn move_to(&mut self, x: u16, y: u16, row: &[Cell]) {
        let _ = match self.cursor {
            Some((from, same_row)) if same_row == y && from <= x => {
                let between = &row[usize::from(from)..usize::from(x)];
                if between.len() < 4
                    && between.iter().all(|cell| cell.symbol().len() == 1 && self.pen.serves(cell))
                {
                    return self.out.extend(between.iter().map(Cell::symbol));
                }
                write!(self.out, "\x1b[{}C", x - from)
            }
            _ => write!(self.out, "\x1b[{};{}H", y + 1, x + 1),
        };
    }

    fn change_pen(&mut self, cell: &Cell) {
        if self.pen.serves(cell) {
            return;
        }
        let (mut old, new) = (self.pen, Pen::of(cell));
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
