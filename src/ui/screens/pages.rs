//! The contents of the bestiary and message pages.

use std::sync::Arc;

use ratatui::text::{Line, Span};

use super::page::Page;
use crate::ai::{Category, Kind};
use crate::game::Knowledge;
use crate::level::Bestiary;
use crate::session::{LogMessage, View};
use crate::text::count;
use crate::ui::columns::{self, pad};
use crate::ui::scene::looks::tone_role;
use crate::ui::theme::Role;
use crate::ui::widgets::styled_lines;
use crate::words;

/// The page that describes the built-in monsters.
pub fn bestiary(bestiary: Arc<Bestiary>) -> Page {
    let kinds = bestiary.species.iter().map(|species| species.kind.clone()).collect();
    page_of_kinds("Bestiary", kinds, bestiary)
}

/// Each sort of monster that this level has, as far as the player knows.
pub fn bestiary_of_level(knows: &Knowledge) -> Page {
    let mut kinds: Vec<Kind> = Vec::new();
    for kind in knows.kinds() {
        if !kinds.iter().any(|listed| {
            listed.name == kind.name
                && words::figures(listed) == words::figures(kind)
                && listed.behaves_like(kind)
        }) {
            kinds.push(kind.clone());
        }
    }
    page_of_kinds("The monsters of this level", kinds, knows.level().rules.bestiary.clone())
}

fn page_of_kinds(title: &'static str, kinds: Vec<Kind>, bestiary: Arc<Bestiary>) -> Page {
    Page::new(title, move |width, settings| {
        let (theme, mut lines) = (&settings.theme, Vec::new());
        if kinds.is_empty() {
            lines.push(theme.span(Role::Faint, "You know of none.").into());
        }
        for kind in &kinds {
            let description = words::describe(kind, &bestiary);
            let routines: Vec<&str> = kind.routines.iter().map(|routine| routine.name()).collect();
            let (name, figures) = (format!("{} {} ", kind.glyph, pad(&kind.name, 10)), words::figures(kind));
            if columns::width(&name) + columns::width(&figures) <= width.into() {
                lines.push(Line::from(vec![theme.span(Role::Calm, name), theme.span(Role::Faint, figures)]));
            } else {
                lines.extend(styled_lines(&name, Role::Calm, width, settings));
                lines.extend(styled_lines(&figures, Role::Faint, width, settings));
            }
            let mind = format!("{}; walks by {} steering", routines.join(", "), kind.steering);
            let habits = kind
                .routines
                .iter()
                .copied()
                .filter(|it| it.spec().category == Category::Habit && !it.is_script());
            let habits = words::habits(habits).map(|habits| format!("Habits: {habits}.")).unwrap_or_default();
            for (text, role) in [
                (&mind, Role::Future),
                (&habits, Role::Warning),
                (&description.about, Role::Text),
                (&description.flaw, Role::Good),
            ] {
                let indented =
                    |line: Line<'static>| Line::from_iter([Span::raw("  ")].into_iter().chain(line.spans));
                lines.extend(styled_lines(text, role, width - 2, settings).into_iter().map(indented));
            }
            lines.push(Line::default());
        }
        lines
    })
}

/// The page of messages. It also has the full text of the brief and of all else that the game's screen may shorten.
pub fn messages(view: &View) -> Page {
    let (knows, level) = (&view.knows, view.knows.level());
    let (name, briefing) = (level.name().to_owned(), words::briefing(level));
    let messages: Vec<LogMessage> = view.messages(0..=knows.turn(), None).collect();
    let room = knows.room().map(|room| format!("This is {room}."));
    let chime =
        words::next_trouble(knows).map(|(says, turns)| format!("In {} {says}.", count(turns, "turn")));
    let minds = words::who_has_what(knows);
    let has_messages = !messages.is_empty();
    let page = Page::new("Messages", move |width, settings| {
        let mut lines = styled_lines(&name, Role::Title, width, settings);
        lines.extend(styled_lines(&settings.keys.spell_out(&briefing), Role::Brief, width, settings));
        for LogMessage { turn, what, text } in &messages {
            for (index, mut line) in
                styled_lines(text, tone_role(*what), width - 7, settings).into_iter().enumerate()
            {
                let turn = if index == 0 { turn.to_string() } else { String::new() };
                line.spans.insert(0, settings.theme.span(Role::Faint, format!("{turn:>5}  ")));
                lines.push(line);
            }
        }
        lines.extend(room.iter().chain(&chime).flat_map(|it| styled_lines(it, Role::Text, width, settings)));
        lines.extend(minds.iter().flat_map(|it| styled_lines(it, Role::Habit, width, settings)));
        lines
    });
    if has_messages { page.scrolled_to_end() } else { page }
}
