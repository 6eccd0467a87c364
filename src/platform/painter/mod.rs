//! Draws a frame with as few bytes of escape codes as it can.
//!
//! ratatui's crossterm backend spells the 16 basic colours as 256-colour codes, which simple
//! terminals lack, and it sends both colours and an absolute position for nearly every cell.

mod pen;

use std::fmt::Write;

use pen::{CellLook, Pen};
use ratatui::buffer::{Buffer, Cell, CellWidth};
use ratatui::layout::{Position, Rect};

use crate::ui::columns;

/// A run of cells in one row that can be drawn with no change of colour.
#[derive(Clone, Copy)]
struct Stroke {
    start: Position,
    length: u16,
    /// The look of one of its cells that is not blank, if there is one.
    look: CellLook,
}

impl Stroke {
    /// Extends the stroke to a later cell, unless moving the cursor there is shorter than drawing the gap again.
    fn extend(&mut self, to: Position, row: &[CellLook]) -> bool {
        let Some(gap) = row.get(usize::from(self.start.x + self.length)..usize::from(to.x)) else {
            return false;
        };
        let next = row[usize::from(to.x)];
        let look = [self.look].iter().chain(gap).copied().find(|cell| !cell.is_blank()).unwrap_or(next);
        let joins = self.start.y == to.y
            && (gap.len() <= 1 || gap.len() <= 3 && gap.iter().all(|cell| cell.is_ascii()))
            && gap.iter().chain([&self.look, &next]).all(|cell| cell.suits(look.pen));
        if joins {
            (self.length, self.look) = (to.x + 1 - self.start.x, look);
        }
        joins
    }
}

/// Terminals differ on the width of a wide glyph, and of one that is made of several characters.
/// The painter treats both as wide.
fn has_uncertain_width(cell: &Cell) -> bool {
    let mut letters = cell.symbol().chars();
    let is_simple = letters.next().is_some_and(columns::is_simple);
    letters.next().is_some() || !is_simple && cell.cell_width() > 1
}

#[derive(Default)]
pub struct Painter {
    frame: Buffer,
    shown: Vec<CellLook>,
    /// Whether each row has a wide glyph on the terminal.
    is_wide: Vec<bool>,
    pen: Pen,
    /// Where the terminal's cursor is, if that is known.
    cursor: Option<Position>,
    out: String,
}

impl Painter {
    /// Returns the codes that turn the last frame into the one that `draw` makes. `draw` must fill every cell.
    pub fn paint(&mut self, area: Rect, draw: impl FnOnce(&mut Buffer)) -> &str {
        self.out.clear();
        if self.frame.area != area {
            let frame = Buffer::empty(area);
            *self = Self {
                shown: vec![CellLook::cleared(); frame.content.len()],
                is_wide: vec![false; area.height.into()],
                frame,
                out: "\x1b[m\x1b[2J".into(),
                ..Self::default()
            };
        }
        draw(&mut self.frame);
        let mut strokes = Vec::new();
        for y in 0..area.height {
            let first = strokes.len();
            let gains_a_wide_glyph = self.take_in_row(y, &mut strokes);
            if gains_a_wide_glyph || self.is_wide[usize::from(y)] && strokes.len() > first {
                strokes.truncate(first);
                self.paint_whole_row(y);
            }
        }
        self.paint_strokes(strokes);
        &self.out
    }

    /// Records the row as shown, and adds strokes for its changed cells. Returns whether any of those is a wide glyph.
    fn take_in_row(&mut self, y: u16, strokes: &mut Vec<Stroke>) -> bool {
        let width = usize::from(self.frame.area.width);
        let cells = &self.frame.content[usize::from(y) * width..][..width];
        let row = &mut self.shown[usize::from(y) * width..][..width];
        let mut is_wide = false;
        for (x, cell) in cells.iter().enumerate() {
            let look = CellLook::of(cell);
            if row[x] != look && !std::mem::replace(&mut row[x], look).passes_for(look) {
                is_wide |= !look.is_ascii() && has_uncertain_width(cell);
                let start = Position::new(x as u16, y);
                if !strokes.last_mut().is_some_and(|stroke| stroke.extend(start, row)) {
                    strokes.push(Stroke { start, length: 1, look });
                }
            }
        }
        is_wide
    }

    /// Redraws a row from left to right. A row with a wide glyph needs this, since writing on half of
    /// one erases it all.
    fn paint_whole_row(&mut self, y: u16) {
        let (mut start, mut is_wide) = (Position::new(0, y), false);
        while let Some(cell) = self.frame.cell(start) {
            let width = cell.cell_width().max(1);
            let stroke = Stroke { start, length: 1, look: CellLook::of(cell) };
            if has_uncertain_width(cell) {
                // Blank the glyph's columns first: some terminals draw it in one column, and leave the next unchanged.
                self.put_blanks(stroke, width);
                self.put(stroke);
                (self.cursor, is_wide) = (None, true);
            } else {
                self.put(stroke);
            }
            start.x += width;
        }
        self.is_wide[usize::from(y)] = is_wide;
    }

    /// Draws all the strokes of one colour together, since a change of colour costs more bytes than a cursor move.
    fn paint_strokes(&mut self, mut strokes: Vec<Stroke>) {
        let mut pens = vec![self.pen];
        strokes.sort_by_cached_key(|stroke| {
            pens.iter().position(|&pen| stroke.look.suits(pen)).unwrap_or_else(|| {
                pens.push(stroke.look.pen);
                pens.len() - 1
            })
        });
        strokes.into_iter().for_each(|stroke| self.put(stroke));
    }

    /// Sets the colours for a stroke, and moves the cursor to its start.
    fn begin(&mut self, Stroke { start, look, .. }: Stroke) {
        if !look.suits(self.pen) {
            self.pen.change_to(look.pen, &mut self.out);
        }
        let _ = match self.cursor.filter(|at| at.y == start.y).and_then(|at| start.x.checked_sub(at.x)) {
            Some(0) => Ok(()),
            Some(1) => write!(self.out, "\x1b[C"),
            Some(columns) => write!(self.out, "\x1b[{columns}C"),
            None => write!(self.out, "\x1b[{};{}H", start.y + 1, start.x + 1),
        };
    }

    fn put_blanks(&mut self, stroke: Stroke, columns: u16) {
        self.begin(stroke);
        self.out.extend(std::iter::repeat_n(' ', columns.into()));
        self.cursor = None;
    }

    fn put(&mut self, stroke @ Stroke { start, length, .. }: Stroke) {
        self.begin(stroke);
        let cells = &self.frame.content[self.frame.index_of(start.x, start.y)..][..length.into()];
        self.out.extend(cells.iter().map(|cell| cell.symbol()));
        // Terminals differ on where the cursor is after the last column.
        let end = Position::new(start.x + length, start.y);
        self.cursor = (end.x < self.frame.area.width).then_some(end);
    }
}
