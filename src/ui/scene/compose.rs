//! Draws each part of a scene where the viewport has put it.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::marks::MapMarks;
use super::text::SceneText;
use super::viewport::Viewport;
use super::{inspector, legend, log, map, panel, status};
use crate::game::{Command, Outcome};
use crate::session::View;
use crate::timeline::{Forecast, Preview};
use crate::ui::settings::Settings;
use crate::ui::widgets::{hint_line, put_lines};

pub fn draw(
    view: &View,
    viewport: &Viewport,
    words: &SceneText,
    preview: Option<&Preview>,
    settings: &Settings,
    buffer: &mut Buffer,
) {
    let (knows, areas) = (&view.knows, viewport.areas);
    let selected = viewport.selected.and_then(|id| knows.mind(id));
    let forecast = selected.map(|it| Forecast::of(it, knows)).unwrap_or_default();
    let with_senses = |marks: MapMarks| marks.with_gazes(knows).with_noises(view.noises());
    let marks = match (preview, selected) {
        // The preview of a door or a lamp is shown unasked, so it must not hide who watches what.
        (Some(preview), _) if matches!(preview.command, Command::Move(_) | Command::Close(_)) => {
            with_senses(MapMarks::of_preview(preview, knows)).with_next_steps(&forecast)
        }
        (Some(preview), _) if preview.freed.is_empty() => {
            MapMarks::of_preview(preview, knows).with_gazes(knows)
        }
        (Some(preview), _) => MapMarks::of_preview(preview, knows),
        _ if knows.outcome() == Outcome::Won => MapMarks::of_win(view),
        (None, Some(it)) if knows.has_read(it.id()) => with_senses(MapMarks::of(it, &forecast)),
        (None, Some(_)) => with_senses(MapMarks::default().with_next_steps(&forecast)),
        (None, None) => with_senses(MapMarks::default()),
    };
    status::draw_line(knows, words.tag, settings, buffer);
    let on_show = map::draw(view, viewport, &marks, settings, buffer);
    let room = (areas.legend.width, areas.legend.height);
    put_lines(&legend::lines(&on_show, room, &settings.theme), areas.legend, buffer);
    if !words.panel.is_empty() {
        put_lines(&words.panel, panel::draw_edge(areas.side, settings, buffer), buffer);
    } else if knows.shows_minds() {
        inspector::draw(view, viewport, &forecast, settings, buffer);
    } else {
        status::draw_sidebar(knows, areas.side, settings, buffer);
    }
    draw_text(view, viewport, words, settings, buffer);
    hint_line(words.hints.clone(), settings, buffer);
}

fn draw_text(view: &View, viewport: &Viewport, words: &SceneText, settings: &Settings, buffer: &mut Buffer) {
    let area = viewport.areas.text;
    let rows = usize::from(area.height);
    let alerts = &words.alerts[..words.alerts.len().min(rows)];
    let caption = &words.caption[..words.caption.len().min(rows - alerts.len())];
    let room = if words.has_log { rows - alerts.len() - caption.len() } else { 0 };
    let log = log::lines(view, viewport.selected, (area.width, room), settings);
    let below = |rows: usize| Rect { y: area.y + rows as u16, height: area.height - rows as u16, ..area };
    put_lines(caption, area, buffer);
    put_lines(&log, Rect { x: area.x - 1, width: area.width + 1, ..below(caption.len()) }, buffer);
    put_lines(alerts, below(caption.len() + log.len()), buffer);
}
