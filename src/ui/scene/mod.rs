//! One turn of a game on the screen: status, map, inspector and log. Play and replay share it.

mod inspector;
mod lens;
mod map;
mod marks;
mod status;

pub use lens::Lens;
pub use map::{WATCHED_FLOOR, mood_look, tile_look};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::app::Desk;
use super::screens::{put_lines, styled_lines};
use super::theme::Role;
use crate::game::{Game, Happening, Inspection};
use crate::grid::Pos;
use crate::timeline::{Timeline, forecast};
use crate::words::{self, Tone};
use marks::Marks;

const LEAST_LOG_ROWS: u16 = 3;
const LEAST_MAP_ROWS: u16 = 9;
/// The log looks this many turns back.
const LOG_TURNS: u32 = 60;

pub struct Scene<'a> {
    pub timeline: &'a Timeline,
    /// Any turn of the timeline.
    pub game: &'a Game,
    pub lens: &'a Lens,
    pub cursor: Option<Pos>,
    /// A word for the status line.
    pub tag: Option<String>,
    /// Under the map: the brief, or what stands in for it.
    pub caption: Vec<Line<'static>>,
    /// Below the log, or over it if there is no room.
    pub alerts: Vec<Line<'static>>,
    pub has_log: bool,
}

impl Scene<'_> {
    /// It leaves the bottom row for hints.
    pub fn draw(&self, desk: &Desk, buffer: &mut Buffer) {
        let screen = buffer.area;
        let body = Rect::new(0, 1, screen.width, screen.height - 2);
        let selected = self.lens.is_open.then(|| self.lens.selected(self.game)).flatten();
        let futures = if selected.is_some() { forecast(self.game) } else { Vec::new() };
        let marks = selected.map(|it| Marks::of(it, &futures)).unwrap_or_default();

        let text_width = self.lens.text_width(screen);
        let log_rows = if self.has_log { LEAST_LOG_ROWS } else { self.alerts.len() as u16 };
        let text_rows = (self.caption.len() as u16 + log_rows).min(body.height - LEAST_MAP_ROWS);
        let legend_rows = u16::from(self.lens.is_open);
        let level_rows = self.game.view().layout().height as u16;
        let map_rows = (body.height - text_rows - legend_rows).min(level_rows.max(LEAST_MAP_ROWS + 4));
        let side_width = self.lens.side_width(screen);
        let map = Rect { width: screen.width - side_width, height: map_rows, ..body };
        let side = Rect {
            x: map.right(),
            width: side_width,
            height: if self.lens.is_open { body.height } else { map_rows },
            ..body
        };
        let text = Rect::new(1, map.bottom() + legend_rows, text_width, body.height - map_rows - legend_rows);

        status::draw_line(self, desk, buffer);
        map::draw(self, selected, &marks, map, desk, buffer);
        if self.lens.is_open {
            buffer.set_line(1, map.bottom(), &marks.legend(text_width, desk), text_width);
            inspector::draw(self, selected, &futures, side, desk, buffer);
        } else {
            status::draw_sidebar(self.game.view(), side, desk, buffer);
        }
        self.draw_text(selected, text, desk, buffer);
    }

    fn draw_text(&self, selected: Option<Inspection>, area: Rect, desk: &Desk, buffer: &mut Buffer) {
        let rows = usize::from(area.height);
        let alerts = &self.alerts[..self.alerts.len().min(rows)];
        let caption = &self.caption[..self.caption.len().min(rows - alerts.len())];
        let room = if self.has_log { rows - alerts.len() - caption.len() } else { 0 };
        put_lines(
            caption.iter().chain(&self.log(selected, room, area.width, desk)).chain(alerts),
            area,
            buffer,
        );
    }

    /// The latest messages, oldest first. The selected monster's are told even if they were not seen.
    fn log(&self, selected: Option<Inspection>, rows: usize, width: u16, desk: &Desk) -> Vec<Line<'static>> {
        let (now, mut lines) = (self.game.turn(), Vec::new());
        for (turn, event) in self.timeline.events(now.saturating_sub(LOG_TURNS)..=now).rev() {
            if lines.len() >= rows {
                break;
            }
            let is_selected = selected.is_some_and(|it| event.what.monster() == Some(it.id()));
            if let Some(message) = words::message(self.game.level(), event, is_selected) {
                let role = if turn == now { tone_role(event.what) } else { Role::Faint };
                lines.extend(styled_lines(&message, role, width, desk).into_iter().rev());
            }
        }
        lines.truncate(rows);
        lines.reverse();
        lines
    }
}

pub fn tone_role(what: Happening) -> Role {
    match words::tone(what) {
        Tone::Plain => Role::Text,
        Tone::Good => Role::Good,
        Tone::Warning => Role::Warning,
        Tone::Bad => Role::Bad,
    }
}
