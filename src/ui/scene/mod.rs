//! One turn of a game on the screen: status, map, inspector and log. Play and replay share it.

mod ground;
mod inspector;
mod lens;
mod log;
mod map;
mod marks;
mod status;

pub use ground::{WATCHED_FLOOR, tile_look};
pub use lens::Lens;
pub use log::tone_role;
pub use map::mood_look;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::app::Desk;
use super::screens::put_lines;
use crate::game::{Game, Inspection};
use crate::grid::Pos;
use crate::timeline::{Forecast, Timeline};
use marks::Marks;

const LEAST_LOG_ROWS: u16 = 3;
const LEAST_MAP_ROWS: u16 = 9;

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
        let forecast = selected.map(Forecast::of).unwrap_or_default();
        let marks = selected.map(|it| Marks::of(it, &forecast)).unwrap_or_default();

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
            put_lines([&marks.legend(text_width, desk)], Rect::new(1, map.bottom(), text_width, 1), buffer);
            inspector::draw(self, selected, &forecast, side, desk, buffer);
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
        let log = log::lines(self, selected, (area.width, room), desk);
        let below = |rows: usize| Rect { y: area.y + rows as u16, height: area.height - rows as u16, ..area };
        put_lines(caption, area, buffer);
        put_lines(&log, Rect { x: area.x - 1, width: area.width + 1, ..below(caption.len()) }, buffer);
        put_lines(alerts, below(caption.len() + log.len()), buffer);
    }
}
