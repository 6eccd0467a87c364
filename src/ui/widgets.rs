//! Drawing helpers that the screens share: key hints, wrapped text and dialogues.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::input::actions::KeyAction;
use super::input::key::KeyCode;
use crate::grid::Dir;
use crate::source::Report;
use crate::ui::columns::{is_simple, width, wrap};
use crate::ui::settings::Settings;
use crate::ui::theme::Role;

pub const DIALOGUE_WIDTH: u16 = 56;

/// A key, and what it does here.
#[derive(Clone)]
pub struct KeyHint {
    keys: String,
    label: String,
}

impl KeyHint {
    pub fn of(action: impl Into<KeyAction>, label: impl Into<String>, settings: &Settings) -> Self {
        Self { keys: settings.keys.name(action), label: label.into() }
    }

    /// A hint for movement keys. It names the arrows and page keys if they are bound, since newcomers look for those.
    pub fn moves(dirs: &[Dir], label: &str, settings: &Settings) -> Self {
        let name = |&dir| {
            let familiar = settings.keys.keys(KeyAction::Move(dir)).find_map(|key| match key.code {
                KeyCode::PageDown => Some("PgDn"),
                _ if settings.theme.is_ascii => None,
                KeyCode::Up => Some("↑"),
                KeyCode::Down => Some("↓"),
                KeyCode::Left => Some("←"),
                KeyCode::Right => Some("→"),
                _ => None,
            });
            familiar.map_or_else(|| settings.keys.name(KeyAction::Move(dir)), String::from)
        };
        Self { keys: dirs.iter().map(name).collect(), label: label.into() }
    }

    fn width(&self) -> usize {
        width(&self.keys) + 1 + width(&self.label) + 2
    }
}

/// Draws the bottom row with as many hints as fit, in order. The last hint is always drawn.
pub fn hint_line(hints: &[KeyHint], settings: &Settings, buffer: &mut Buffer) {
    let (area, theme, mut hints) = (buffer.area, &settings.theme, Vec::from_iter(hints));
    let mut width: usize = hints.iter().map(|hint| hint.width()).sum();
    while hints.len() > 1 && width > usize::from(area.width) + 1 {
        width -= hints.remove(hints.len() - 2).width();
    }
    let mut line = Line::default();
    for KeyHint { keys, label } in hints {
        let [keys, label] =
            [(keys, Role::Key), (label, Role::Faint)].map(|it| Span::styled(it.0, theme.style(it.1)));
        line.spans.extend([keys, " ".into(), label, "  ".into()]);
    }
    put_lines([&line], Rect::new(1, area.height - 1, area.width - 1, 1), buffer);
    theme.band(area.height - 1, buffer);
}

/// Wraps text, and keeps an empty row between its paragraphs.
pub fn styled_lines(text: &str, role: Role, width: u16, settings: &Settings) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    for (index, paragraph) in text.split("\n\n").enumerate() {
        let rows = (index > 0).then(String::new).into_iter().chain(wrap(paragraph, width.into()));
        lines.extend(rows.map(|row| Line::from(settings.theme.span(role, row))));
    }
    lines
}

/// Truncates `lines` to `rows`. If any were removed, the last row is `notice`.
pub fn shorten(lines: &mut Vec<Line<'static>>, rows: usize, notice: Line<'static>) {
    if lines.len() > rows {
        lines.truncate(rows - 1);
        lines.push(notice);
    }
}

/// Draws as many of the lines as fit in the area.
pub fn put_lines<'a>(lines: impl IntoIterator<Item = &'a Line<'a>>, area: Rect, buffer: &mut Buffer) {
    for (line, row) in lines.into_iter().zip(area.intersection(buffer.area).rows()) {
        let mut x = row.x;
        for span in line.iter() {
            if x == row.right() {
                break;
            }
            let (text, room, style) =
                (&*span.content, usize::from(row.right() - x), line.style.patch(span.style));
            x = if text.chars().all(is_simple) {
                put_simple(text, room, Position::new(x, row.y), style, buffer)
            } else {
                buffer.set_stringn(x, row.y, text, room, style).0
            };
        }
    }
}

/// Does what `Buffer::set_stringn` does, for text in which every character `is_simple`. Returns the next column.
fn put_simple(text: &str, room: usize, start: Position, style: Style, buffer: &mut Buffer) -> u16 {
    let (first, mut next) = (buffer.index_of(start.x, start.y), start.x);
    for (letter, cell) in text.chars().zip(&mut buffer.content[first..][..room]) {
        put_glyph(cell, letter, style);
        next += 1;
    }
    next
}

/// Draws one glyph. Most of a frame is spaces on cells that are blank already, and those need only their style.
#[inline]
pub fn put_glyph(cell: &mut Cell, glyph: char, style: Style) {
    if glyph != ' ' || cell.symbol() != " " {
        cell.set_char(glyph);
    }
    cell.set_style(style);
}

/// Draws a few lines in the middle of the screen.
pub fn dialogue(lines: Vec<Line>, buffer: &mut Buffer) {
    // `Rect::centered` runs a constraint solver, which takes longer than the rest of a frame.
    let Rect { width, height, .. } = buffer.area;
    let (x, y) = (width.saturating_sub(DIALOGUE_WIDTH), height.saturating_sub(lines.len() as u16));
    put_lines(&lines, Rect::new(x.div_ceil(2), y.div_ceil(2), DIALOGUE_WIDTH, height), buffer);
}

/// The lines of an error report. Its messages are wrapped, and its excerpts of the file are not.
pub fn report_lines(report: &Report, width: u16, settings: &Settings) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    for message in report.messages() {
        lines.extend(styled_lines(&message.heading(), Role::Warning, width, settings));
        let excerpt = message.excerpt_within(width.into()).into_iter();
        lines.extend(excerpt.map(|line| Line::from(settings.theme.span(Role::Text, line))));
    }
    lines
}
