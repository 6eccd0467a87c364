//! A page of text that the player can scroll.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::grid::Dir;
use crate::save::SaveError;
use crate::source::Report;
use crate::ui::input::actions::Verb;
use crate::ui::input::gesture::{Gesture, moved};
use crate::ui::screen::{Request, Screen, ScreenContext};
use crate::ui::settings::Settings;
use crate::ui::theme::Role;
use crate::ui::widgets::{KeyHint, hint_line, put_lines, report_lines, styled_lines};

/// Longer lines are hard to read.
const WIDEST: u16 = 78;

/// Wraps and styles the page's text for a given width.
type Layouter = Box<dyn Fn(u16, &Settings) -> Vec<Line<'static>> + Send>;

pub struct Page {
    title: &'static str,
    set: Layouter,
    lines: Vec<Line<'static>>,
    top: usize,
    body: Rect,
}

impl Page {
    pub fn new(
        title: &'static str,
        set: impl Fn(u16, &Settings) -> Vec<Line<'static>> + Send + 'static,
    ) -> Self {
        Self { title, set: Box::new(set), lines: Vec::new(), top: 0, body: Rect::ZERO }
    }

    pub fn scrolled_to_end(self) -> Self {
        Self { top: usize::MAX, ..self }
    }

    pub fn report(title: &'static str, report: &Report) -> Self {
        let report = report.clone();
        Self::new(title, move |width, settings| report_lines(&report, width, settings))
    }

    pub fn trouble(title: &'static str, error: &SaveError) -> Self {
        Self::warning(title, error.to_string())
    }

    pub fn warning(title: &'static str, text: String) -> Self {
        Self::new(title, move |width, settings| styled_lines(&text, Role::Warning, width, settings))
    }

    pub fn cannot_open(error: &SaveError) -> Self {
        Self::trouble("That save does not open, and is left as it is", error)
    }

    fn last_top(&self) -> usize {
        self.lines.len().saturating_sub(self.body.height.into())
    }
}

impl Screen for Page {
    fn react(&mut self, gesture: Gesture, _: &mut ScreenContext) -> Request {
        match (gesture.scroll(i32::from(self.body.height) - 1), gesture) {
            (Some(rows), _) => self.top = moved(self.top, rows, self.lines.len()),
            (None, Gesture::Key(..)) => return Request::Back,
            (None, _) => {}
        }
        Request::Nothing
    }

    fn settle(&mut self, area: Rect, settings: &Settings) {
        let body = Rect::new(1, 2, area.width - 1, area.height - 3);
        if body.width != self.body.width {
            self.lines = (self.set)((area.width - 2).min(WIDEST), settings);
        }
        self.body = body;
        self.top = self.top.min(self.last_top());
    }

    fn draw(&self, settings: &Settings, buffer: &mut Buffer) {
        buffer.set_stringn(1, 0, self.title, self.body.width.into(), settings.theme.style(Role::Title));
        put_lines(&self.lines[self.top..], self.body, buffer);
        let more = if self.top < self.last_top() { "scroll (there is more below)" } else { "scroll" };
        let scroll = (self.last_top() > 0).then(|| KeyHint::moves(&[Dir::N, Dir::S], more, settings));
        let back = KeyHint::of(Verb::Cancel, "back", settings);
        hint_line(&Vec::from_iter(scroll.into_iter().chain([back])), settings, buffer);
    }
}
