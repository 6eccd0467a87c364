//! The inspector's simple view of one mind: who it is, why it acts as it does, and its routines with their triggers.

use ratatui::text::Line;

use crate::ai::Routine;
use crate::game::{Inspection, Knowledge};
use crate::ui::scene::looks::HABIT;
use crate::ui::scene::panel::{as_listed, explain_the_habit_mark, first_that_fits, name_width, routine_rows};
use crate::ui::settings::Settings;
use crate::ui::theme::Role;
use crate::ui::widgets::styled_lines;
use crate::words::{self, STRUCK_OUT, Voice};

/// The sentence always has this many rows, so that the routines under it stay still.
const SENTENCE_ROWS: usize = 3;

/// With too few rows for everything, the routines that are neither habits nor acting are left out first.
pub fn lines(
    knows: &Knowledge,
    it: Inspection,
    (width, rows): (u16, usize),
    settings: &Settings,
) -> Vec<Line<'static>> {
    let (voice, set) = (Voice::of(knows), |text: &str, role| styled_lines(text, role, width, settings));
    let mut title = set(&words::full_name(it, knows), Role::Key);
    title.extend(words::arms(it).iter().flat_map(|arms| set(arms, Role::Faint)));
    if !knows.has_read(it.id()) {
        return [title, set(&words::unread_mind(it, knows), Role::Text)].concat();
    }
    let sentence = set(&words::reason_as_sentence(it, voice), Role::Text);
    let gap = vec![Line::default(); SENTENCE_ROWS.saturating_sub(sentence.len())];
    let cautions = set(&words::cautions(it, voice).join(" "), Role::Brief);
    let is_habit = |routine: Routine| it.habits().any(|habit| habit == routine);
    let acting = it.monster.mind.chore.map_or(it.routine(), |chore| chore.routine);
    let columns = (width, name_width(it, None));
    let row = |&listed: &Routine| {
        let routine = as_listed(it, listed);
        let (mark, role, note_role) = match it.runs(listed) {
            false => ("×".into(), Role::Faint, Role::Good),
            true if routine == acting && is_habit(routine) => (format!("▸{HABIT}"), Role::Key, Role::Text),
            true if routine == acting => ("▸".into(), Role::Key, Role::Text),
            true if is_habit(routine) => (HABIT.into(), Role::Habit, Role::Text),
            true => (String::new(), Role::Text, Role::Faint),
        };
        let note = if it.runs(listed) { routine.spec().trigger } else { STRUCK_OUT };
        routine_rows((mark, routine.name(), role), (note, note_role), columns, settings)
    };
    let all: Vec<Line> = it.list().iter().flat_map(row).collect();
    let is_crowded = title.len() + sentence.len() + all.len() + cautions.len() > rows;
    let is_chief = |&&routine: &&Routine| is_crowded && (routine == acting || is_habit(routine));
    let chief: Vec<Line> = it.list().iter().filter(is_chief).flat_map(row).collect();
    let blank = [Line::default()];
    let when = format!("when {}", it.kind().pronoun);
    let mut heading = routine_rows((' ', "does", Role::Faint), (&when, Role::Faint), columns, settings);
    if it.habits().next().is_some() {
        explain_the_habit_mark(&mut heading[0], width, settings);
    }
    first_that_fits(
        [
            vec![&title, &sentence, &gap, &heading, &all, &blank, &cautions],
            vec![&title, &sentence, &heading, &all, &cautions],
            vec![&title, &sentence, &all, &cautions],
            vec![&title, &sentence, &chief, &cautions],
            vec![&title, &sentence, &chief],
            vec![&title, &sentence],
            vec![&title],
        ],
        rows,
    )
}
