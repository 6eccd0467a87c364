//! The Settings screen. Each change takes effect at once, and is saved.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;
use strum::VariantArray;

use super::title::TitleScene;
use crate::grid::Dir;
use crate::save::{Palette, Preferences};
use crate::session::{Task, TaskAnswer, TaskId, Ticket};
use crate::ui::input::actions::{KeyAction, Verb};
use crate::ui::input::gesture::{Gesture, moved};
use crate::ui::screen::{Request, Screen, ScreenContext};
use crate::ui::settings::Settings;
use crate::ui::theme::Role;
use crate::ui::widgets::{KeyHint, hint_line, put_lines, styled_lines};

const LIST_WIDTH: u16 = 30;

#[derive(Clone, Copy, VariantArray)]
enum SettingRow {
    Theme,
    Glyphs,
    Motion,
    Tiles,
    Inspector,
}

impl SettingRow {
    /// The setting's name, its current value, and its description.
    fn words(self, settings: &Settings) -> (&'static str, String, &'static str) {
        let either = |is_first: bool, first: &str, second: &str| if is_first { first } else { second }.into();
        match self {
            Self::Theme => ("Theme", settings.theme.palette.to_string(), "The colours of every screen."),
            Self::Glyphs => (
                "Glyphs",
                either(settings.theme.is_ascii, "ASCII", "Unicode"),
                "Choose ASCII if arrows or dots look wrong in your font.",
            ),
            Self::Motion => (
                "Motion",
                either(settings.has_motion, "on", "off"),
                "Throws, noises, travel and the title's scene. Any key skips them.",
            ),
            Self::Tiles => (
                "Tiles",
                either(settings.is_narrow, "narrow", "wide"),
                "Wide tiles are square. Narrow tiles show twice as much of a large level.",
            ),
            Self::Inspector => (
                "Inspector",
                either(settings.is_detailed, "detailed", "simple"),
                "The detailed view adds senses, past turns, and why each routine was passed over.",
            ),
        }
    }

    fn changed(self, by: isize, settings: &Settings) -> Preferences {
        let (none, palettes) = (Preferences::default(), Palette::VARIANTS);
        let next = (settings.theme.palette as isize + by).rem_euclid(palettes.len() as isize);
        match self {
            Self::Theme => Preferences { palette: Some(palettes[next as usize]), ..none },
            Self::Glyphs => Preferences { is_ascii: Some(!settings.theme.is_ascii), ..none },
            Self::Motion => Preferences { has_motion: Some(!settings.has_motion), ..none },
            Self::Tiles => Preferences { is_narrow: Some(!settings.is_narrow), ..none },
            Self::Inspector => Preferences { is_detailed: Some(!settings.is_detailed), ..none },
        }
    }
}

pub struct Options {
    selected: usize,
    sample: TitleScene,
    saving: Option<Ticket>,
    trouble: Option<String>,
}

impl Options {
    pub fn new() -> Self {
        Self { selected: 0, sample: TitleScene::still(), saving: None, trouble: None }
    }

    fn change(&mut self, by: isize, context: &mut ScreenContext) -> Request {
        let choice = SettingRow::VARIANTS[self.selected].changed(by, context.settings);
        self.saving = Some(context.outbox.start(Task::Prefer(choice)));
        Request::Adopt(choice)
    }
}

impl Screen for Options {
    fn react(&mut self, gesture: Gesture, context: &mut ScreenContext) -> Request {
        self.selected = moved(self.selected, gesture.scroll(1).unwrap_or(0), SettingRow::VARIANTS.len());
        match gesture.action() {
            Some(KeyAction::Move(Dir::E) | KeyAction::Do(Verb::Confirm)) => self.change(1, context),
            Some(KeyAction::Move(Dir::W)) => self.change(-1, context),
            Some(KeyAction::Do(Verb::Cancel)) => Request::Back,
            _ => Request::Nothing,
        }
    }

    fn draw(&self, settings: &Settings, buffer: &mut Buffer) {
        let (theme, screen) = (&settings.theme, buffer.area);
        let mut lines: Vec<Line> = vec![theme.span(Role::Title, "Settings").into(), Line::default()];
        for (index, row) in SettingRow::VARIANTS.iter().enumerate() {
            let (name, value, _) = row.words(settings);
            let (mark, role) =
                if index == self.selected { ('▸', Role::Selected) } else { (' ', Role::Text) };
            lines.push(theme.span(role, format!("{mark}{name:<10}{value:<14}")).into());
        }
        lines.push(Line::default());
        let about = SettingRow::VARIANTS[self.selected].words(settings).2;
        lines.extend(styled_lines(about, Role::Brief, LIST_WIDTH, settings));
        lines.extend(self.trouble.iter().flat_map(|it| styled_lines(it, Role::Bad, LIST_WIDTH, settings)));
        let left = screen.width.saturating_sub(70) / 2 + 1;
        let list = Rect::new(left, 2, LIST_WIDTH, screen.height - 3);
        put_lines(&lines, list, buffer);
        let beside = list.right() + 2;
        self.sample.draw(Rect { x: beside, width: screen.width - beside, ..list }, settings, buffer);
        let hints = vec![
            KeyHint::moves(&[Dir::N, Dir::S], "move", settings),
            KeyHint::moves(&[Dir::W, Dir::E], "change", settings),
            KeyHint::of(Verb::Cancel, "back", settings),
        ];
        hint_line(&hints, settings, buffer);
    }

    fn awaits(&self, task: TaskId) -> bool {
        self.saving.as_ref().is_some_and(|ticket| ticket.id() == task)
    }

    fn hear(&mut self, answer: TaskAnswer, _: &mut ScreenContext) -> Request {
        if let TaskAnswer::Saved(result) = answer {
            self.trouble =
                result.err().map(|error| format!("It holds until you quit, but is not kept. {error}"));
        }
        Request::Nothing
    }
}
