//! The kinds of line that the side panels share.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::ai::Routine;
use crate::game::Knowledge;
use crate::ui::columns::{self, clip};
use crate::ui::settings::Settings;
use crate::ui::theme::Role;
use crate::ui::widgets::styled_lines;

/// Draws the line that parts a panel from the map, and returns the area to the right of it.
pub fn draw_edge(area: Rect, settings: &Settings, buffer: &mut Buffer) -> Rect {
    for row in area.rows() {
        buffer[(row.x, row.y)].set_char('│').set_style(settings.theme.style(Role::Blueprint));
    }
    Rect { x: area.x + 1, width: area.width - 1, ..area }
}

/// The habits that the player holds. One that is `offered` in a trade is marked.
pub fn held_habits(knows: &Knowledge, offered: Option<Routine>, settings: &Settings) -> Line<'static> {
    let habit = |&habit: &Routine| {
        let name = clip(habit.name(), 11);
        let (role, name) = if offered == Some(habit) {
            (Role::Selected, format!("[{name}]"))
        } else {
            (Role::Warning, name)
        };
        [" ".into(), settings.theme.span(role, name)]
    };
    let habits = knows.senses().player().habits.iter().flat_map(habit);
    [settings.theme.span(Role::Faint, " You hold")].into_iter().chain(habits).collect()
}

/// Wraps text, and indents it by one column.
pub fn paragraph(text: &str, role: Role, width: u16, settings: &Settings) -> Vec<Line<'static>> {
    let mut lines = styled_lines(text, role, width - 1, settings);
    lines.iter_mut().for_each(|line| line.spans.insert(0, " ".into()));
    lines
}

pub fn heading(title: String, note: String, width: u16, settings: &Settings) -> Line<'static> {
    let title = clip(&title, usize::from(width).saturating_sub(columns::width(&note) + 4));
    let rule =
        "─".repeat(usize::from(width).saturating_sub(columns::width(&title) + columns::width(&note) + 3));
    let theme = &settings.theme;
    let (title, note) = (theme.span(Role::Title, title), theme.span(Role::Faint, note));
    Line::from(vec![" ".into(), title, " ".into(), theme.span(Role::Blueprint, rule), " ".into(), note])
}
