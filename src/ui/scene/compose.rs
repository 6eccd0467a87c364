//! Draws each part of a scene where the viewport has put it.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::map::legend::{self, Legend};
use super::map::marks::MapMarks;
use super::text::SceneText;
use super::viewport::{Detail, Viewport};
use super::{inspector, log, map, panel, status};
use crate::game::{Command, Outcome};
use crate::session::View;
use crate::timeline::{Forecast, Preview};
use crate::ui::settings::Settings;
use crate::ui::widgets::{hint_line, put_lines};

/// The log gets up to this many rows before the legend gets any.
const LOG_ROWS: usize = 3;
const MAX_LEGEND_ROWS: usize = 3;

pub fn draw(
    view: &View,
    viewport: &Viewport,
    words: &SceneText,
    preview: Option<&Preview>,
    settings: &Settings,
    buffer: &mut Buffer,
) {
    let knows = &view.knows;
    let selected = viewport.selected.and_then(|id| knows.mind(id));
    let forecast = selected.map(|it| Forecast::of(it, knows)).unwrap_or_default();
    let marks = match (preview, selected) {
        // The preview of a door or a lamp is shown unasked, so it must not hide where the monsters are going.
        (Some(preview), _) if matches!(preview.command, Command::Move(_) | Command::Close(_)) => {
            MapMarks::of_preview(preview, knows).with_next_steps(&forecast).with_gazes(knows)
        }
        (Some(preview), _) => MapMarks::of_preview(preview, knows).with_gazes(knows),
        _ if knows.outcome() == Outcome::Won => MapMarks::of_win(view),
        (None, Some(it)) if knows.has_read(it.id()) => {
            MapMarks::of(it, knows, &forecast, viewport.detail).with_gazes(knows)
        }
        (None, _) => MapMarks::default().with_gazes(knows),
    };
    let marks = if viewport.detail > Detail::Little { marks.with_noises(view.noises()) } else { marks };
    status::draw_line(knows, words.tag, settings, buffer);
    let legend = map::draw(view, viewport, &marks, settings, buffer);
    if !words.panel.is_empty() {
        panel::draw(&words.panel, viewport.areas.side, settings, buffer);
    } else if knows.shows_minds() {
        inspector::draw(view, viewport, &forecast, &words.aside, settings, buffer);
    }
    draw_text(view, viewport, words, &legend, settings, buffer);
    hint_line(&words.hints, settings, buffer);
}

/// Draws the caption, the log and the alerts from the top of the text area, and the legend at its foot.
fn draw_text(
    view: &View,
    viewport: &Viewport,
    words: &SceneText,
    legend: &Legend,
    settings: &Settings,
    buffer: &mut Buffer,
) {
    let area = viewport.areas.text;
    let rows = usize::from(area.height);
    let alerts = &words.alerts[..words.alerts.len().min(rows)];
    let caption = &words.caption[..words.caption.len().min(rows - alerts.len())];
    let mut spare = rows - alerts.len() - caption.len();
    let mut foot: Vec<Line> = Vec::new();
    if viewport.areas.side.is_empty() {
        foot = panel::in_place_of_the_inspector(&view.knows, area.width, settings);
        foot.truncate(spare.saturating_sub(1));
        spare -= foot.len();
    }
    let log_of = |rows| {
        log::lines(view, viewport.selected, (area.width, if words.has_log { rows } else { 0 }), settings)
    };
    let legend_rows =
        spare.saturating_sub(log_of(spare.min(LOG_ROWS)).len()).min(MAX_LEGEND_ROWS).min(rows.div_ceil(3));
    let legend = legend::lines(legend, (area.width, legend_rows), settings);
    let log = log_of(spare - legend.len());
    foot.extend(legend);
    let below = |rows: usize| Rect { y: area.y + rows as u16, height: area.height - rows as u16, ..area };
    put_lines(caption, area, buffer);
    put_lines(&log, Rect { x: area.x - 1, width: area.width + 1, ..below(caption.len()) }, buffer);
    put_lines(alerts, below(caption.len() + log.len()), buffer);
    put_lines(&foot, below(rows - foot.len()), buffer);
}
