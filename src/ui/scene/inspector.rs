//! The side panel: every monster's routine, and the selected one's mind.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::looks::{FALLEN, HABIT, facing, mood_look};
use super::panel::{draw_edge, heading, held_habits, paragraph};
use super::viewport::Viewport;
use crate::ai::{Category, MonsterId, Pass, Routine};
use crate::game::{Fallen, Inspection, TURNS_TO_READ};
use crate::grid::Pos;
use crate::session::View;
use crate::timeline::Forecast;
use crate::ui::columns::{self, clip, pad};
use crate::ui::input::actions::Verb;
use crate::ui::settings::Settings;
use crate::ui::theme::Role;
use crate::ui::widgets::put_lines;
use crate::words::{self, Explanation, STRUCK_OUT, Voice};
use crate::world::Item;

/// A routine's letter in the strips, and its colour. Duties are quiet, so that alarms stand out.
fn routine_look(routine: Routine, list: &[Routine]) -> (String, Role) {
    let role = match routine.spec().category {
        _ if routine == Routine::Idle => Role::Faint,
        Category::Hostile => Role::Bad,
        Category::Seeking => Role::Thought,
        Category::Fleeing | Category::Habit => Role::Warning,
        Category::Duty => Role::Good,
    };
    // The first nine scripts of a list have their number.
    let place = list.iter().filter(|it| it.is_script()).position(|&script| script == routine);
    let digit = place.and_then(|place| char::from_digit(place as u32 + 1, 10));
    (digit.unwrap_or(routine.spec().letter).into(), role)
}

pub fn draw(view: &View, viewport: &Viewport, forecast: &Forecast, settings: &Settings, buffer: &mut Buffer) {
    let mut inner = draw_edge(viewport.areas.side, settings, buffer);
    if !view.knows.senses().player().habits.is_empty() {
        inner.height -= 1;
        put_lines(
            [&held_habits(&view.knows, None, settings)],
            Rect { y: inner.bottom(), height: 1, ..inner },
            buffer,
        );
    }
    let Some(it) = viewport.selected.and_then(|id| view.knows.mind(id)) else {
        let note = if view.knows.has_plans() { "no monsters" } else { "none that you know" };
        let title = heading("Inspector".into(), note.into(), inner.width, settings);
        let lines = [vec![title], fallen(view, settings), kit(view, inner.width, settings)].concat();
        return put_lines(&lines, inner, buffer);
    };
    let (top, rows, count) =
        (viewport.list_top, usize::from(viewport.areas.list.height), view.knows.minds().count());
    let extent =
        if rows < count { format!("{}-{} of {count}", top + 1, top + rows) } else { "last turns".into() };
    let mut lines = vec![heading("Inspector".into(), extent, inner.width, settings)];
    let listed = || view.knows.minds().skip(top).take(rows);
    let name_width = listed().map(|it| columns::width(&label(view, it.id()))).max().unwrap_or(0).clamp(8, 11);
    for other in listed() {
        lines.push(list_row(view, other, other.id() == it.id(), (inner.width, name_width), settings));
    }
    lines.extend(fallen(view, settings));
    let room = usize::from(inner.height).saturating_sub(lines.len());
    lines.extend(mind(view, it, forecast, (inner.width, room), settings));
    let kit = kit(view, inner.width, settings);
    if lines.len() + kit.len() <= inner.height.into() {
        lines.extend(kit);
    }
    put_lines(&lines, inner, buffer);
}

fn kit(view: &View, width: u16, settings: &Settings) -> Vec<Line<'static>> {
    let carried =
        view.knows.senses().player().carried().filter(|it| !matches!(it.0, Item::Relic | Item::Gold));
    let tools: Vec<String> = carried.map(|(item, count)| format!("{item}×{count}")).collect();
    if tools.is_empty() {
        return Vec::new();
    }
    let title = heading("Kit".into(), format!("{} to use", settings.keys.name(Verb::Tools)), width, settings);
    [vec![title], paragraph(&tools.join(" "), Role::Loot, width, settings)].concat()
}

/// Rows for the two fallen monsters that will get up soonest.
fn fallen(view: &View, settings: &Settings) -> Vec<Line<'static>> {
    let mut fallen: Vec<_> = view.knows.fallen().iter().collect();
    fallen.sort_by_key(|it| it.left);
    let row = |it: &&Fallen| {
        let name = pad(&clip(&label(view, it.id), 12), 10);
        settings.theme.span(Role::Asleep, format!(" {name} {FALLEN} up in {}", it.left)).into()
    };
    fallen.iter().take(2).map(row).collect()
}

fn label(view: &View, id: MonsterId) -> String {
    Voice::of(&view.knows).name(id).trim_start_matches("the ").to_owned()
}

fn strip(view: &View, it: Inspection, length: usize, settings: &Settings) -> Vec<Span<'static>> {
    let turns = view.strip(it, length);
    let letters = turns.chunk_by(|a, b| a == b).map(|run| {
        let (letter, role) = routine_look(run[0], it.list());
        settings.theme.span(role, letter.repeat(run.len()))
    });
    [Span::raw(" ".repeat(length - turns.len()))].into_iter().chain(letters).collect()
}

fn list_row(
    view: &View,
    it: Inspection,
    is_selected: bool,
    (width, name_width): (u16, usize),
    settings: &Settings,
) -> Line<'static> {
    let (theme, (mark, mood)) = (&settings.theme, mood_look(it.mood()));
    let routine = match it.monster.mind.chore {
        Some(chore) => format!("{} {}", chore.routine, chore.left),
        None => clip(it.routine_name(), 11),
    };
    let name = pad(&clip(&label(view, it.id()), name_width), name_width);
    let mut line = Line::from(vec![
        theme.span(Role::Key, if is_selected { "▸" } else { " " }),
        theme.span(mood, it.kind().glyph.to_string()),
        " ".into(),
        theme.span(if is_selected { Role::Selected } else { Role::Text }, name),
        " ".repeat(2 - mark.len()).into(),
        theme.span(mood, mark),
        " ".into(),
        theme.span(routine_look(it.routine(), it.list()).1, format!("{routine:<6}")),
        " ".into(),
    ]);
    let used: usize = line.iter().map(|span| columns::width(&span.content)).sum();
    if view.knows.has_read(it.id()) {
        line.extend(strip(view, it, usize::from(width).saturating_sub(used), settings));
    } else {
        line.push_span(
            theme.span(Role::Faint, format!("read {}/{TURNS_TO_READ}", view.knows.turns_watched(it.id()))),
        );
    }
    line
}

fn mind(
    view: &View,
    it: Inspection,
    forecast: &Forecast,
    (width, rows): (u16, usize),
    settings: &Settings,
) -> Vec<Line<'static>> {
    let (theme, body, explanation) =
        (&settings.theme, &it.monster.body, Explanation::of(it, Voice::of(&view.knows)));
    let is_read = view.knows.has_read(it.id());
    let hp = if it.kind().invulnerable { "invulnerable".into() } else { format!("hp {}", body.hp) };
    let storey = if body.pos.z == view.knows.senses().pos().z {
        String::new()
    } else {
        format!("storey {}, ", body.pos.z + 1)
    };
    let mut lines =
        vec![heading(label(view, it.id()), format!("{storey}{} {hp}", facing(body.facing)), width, settings)];
    let thought = if is_read { explanation.thought } else { words::unread_mind(it, &view.knows) };
    let mut thought = paragraph(&thought, Role::Text, width, settings);
    thought.resize(thought.len().max(3), Line::default());
    lines.extend(thought);
    if !is_read {
        return lines;
    }

    let fact = |label: &'static str, text: String| {
        Line::from(vec![
            " ".into(),
            theme.span(Role::Faint, format!("{label:<9}")),
            theme.span(Role::Text, text),
        ])
    };
    let mut coming: Vec<&str> = forecast.turns.iter().map(|turn| turn.1.name()).collect();
    coming.dedup();
    let step = |&(to, _): &(Pos, Routine)| match it.pos().dir_to(to) {
        Some(dir) => format!("step {dir}"),
        None => "stay".into(),
    };
    let step = forecast.turns.first().map(step);
    let next = step.map(|step| ("next", format!("{step}: {}", coming.join(", "))));
    for (label, text) in explanation.facts.into_iter().chain(next) {
        let rows = columns::wrap(&text, usize::from(width) - 10).into_iter();
        lines.extend(rows.enumerate().map(|(index, row)| fact(if index == 0 { label } else { "" }, row)));
    }
    lines.extend((!view.knows.has_plans()).then(|| fact("", "as far as you know".into())));

    lines.push(heading("Routines".into(), format!("{} steering", it.kind().steering), width, settings));
    let chosen = explanation.ladder.iter().position(|row| row.1.is_none() && row.0 == it.routine());
    for (index, (routine, why_not)) in explanation.ladder.into_iter().enumerate() {
        // A habit that has not been set off asks after its trigger, which tells the player what to do about it.
        let pass = it.monster.decision.passed.get(index);
        let is_waiting = !matches!(pass, Some(Pass::Resting | Pass::CannotArrive)) && !routine.is_script();
        let asks =
            is_waiting && (why_not.is_none() && !routine.is_duty() || it.habits().any(|it| it == routine));
        let why_not = if asks { Some(format!("{}?", routine.spec().trigger)) } else { why_not };
        lines.extend(routine_rows(it, routine, why_not, Some(index) == chosen, width, settings));
    }
    let figures = paragraph(&words::figures(it.kind()), Role::Faint, width, settings);
    // The monster's figures are left out unless the timeline and the kit fit too.
    if lines.len() + figures.len() + 5 <= rows {
        lines.extend(figures);
    }
    if lines.len() + 2 <= rows {
        lines.push(heading("Timeline".into(), "now".into(), width, settings));
        lines.push(
            [" ".into()].into_iter().chain(strip(view, it, usize::from(width) - 1, settings)).collect(),
        );
    }
    lines
}

/// The rows for one routine of the monster's list, with the reason why it was passed over.
fn routine_rows(
    it: Inspection,
    routine: Routine,
    why_not: Option<String>,
    is_chosen: bool,
    width: u16,
    settings: &Settings,
) -> Vec<Line<'static>> {
    let widest = it.list().iter().map(|it| columns::width(it.name())).max().unwrap_or(0).clamp(7, 11);
    // A note that is a little too long for its column starts earlier, so that it needs no second row.
    let room = usize::from(width).saturating_sub(4 + why_not.as_deref().map_or(0, columns::width));
    let name_width = if room >= columns::width(routine.name()) { widest.min(room) } else { widest };
    let mark = if it.habits().any(|habit| habit == routine) { HABIT } else { ' ' };
    let (theme, (letter, role)) = (&settings.theme, routine_look(routine, it.list()));
    let name = clip(routine.name(), name_width);
    let ((name_role, name), note_role, note) = match why_not {
        _ if is_chosen => ((role, pad(&name, name_width)), Role::Key, "◂ now".into()),
        _ if !it.runs(routine) => {
            ((Role::Faint, format!("{:─<name_width$}", format!("─{name}"))), Role::Good, STRUCK_OUT.into())
        }
        Some(why_not) => ((Role::Text, pad(&name, name_width)), Role::Faint, why_not),
        None => ((Role::Faint, name), Role::Faint, String::new()),
    };
    let mut first =
        Line::from(vec![theme.span(role, format!("{mark}{letter} ")), theme.span(name_role, name + " ")]);
    let (mut notes, mut indent) = (columns::wrap(&note, usize::from(width) - name_width - 4), name_width + 4);
    if notes.len() > 3 {
        // A long excuse takes fewer rows under the name, where it has the panel's whole width.
        (notes, indent) = (columns::wrap(&note, usize::from(width) - 3), 3);
    } else if !notes.is_empty() {
        first.push_span(theme.span(note_role, notes.remove(0)));
    }
    let rest = notes.into_iter().map(|note| theme.span(note_role, " ".repeat(indent) + note.as_str()).into());
    [first].into_iter().chain(rest).collect()
}
