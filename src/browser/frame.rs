//! Turns a frame into the rows that the page must paint again.

use ratatui::buffer::{Buffer, Cell, CellWidth};
use ratatui::layout::Rect;
use ratatui::style::Modifier;
use serde::Serialize;

use crate::ui::app::App;
use crate::ui::cells::{self, ink_and_paper};
use crate::ui::theme::Palette;

#[derive(Serialize)]
pub struct Row {
    y: usize,
    runs: Vec<Run>,
}

/// Neighbouring glyphs of one style and one width.
#[derive(Serialize)]
struct Run {
    glyphs: Vec<String>,
    /// The columns that each glyph takes.
    columns: u16,
    ink: String,
    paper: String,
    bold: bool,
    italic: bool,
    underlined: bool,
}

impl Run {
    fn of(cells: &[&Cell], palette: Palette) -> Self {
        let ([ink, paper], has) = (ink_and_paper(cells[0], palette), |it| cells[0].modifier.contains(it));
        Self {
            glyphs: cells.iter().map(|cell| cell.symbol().into()).collect(),
            columns: cells[0].cell_width().max(1),
            ink,
            paper,
            bold: has(Modifier::BOLD),
            italic: has(Modifier::ITALIC),
            underlined: has(Modifier::UNDERLINED),
        }
    }
}

/// The frame that the page is showing. It starts empty, so the first redraw returns every row.
#[derive(Default)]
pub struct ShownFrame(Buffer);

impl ShownFrame {
    pub fn redraw(&mut self, app: &App, area: Rect) -> Vec<Row> {
        let mut frame = Buffer::empty(area);
        app.draw(&mut frame);
        let old: Vec<Vec<&Cell>> =
            if self.0.area == area { cells::rows(&self.0).collect() } else { Vec::new() };
        let runs = |cells: &[&Cell]| {
            let runs = cells.chunk_by(|a, b| a.style() == b.style() && a.cell_width() == b.cell_width());
            runs.map(|run| Run::of(run, app.palette())).collect()
        };
        let changed = cells::rows(&frame).enumerate().filter(|(y, cells)| old.get(*y) != Some(cells));
        let rows = changed.map(|(y, cells)| Row { y, runs: runs(&cells) }).collect();
        self.0 = frame;
        rows
    }
}
