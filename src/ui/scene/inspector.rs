//! The side panel: every monster's routine, and the selected one's mind.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::{Scene, mood_look};
use crate::ai::Routine;
use crate::game::Inspection;
use crate::text::clip;
use crate::timeline::Forecast;
use crate::ui::app::Desk;
use crate::ui::screens::{put_lines, styled_lines};
use crate::ui::theme::Role;
use crate::words::{self, Explanation};

/// The rows that a guard's mind takes. The list has the rest, and so does not jump about.
const MIND_ROWS: u16 = 17;

/// A routine's letter in the strips, and its colour. Duties are quiet, so that alarms stand out.
fn routine_look(routine: Routine) -> (&'static str, Role) {
    match routine {
        Routine::Hunt => ("H", Role::Bad),
        Routine::Chase => ("C", Role::Bad),
        Routine::Charge => ("G", Role::Bad),
        Routine::Flee => ("F", Role::Warning),
        Routine::Pursue => ("P", Role::Thought),
        Routine::Search => ("S", Role::Thought),
        Routine::Track => ("T", Role::Warning),
        Routine::Investigate => ("I", Role::Warning),
        Routine::Return => ("r", Role::Good),
        Routine::Patrol => ("-", Role::Good),
        Routine::Wander => ("~", Role::Good),
        Routine::Idle => (".", Role::Faint),
    }
}

pub fn draw(
    scene: &Scene,
    selected: Option<Inspection>,
    forecast: &Forecast,
    area: Rect,
    desk: &Desk,
    buffer: &mut Buffer,
) {
    for row in area.rows() {
        buffer[(row.x, row.y)].set_char('│').set_style(desk.theme.style(Role::Blueprint));
    }
    let inner = Rect { x: area.x + 1, width: area.width - 1, ..area };
    let count = scene.game.state().monsters.len();
    let Some(it) = selected else {
        return put_lines(
            &[heading("Inspector".into(), "no monsters".into(), inner.width, desk)],
            inner,
            buffer,
        );
    };
    let rows = count.min(inner.height.saturating_sub(MIND_ROWS + 1).max(2).into());
    let index = scene.game.inspect().position(|other| other.id() == it.id()).unwrap_or(0);
    let top = scene.lens.list.get().1.clamp((index + 1).saturating_sub(rows), index).min(count - rows);
    scene.lens.list.set((Rect { y: inner.y + 1, height: rows as u16, ..inner }, top));

    let extent =
        if rows < count { format!("{}-{} of {count}", top + 1, top + rows) } else { "last turns".into() };
    let mut lines = vec![heading("Inspector".into(), extent, inner.width, desk)];
    lines.extend(
        scene
            .game
            .inspect()
            .skip(top)
            .take(rows)
            .map(|other| list_row(scene, other, other.id() == it.id(), inner.width, desk)),
    );
    let room = usize::from(inner.height).saturating_sub(lines.len());
    lines.extend(mind(scene, it, forecast, (inner.width, room), desk));
    put_lines(&lines, inner, buffer);
}

/// A frame has some fifty of these, so they borrow their text. The panel is no wider than that text.
fn blanks(columns: usize) -> Span<'static> {
    const ROW: &str = "                                                ";
    Span::raw(&ROW[..columns.min(ROW.len())])
}

/// The blanks that bring a word of the game's own to so many columns.
fn padding(word: &str, columns: usize) -> Span<'static> {
    blanks(columns.saturating_sub(word.len()))
}

fn heading(title: String, note: String, width: u16, desk: &Desk) -> Line<'static> {
    let title = clip(&title, usize::from(width).saturating_sub(note.chars().count() + 4));
    let rule =
        "─".repeat(usize::from(width).saturating_sub(title.chars().count() + note.chars().count() + 3));
    let theme = &desk.theme;
    Line::from(vec![
        blanks(1),
        theme.span(Role::Title, title),
        blanks(1),
        theme.span(Role::Blueprint, rule),
        blanks(1),
        theme.span(Role::Faint, note),
    ])
}

fn label(it: Inspection) -> String {
    words::name(it.game.level(), it.id()).trim_start_matches("the ").to_owned()
}

fn strip(scene: &Scene, it: Inspection, length: usize, desk: &Desk) -> Vec<Span<'static>> {
    let turns = scene.timeline.strip(it, length);
    let letters = turns.chunk_by(|a, b| a == b).map(|run| {
        let (letter, role) = routine_look(run[0]);
        desk.theme.span(role, letter.repeat(run.len()))
    });
    [blanks(length - turns.len())].into_iter().chain(letters).collect()
}

fn list_row(scene: &Scene, it: Inspection, is_selected: bool, width: u16, desk: &Desk) -> Line<'static> {
    let (theme, (mark, mood)) = (&desk.theme, mood_look(it.mood()));
    let routine = it.routine().name();
    let mut line = Line::from(vec![
        theme.span(Role::Key, if is_selected { "▸" } else { " " }),
        theme.span(
            if is_selected { Role::Selected } else { Role::Text },
            format!("{:<10}", clip(&label(it), 12)),
        ),
        padding(mark, 2),
        theme.span(mood, mark),
        blanks(1),
        theme.span(routine_look(it.routine()).1, routine),
        padding(routine, 6),
        blanks(1),
    ]);
    line.extend(strip(scene, it, usize::from(width).saturating_sub(line.width()), desk));
    line
}

fn mind(
    scene: &Scene,
    it: Inspection,
    forecast: &Forecast,
    (width, rows): (u16, usize),
    desk: &Desk,
) -> Vec<Line<'static>> {
    let (theme, body, explanation) = (&desk.theme, &it.monster.body, Explanation::of(it));
    let hp = if it.kind().invulnerable { String::new() } else { format!(", hp {}", body.hp) };
    let mut lines = vec![heading(label(it), format!("at {}{hp}", body.pos), width, desk)];
    let mut thought = styled_lines(&explanation.thought, Role::Text, width - 1, desk);
    thought.iter_mut().for_each(|line| line.spans.insert(0, blanks(1)));
    thought.resize(thought.len().max(3), Line::default());
    lines.extend(thought);

    let fact = |label: &'static str, text: String| {
        Line::from(vec![
            blanks(1),
            theme.span(Role::Faint, label),
            padding(label, 9),
            theme.span(Role::Text, text),
        ])
    };
    lines.extend(explanation.facts.into_iter().map(|(label, text)| fact(label, text)));
    let mut coming: Vec<&str> = forecast.turns.iter().map(|turn| turn.1.name()).collect();
    coming.dedup();
    lines.extend((!coming.is_empty()).then(|| fact("next", coming.join(", "))));

    lines.push(heading("Routines".into(), format!("{} steering", it.kind().steering), width, desk));
    let chosen = explanation.ladder.iter().position(|rung| rung.1.is_none() && rung.0 == it.routine());
    for (index, (routine, why_not)) in explanation.ladder.into_iter().enumerate() {
        let (letter, role) = routine_look(routine);
        let (name_role, note) = match why_not {
            _ if Some(index) == chosen => (role, theme.span(Role::Key, "◂ now")),
            Some(why_not) => (Role::Text, theme.span(Role::Faint, why_not)),
            None => (Role::Faint, Span::default()),
        };
        lines.push(Line::from(vec![
            blanks(1),
            theme.span(role, letter),
            blanks(1),
            theme.span(name_role, routine.name()),
            padding(routine.name(), 12),
            note,
        ]));
    }
    if lines.len() + 2 <= rows {
        lines.push(heading("Timeline".into(), "now".into(), width, desk));
        lines.push([blanks(1)].into_iter().chain(strip(scene, it, usize::from(width) - 1, desk)).collect());
    }
    lines
}
