//! The side panel's frame, and the kinds of line that its contents share.

use std::fmt::Display;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::looks::HABIT;
use crate::ai::Routine;
use crate::game::{Inspection, Knowledge};
use crate::text::{capitalised, count};
use crate::ui::background::Background;
use crate::ui::columns::{self, pad};
use crate::ui::settings::Settings;
use crate::ui::theme::Role;
use crate::ui::widgets::{put_lines, styled_lines};
use crate::words::Voice;
use crate::world::Item;

/// The width of the labels "You hold" and "Kit", with the gap after them.
const LABEL_WIDTH: usize = 9;
const LONGEST_ALIGNED_NAME: usize = 7;

/// Draws lines in the panel. With fewer than 256 colours, a vertical line separates it from the map.
pub fn draw(lines: &[Line<'static>], area: Rect, settings: &Settings, buffer: &mut Buffer) {
    put_lines(lines, Rect { x: area.x + 1, width: area.width - 1, ..area }, buffer);
    settings.theme.fill(area, Background::Panel, buffer);
    for row in area.rows().filter(|_| !settings.theme.has_backgrounds()) {
        buffer[(row.x, row.y)].set_char('│').set_style(settings.theme.style(Role::Rule));
    }
}

/// Wraps text beside a label, which stands on the first row.
pub fn labelled(
    label: &str,
    label_width: usize,
    text: &str,
    role: Role,
    width: u16,
    settings: &Settings,
) -> Vec<Line<'static>> {
    let mut lines = styled_lines(text, role, width - label_width as u16, settings);
    for (index, line) in lines.iter_mut().enumerate() {
        line.spans.insert(
            0,
            settings.theme.span(Role::Faint, pad(if index == 0 { label } else { "" }, label_width)),
        );
    }
    lines
}

/// The rows for the habits that the player holds. One that is `offered` in a trade is in brackets.
pub fn held_habits(
    knows: &Knowledge,
    offered: Option<Routine>,
    width: u16,
    settings: &Settings,
) -> Vec<Line<'static>> {
    let held = &knows.senses().player().habits;
    let chosen = held.iter().position(|&habit| offered == Some(habit));
    let name = |(index, habit): (usize, &Routine)| {
        if chosen == Some(index) { format!("[{habit}]") } else { habit.to_string() }
    };
    let names: Vec<String> = held.iter().enumerate().map(name).collect();
    labelled("You hold", LABEL_WIDTH, &names.join(", "), Role::Habit, width, settings)
}

/// The rows for the player's habits and kit.
pub fn holdings(knows: &Knowledge, width: u16, settings: &Settings) -> Vec<Line<'static>> {
    let mut lines = held_habits(knows, None, width, settings);
    lines.extend(labelled("Kit", LABEL_WIDTH, &kit(knows), Role::Text, width, settings));
    lines
}

fn kit(knows: &Knowledge) -> String {
    // Relics and armour are left out, since the status line shows them.
    let carried = knows.senses().player().carried().filter(|it| !matches!(it.0, Item::Relic | Item::Armour));
    let entry = |(item, number): (Item, u32)| match item {
        Item::Gold => count(number, "coin"),
        _ if number == 1 => item.to_string(),
        _ => format!("{item}×{number}"),
    };
    carried.map(entry).collect::<Vec<_>>().join(", ")
}

/// While the inspector is shut, these rows tell how long each monster stays blind or down, and what the player holds.
pub fn in_place_of_the_inspector(knows: &Knowledge, width: u16, settings: &Settings) -> Vec<Line<'static>> {
    let name = |id| capitalised(&Voice::of(knows).name(id));
    let blind = knows
        .monsters()
        .filter_map(|it| Some(format!("{} is blind for {}.", name(it.id), count(it.chore?.left, "turn"))));
    let down =
        knows.fallen().iter().map(|it| format!("{} is down for {}.", name(it.id), count(it.left, "turn")));
    let timers = blind.chain(down).take(2).collect::<Vec<_>>().join(" ");
    [styled_lines(&timers, Role::Asleep, width, settings), holdings(knows, width, settings)].concat()
}

/// The routine to show in a list. A patrol with no waypoints is shown as `Idle`, unless it is the current routine.
pub fn as_listed(it: Inspection, routine: Routine) -> Routine {
    if routine == Routine::Patrol && it.spawn().waypoints.is_empty() && it.routine() != routine {
        Routine::Idle
    } else {
        routine
    }
}

/// The width of the column of names in a monster's list of routines.
pub fn name_width(it: Inspection, also: Option<Routine>) -> usize {
    let names = it.list().iter().copied().chain(also).map(|routine| columns::width(routine.name()));
    names.max().unwrap_or(0).min(LONGEST_ALIGNED_NAME)
}

/// The rows for one routine: a mark of one or two columns, its name, and a note. The note moves left, or down, rather than be cut.
pub fn routine_rows(
    (mark, name, role): (impl Display, &str, Role),
    (note, note_role): (&str, Role),
    (width, name_width): (u16, usize),
    settings: &Settings,
) -> Vec<Line<'static>> {
    let room =
        usize::from(width).checked_sub(3 + columns::width(note)).filter(|&room| room >= columns::width(name));
    let head = format!("{mark:2}{} ", pad(name, room.unwrap_or(0).min(name_width)));
    if room.is_some() {
        return vec![
            vec![settings.theme.span(role, head), settings.theme.span(note_role, note.to_owned())].into(),
        ];
    }
    let mut lines = labelled(&mark.to_string(), 2, name, role, width, settings);
    lines[0].spans[0].style = settings.theme.style(role);
    lines.extend(labelled("", 4, note, note_role, width, settings));
    lines
}

/// Adds a legend for the habit mark at the right of the heading, if there is room.
pub fn explain_the_habit_mark(heading: &mut Line<'static>, width: u16, settings: &Settings) {
    let key = settings.theme.span(Role::Warning, format!(" {HABIT} habit"));
    if let Some(gap) = usize::from(width).checked_sub(heading.width() + key.width()) {
        heading.extend([" ".repeat(gap).into(), key]);
    }
}

/// The first of these layouts that fits in so many rows, or else the last.
pub fn first_that_fits<const N: usize>(
    layouts: [Vec<&[Line<'static>]>; N],
    rows: usize,
) -> Vec<Line<'static>> {
    let fits = |blocks: &&Vec<&[Line]>| blocks.iter().map(|block| block.len()).sum::<usize>() <= rows;
    layouts.iter().find(fits).or(layouts.last()).map(|blocks| blocks.concat()).unwrap_or_default()
}
