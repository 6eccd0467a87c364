//! The inspector's detailed view of one mind: what it senses, how it steers, and why each routine was passed over.

use ratatui::text::{Line, Span};

use crate::ai::Routine;
use crate::game::Inspection;
use crate::session::View;
use crate::text::printable;
use crate::timeline::Forecast;
use crate::ui::scene::looks::{HABIT, routine_role};
use crate::ui::scene::panel::{first_that_fits, labelled, name_width, routine_rows};
use crate::ui::settings::Settings;
use crate::ui::theme::Role;
use crate::ui::widgets::styled_lines;
use crate::words::{self, Explanation, Voice};

const LABEL_WIDTH: usize = 9;
/// The columns for a line number and its mark.
const NUMBER_WIDTH: usize = 5;

/// The letter that stands for a routine in `strip`. The first nine scripts of a list use their number instead.
fn letter(routine: Routine, list: &[Routine]) -> char {
    let place = list.iter().filter(|it| it.is_script()).position(|&script| script == routine);
    place.and_then(|place| char::from_digit(place as u32 + 1, 10)).unwrap_or(routine.spec().letter)
}

/// The monster's routine in each of the last `length` turns, a letter for each.
pub fn strip(view: &View, it: Inspection, length: usize, settings: &Settings) -> Vec<Span<'static>> {
    let turns = view.strip(it, length);
    let run_of_letters = |run: &[Routine]| {
        let role = if run[0].is_duty() { Role::Faint } else { routine_role(run[0]) };
        settings.theme.span(role, letter(run[0], it.list()).to_string().repeat(run.len()))
    };
    [Span::raw(" ".repeat(length - turns.len()))]
        .into_iter()
        .chain(turns.chunk_by(|a, b| a == b).map(run_of_letters))
        .collect()
}

pub fn lines(
    view: &View,
    it: Inspection,
    forecast: &Forecast,
    (width, rows): (u16, usize),
    settings: &Settings,
) -> Vec<Line<'static>> {
    let set = |text: &str, role| styled_lines(text, role, width, settings);
    let fact =
        |(label, text): (&str, String)| labelled(label, LABEL_WIDTH, &text, Role::Text, width, settings);
    let Explanation { thought, facts, ladder } = Explanation::of(it, Voice::of(&view.knows));
    let health =
        if it.kind().invulnerable { "invulnerable".into() } else { format!("hp {}", it.monster.body.hp) };
    let title = set(&format!("{} ({health})", words::full_name(it, &view.knows)), Role::Key);
    let thought = set(&thought, Role::Text);
    let caveat = if view.knows.knows_everything() { "" } else { ", as far as you know" };
    let next = words::next_deeds(it, &forecast.turns).map(|text| ("next", text + caveat));
    let facts: Vec<Line> = facts.into_iter().chain(next).flat_map(fact).collect();
    let steering = fact(("walks by", format!("{} steering", it.kind().steering)));
    let routines = routines(it, ladder, width, settings);
    let timeline = [
        settings.theme.span(Role::Faint, "Its routine in past turns:").into(),
        strip(view, it, width.into(), settings).into(),
    ];
    let (figures, blank) = (set(&words::figures(it.kind()), Role::Faint), [Line::default()]);
    let script = script_around_its_ending(it, width, settings);
    first_that_fits(
        [
            vec![
                &title, &thought, &facts, &steering, &blank, &routines, &script[0], &blank, &figures,
                &timeline,
            ],
            vec![&title, &thought, &facts, &steering, &blank, &routines, &script[0], &timeline],
            vec![&title, &thought, &facts, &steering, &routines, &script[1]],
            vec![&title, &thought, &facts, &routines, &script[2]],
            vec![&title, &thought, &facts, &script[2]],
            vec![&title, &thought, &facts],
            vec![&title, &thought],
        ],
        rows,
    )
}

/// The last script that the monster ran, numbered as in the level file, with a mark on the line where it ended.
/// It comes in three lengths, from up to 12 lines each side of that one down to that line alone.
fn script_around_its_ending(it: Inspection, width: u16, settings: &Settings) -> [Vec<Line<'static>>; 3] {
    let level = it.game.level();
    let last_run = it.monster.decision.said.last().and_then(|remark| {
        Some((&level.scripts.get(remark.routine)?.source, remark.fault_at.or(remark.asides.ended_at)?))
    });
    let Some((script, ended_at)) = last_run else { return Default::default() };
    let (first, ending) = (level.source.line_of(script.offset), level.source.line_of(ended_at));
    [12, 2, 0].map(|context| {
        let row = |(text, number): (&str, usize)| {
            let (mark, role) = if number == ending { ('▸', Role::Key) } else { (' ', Role::Faint) };
            labelled(&format!("{mark}{number}"), NUMBER_WIDTH, &printable(text.trim()), role, width, settings)
        };
        let shown = script.text.lines().zip(first..).filter(|line| line.1.abs_diff(ending) <= context);
        shown.filter(|line| !line.0.trim().is_empty()).flat_map(row).collect()
    })
}

/// Each routine with its letter. One that was passed over says why, and one that was not reached gives its trigger.
fn routines(
    it: Inspection,
    ladder: Vec<(Routine, Option<String>)>,
    width: u16,
    settings: &Settings,
) -> Vec<Line<'static>> {
    let chosen = ladder.iter().position(|row| row.1.is_none() && row.0 == it.routine());
    let row = |(index, (routine, why_not)): (usize, (Routine, Option<String>))| {
        let name = format!("{} {routine}", letter(routine, it.list()));
        let mark = if it.habits().any(|habit| habit == routine) { HABIT } else { ' ' };
        let (head, note) = match why_not {
            _ if Some(index) == chosen => (('▸', Role::Key), ("acts now".into(), Role::Key)),
            Some(why_not) if !it.runs(routine) => (('×', Role::Faint), (why_not, Role::Good)),
            Some(why_not) => ((mark, routine_role(routine)), (why_not, Role::Faint)),
            None if routine.is_duty() => ((mark, Role::Faint), (String::new(), Role::Faint)),
            None => ((mark, Role::Faint), (format!("{}?", routine.spec().trigger), Role::Faint)),
        };
        routine_rows((head.0, &name, head.1), (&note.0, note.1), (width, name_width(it, None) + 2), settings)
    };
    ladder.into_iter().enumerate().flat_map(row).collect()
}
