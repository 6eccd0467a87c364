//! Draws each turn of a replay as one frame of the screen.

use std::ops::RangeInclusive;

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;

use crate::session::Review;
use crate::ui::cells::rows;
use crate::ui::scene::compose;
use crate::ui::scene::text::SceneText;
use crate::ui::scene::viewport::Viewport;
use crate::ui::settings::Settings;
use crate::ui::theme::Role;
use crate::ui::widgets::{shorten, styled_lines};
use crate::words;

pub const SECONDS_A_FRAME: f64 = 0.45;
/// The last frame is held for this many extra frames.
pub const LAST_LOOK: usize = 8;

pub fn frames(
    mut review: Review,
    turns: RangeInclusive<u32>,
    area: Rect,
    settings: &Settings,
) -> impl Iterator<Item = Buffer> {
    let mut viewport = Viewport::default();
    turns.map(move |turn| {
        review.go_to(turn);
        let (view, mut buffer) = (review.view(), Buffer::empty(area));
        let brief = settings.keys.spell_out(&words::briefing(view.knows.level()));
        let frame = viewport.frame(area, &view.knows, false, settings);
        let mut caption = styled_lines(&brief, Role::Brief, frame.text_width(), settings);
        // A viewer cannot press a key to read more, so the brief gets all the rows that the map can spare.
        let more = settings.theme.span(Role::Faint, "… The rest needs a larger --size.");
        shorten(&mut caption, frame.most_text_rows(), more.into());
        let words = SceneText { caption, has_log: true, ..SceneText::default() };
        viewport.settle(frame, &view.knows, &words, None, settings);
        settings.theme.clear(&mut buffer);
        compose::draw(&view, &viewport, &words, None, settings, &mut buffer);
        settings.theme.finish(&mut buffer);
        buffer
    })
}

pub fn text(frame: &Buffer) -> String {
    let row =
        |cells: Vec<&Cell>| cells.into_iter().map(Cell::symbol).collect::<String>().trim_end().to_owned();
    rows(frame).map(row).collect::<Vec<_>>().join("\n").trim_end().into()
}
