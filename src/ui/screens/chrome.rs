//! The pieces that screens share.

use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use crate::grid::Dir;
use crate::text::wrap;
use crate::ui::actions::{Action, Verb};
use crate::ui::app::Desk;
use crate::ui::theme::Role;

pub const DIALOGUE_WIDTH: u16 = 56;

/// A key, and what it does here.
pub struct Hint {
    keys: String,
    label: String,
}

impl Hint {
    pub fn of(verb: Verb, label: impl Into<String>, desk: &Desk) -> Self {
        Self::spelt(desk.keys.name(verb.into()), label)
    }

    /// It names the arrows and page keys where they are bound, since newcomers look for them first.
    pub fn moves(dirs: &[Dir], label: &str, desk: &Desk) -> Self {
        let name = |&dir| {
            let familiar = desk.keys.keys(Action::Move(dir)).find_map(|key| match key.code {
                KeyCode::PageDown => Some("PgDn"),
                _ if desk.theme.is_ascii => None,
                KeyCode::Up => Some("↑"),
                KeyCode::Down => Some("↓"),
                KeyCode::Left => Some("←"),
                KeyCode::Right => Some("→"),
                _ => None,
            });
            familiar.map_or_else(|| desk.keys.name(Action::Move(dir)), String::from)
        };
        Self::spelt(dirs.iter().map(name).collect::<String>(), label)
    }

    fn spelt(keys: impl Into<String>, label: impl Into<String>) -> Self {
        Self { keys: keys.into(), label: label.into() }
    }

    fn width(&self) -> usize {
        self.keys.width() + 1 + self.label.width() + 2
    }
}

/// The bottom row: as many hints as fit, in order, and always the last.
pub fn hint_line(mut hints: Vec<Hint>, desk: &Desk, buffer: &mut Buffer) {
    let area = buffer.area;
    let mut width: usize = hints.iter().map(Hint::width).sum();
    while hints.len() > 1 && width > usize::from(area.width) + 1 {
        width -= hints.remove(hints.len() - 2).width();
    }
    let spans = |hint: Hint| {
        [
            desk.theme.span(Role::Key, hint.keys),
            " ".into(),
            desk.theme.span(Role::Faint, hint.label),
            "  ".into(),
        ]
    };
    put_line(
        &Line::from_iter(hints.into_iter().flat_map(spans)),
        Rect::new(1, area.height - 1, area.width - 1, 1),
        buffer,
    );
}

pub fn styled_lines(text: &str, role: Role, width: u16, desk: &Desk) -> Vec<Line<'static>> {
    wrap(text, width.into()).into_iter().map(|line| desk.theme.span(role, line).into()).collect()
}

/// As many as fit.
pub fn put_lines<'a>(lines: impl IntoIterator<Item = &'a Line<'a>>, area: Rect, buffer: &mut Buffer) {
    for (line, row) in lines.into_iter().zip(area.intersection(buffer.area).rows()) {
        put_line(line, row, buffer);
    }
}

/// Splitting text into graphemes takes much of a frame, and most spans do not need it.
fn put_line(line: &Line, row: Rect, buffer: &mut Buffer) {
    let mut x = row.x;
    for span in &line.spans {
        if span.content.chars().all(fills_one_cell) {
            let first = buffer.index_of(row.x, row.y);
            let cells = &mut buffer.content[first..][usize::from(x - row.x)..usize::from(row.width)];
            for (cell, glyph) in cells.iter_mut().zip(span.content.chars()) {
                cell.set_char(glyph).set_style(span.style);
                x += 1;
            }
        } else {
            x = buffer.set_span(x, row.y, span, row.right() - x).0;
        }
    }
}

/// It knows the ranges that the game's own text comes from, and is false of all else.
fn fills_one_cell(glyph: char) -> bool {
    matches!(glyph, ' '..='~' | '°'..='ÿ' | '•' | '←'..='↙' | '∘' | '─'..='◇')
}

/// A few lines in the middle of the screen.
pub fn dialogue(lines: Vec<Line>, buffer: &mut Buffer) {
    let area =
        buffer.area.centered(Constraint::Length(DIALOGUE_WIDTH), Constraint::Length(lines.len() as u16));
    put_lines(&lines, area, buffer);
}

#[cfg(test)]
#[test]
fn every_glyph_that_skips_the_general_way_is_one_column_wide() {
    let skipping = ('\0'..=char::MAX).filter(|&glyph| fills_one_cell(glyph));
    assert!(skipping.map(String::from).all(|glyph| glyph.width() == 1));
}
