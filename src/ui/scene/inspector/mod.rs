//! The inspector: a list of the monsters and their routines, and under it the selected monster's mind.

mod card;
mod details;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::looks::{FALLEN, mood_role, routine_role, shown_mood};
use super::panel;
use super::viewport::{Detail, Viewport};
use crate::ai::{MonsterId, Routine};
use crate::game::{Fallen, Inspection, Knowledge};
use crate::session::View;
use crate::text::count;
use crate::timeline::Forecast;
use crate::ui::background::Background;
use crate::ui::columns::{self, clip, pad};
use crate::ui::input::actions::Verb;
use crate::ui::settings::Settings;
use crate::ui::theme::Role;
use crate::ui::widgets::styled_lines;
use crate::words::Voice;

/// The columns that the list keeps for a routine's name, however long the monsters' names are.
const ROUTINE_WIDTH: usize = 11;

/// Draws the inspector. `aside` is the text of a preview, whose rows are taken from the selected monster's mind.
pub fn draw(
    view: &View,
    viewport: &Viewport,
    forecast: &Forecast,
    aside: &[Line<'static>],
    settings: &Settings,
    buffer: &mut Buffer,
) {
    let (knows, area) = (&view.knows, viewport.areas.side);
    let (width, rows) = (area.width - 2, usize::from(area.height));
    let mut lines = list(view, viewport, width, settings);
    let foot = panel::holdings(knows, width, settings);
    let room = rows.saturating_sub(lines.len() + aside.len() + foot.len());
    lines.extend(match viewport.selected.and_then(|id| knows.mind(id)) {
        Some(it) if viewport.detail == Detail::Everything && knows.has_read(it.id()) => {
            details::lines(view, it, forecast, (width, room), settings)
        }
        Some(it) => card::lines(knows, it, (width, room), settings),
        None if knows.knows_everything() => {
            styled_lines("There are no monsters.", Role::Faint, width, settings)
        }
        None => {
            styled_lines("Nobody is in sight. Whoever you see is listed here.", Role::Faint, width, settings)
        }
    });
    if !aside.is_empty() {
        lines.truncate(rows.saturating_sub(aside.len()));
        lines.extend_from_slice(aside);
    }
    if lines.len() + foot.len() <= rows {
        lines.resize(rows - foot.len(), Line::default());
        lines.extend(foot);
    }
    panel::draw(&lines, area, settings, buffer);
    if let Some(row) = knows.minds().skip(viewport.list_top).position(|it| Some(it.id()) == viewport.selected)
    {
        settings.theme.fill(Rect { y: area.y + row as u16, height: 1, ..area }, Background::Selected, buffer);
    }
}

/// A row for each monster that fits, then up to two fallen monsters, and last a separator row.
fn list(view: &View, viewport: &Viewport, width: u16, settings: &Settings) -> Vec<Line<'static>> {
    let (knows, theme) = (&view.knows, &settings.theme);
    let listed = knows.minds().skip(viewport.list_top).take(viewport.areas.list.height.into());
    let listed: Vec<(Inspection, String)> = listed.map(|it| (it, name(knows, it.id()))).collect();
    let widest = listed.iter().map(|it| columns::width(&it.1)).max().unwrap_or(0);
    let name_width = widest.clamp(6, usize::from(width) - 3 - ROUTINE_WIDTH);
    let row = |&(it, ref name): &(Inspection, String)| {
        let is_selected = Some(it.id()) == viewport.selected;
        let name_role = match is_selected {
            true if theme.has_backgrounds() => Role::Calm,
            true => Role::Selected,
            false => Role::Text,
        };
        let room = usize::from(width) - 3 - name_width;
        let (activity, role) = activity(knows, it, room);
        let strip_length = room.saturating_sub(columns::width(&activity).max(7) + 1);
        let mut line = Line::from(vec![
            theme.span(mood_role(shown_mood(&it.outside())), it.kind().glyph.to_string()),
            " ".into(),
            theme.span(name_role, pad(&clip(name, name_width), name_width)),
            " ".into(),
            theme.span(role, pad(&activity, room - strip_length)),
        ]);
        if viewport.detail == Detail::Everything && knows.has_read(it.id()) {
            line.extend(details::strip(view, it, strip_length, settings));
        }
        line
    };
    let mut lines: Vec<Line> = listed.iter().map(row).collect();
    let mut fallen: Vec<&Fallen> = knows.fallen().iter().collect();
    tiny_sort::stable::sort_by_key(&mut fallen, |it| it.left);
    for it in fallen.into_iter().take(2) {
        let name = pad(&clip(&name(knows, it.id), usize::from(width) - 3 - ROUTINE_WIDTH), name_width);
        lines.push(theme.span(Role::Asleep, format!("{FALLEN} {name} up in {}", it.left)).into());
    }
    let more = match knows.minds().count() - listed.len() {
        0 => String::new(),
        unlisted => format!("  and {unlisted} more: press {}", settings.keys.name(Verb::NextMonster)),
    };
    lines.extend((!lines.is_empty()).then(|| theme.span(Role::Faint, more).into()));
    lines
}

fn name(knows: &Knowledge, id: MonsterId) -> String {
    Voice::of(knows).name(id).trim_start_matches("the ").to_owned()
}

/// The monster's routine, with the turns that are left of a chore, in at most `room` columns.
fn activity(knows: &Knowledge, it: Inspection, room: usize) -> (String, Role) {
    let chore = it.monster.mind.chore;
    let routine = chore.map_or(it.routine(), |chore| chore.routine);
    // A monster that is being talked to need not have the habit itself.
    let only_listens = routine == Routine::Gossip && !it.runs(routine) && knows.has_read(it.id());
    let wordings = match chore {
        Some(chore) => {
            let name = if only_listens { "listens" } else { routine.name() };
            vec![format!("{name}, {}", count(chore.left, "turn")), format!("{name} {}", chore.left)]
        }
        None if knows.has_read(it.id()) => Vec::new(),
        None => vec![format!("{routine} (unread)")],
    };
    let fitting = wordings.into_iter().find(|text| columns::width(text) <= room);
    (fitting.unwrap_or_else(|| clip(routine.name(), room)), routine_role(routine))
}
