//! Text to read and scroll.

use std::cell::Cell;
use std::fmt::Display;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::{Gesture, Hint, hint_line, moved, put_lines, styled_lines};
use crate::grid::Dir;
use crate::ui::actions::Verb;
use crate::ui::app::{Desk, Request};
use crate::ui::theme::Role;

/// Pages are set to fit 80 columns.
pub const PAGE_WIDTH: u16 = 78;

pub struct Page {
    title: String,
    lines: Vec<Line<'static>>,
    /// Drawing brings it back within the text, since only then is the height known.
    top: Cell<usize>,
    rows: Cell<u16>,
}

impl Page {
    pub fn new(title: &str, lines: Vec<Line<'static>>) -> Self {
        Self { title: title.into(), lines, top: Cell::new(0), rows: Cell::new(1) }
    }

    pub fn scrolled_to_end(self) -> Self {
        Self { top: Cell::new(self.lines.len()), ..self }
    }

    pub fn trouble(title: &str, error: &impl Display, desk: &Desk) -> Self {
        Self::new(title, trouble_lines(error, PAGE_WIDTH, desk))
    }

    pub fn draw(&self, desk: &Desk, buffer: &mut Buffer) {
        let body = Rect::new(1, 2, buffer.area.width - 1, buffer.area.height - 3);
        let last_top = self.lines.len().saturating_sub(body.height.into());
        self.top.set(self.top.get().min(last_top));
        self.rows.set(body.height);
        buffer.set_stringn(1, 0, &self.title, body.width.into(), desk.theme.style(Role::Title));
        put_lines(&self.lines[self.top.get()..], body, buffer);
        let more = if self.top.get() < last_top { "scroll (there is more below)" } else { "scroll" };
        let scroll = (last_top > 0).then(|| Hint::moves(&[Dir::N, Dir::S], more, desk));
        hint_line(scroll.into_iter().chain([Hint::of(Verb::Cancel, "back", desk)]).collect(), desk, buffer);
    }

    pub fn react(&mut self, gesture: Gesture) -> Request {
        match (gesture.scroll(i32::from(self.rows.get()) - 1), gesture) {
            (Some(rows), _) => self.top.set(moved(self.top.get(), rows, self.lines.len())),
            (None, Gesture::Key(..)) => return Request::Back,
            (None, _) => {}
        }
        Request::Nothing
    }
}

/// An error's messages are wrapped, and its excerpts keep their columns.
pub fn trouble_lines(error: &impl Display, width: u16, desk: &Desk) -> Vec<Line<'static>> {
    let lines = |line: &str| match line.get(5..8) {
        Some(" | ") => vec![desk.theme.span(Role::Text, line.to_owned()).into()],
        _ => styled_lines(line, Role::Warning, width, desk),
    };
    error.to_string().lines().flat_map(lines).collect()
}
