//! The menu: go on, the lessons, the heist, and what is stored.

use std::cell::Cell;
use std::path::PathBuf;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::{Gesture, Hint, Page, hint_line, moved, put_lines, styled_lines};
use crate::game::Outcome;
use crate::generate::{daily_seed, fresh_seed};
use crate::grid::Dir;
use crate::level::{Bestiary, LESSONS, Lesson, Level};
use crate::save::{Listing, Progress};
use crate::text::clip;
use crate::ui::Launch;
use crate::ui::actions::Verb;
use crate::ui::app::{Desk, Request};
use crate::ui::theme::Role;

const LIST_WIDTH: u16 = 48;
/// Of the slots and of the finished games, the latest so many are listed.
const MOST_LISTED: usize = 40;

enum Choice {
    Lesson(Lesson),
    Heist,
    DailyHeist,
    Resume(PathBuf),
    Replay(PathBuf),
    Saves,
    Replays,
    Scores,
    Bestiary,
    /// There is only something to read.
    None,
}

struct Entry {
    label: String,
    note: String,
    about: String,
    choice: Choice,
}

impl Entry {
    fn new(label: impl Into<String>, about: impl Into<String>, choice: Choice) -> Self {
        Self { label: label.into(), note: String::new(), about: about.into(), choice }
    }

    fn lesson(number: usize, lesson: Lesson, level: &Level, progress: &Progress) -> Self {
        let par = level.par().unwrap_or(0);
        let note = match progress.lessons.get(lesson.stem) {
            Some(best) => {
                format!("✓{:>3}, par {par:<3}{:<6}", best.turns, if best.unseen { "unseen" } else { "" })
            }
            None => format!("par {par:<9}"),
        };
        Self {
            note,
            ..Self::new(format!("{number:>2} {}", level.name()), level.brief(), Choice::Lesson(lesson))
        }
    }

    /// `None` for a game that is over.
    fn to_resume(listing: Listing, verb: &str) -> Option<Self> {
        let name = listing.path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Some(match (listing.summary, listing.spare) {
            (Ok(summary), _) if summary.outcome != Outcome::Playing => return None,
            (Ok(summary), _) => {
                let entry = Self::new(
                    format!("{verb}{}", summary.title),
                    "Go on where you left off.",
                    Choice::Resume(listing.path),
                );
                Self { note: format!("turn {}", summary.turn), ..entry }
            }
            (Err(error), Some((spare, summary))) => {
                let about = format!(
                    "{error}. It is left as it is. Open its last good copy, from turn {}?",
                    summary.turn
                );
                let entry =
                    Self::new(format!("Last good copy: {}", summary.title), about, Choice::Resume(spare));
                Self { note: format!("turn {}", summary.turn), ..entry }
            }
            (Err(error), None) => Self::new(
                format!("Does not open: {}", crate::text::printable(&name)),
                error.to_string(),
                Choice::None,
            ),
        })
    }

    fn to_replay(listing: Listing) -> Option<Self> {
        let summary = listing.summary.ok()?;
        let entry =
            Self::new(summary.title, "Play it back, with every mind open.", Choice::Replay(listing.path));
        Some(Self { note: format!("{} on turn {}", summary.outcome, summary.turn), ..entry })
    }
}

pub struct Menu {
    /// `None` for the main menu.
    title: Option<&'static str>,
    entries: Vec<Entry>,
    selected: usize,
    /// The first entry in view, and where the list was drawn.
    shown: Cell<(usize, Rect)>,
}

impl Menu {
    pub fn new(desk: &Desk) -> Self {
        let progress = desk.store.progress();
        let progress_trouble = progress
            .as_ref()
            .err()
            .map(|error| Entry::new("Your progress does not open", error.to_string(), Choice::None));
        let progress = progress.unwrap_or_default();
        let levels: Vec<(Lesson, Level)> =
            LESSONS.iter().filter_map(|&lesson| Some((lesson, lesson.load().ok()?))).collect();
        let next = levels.iter().find(|(lesson, _)| !progress.lessons.contains_key(lesson.stem));
        let next = next.map(|(lesson, level)| {
            Entry::new(format!("Begin: {}", level.name()), level.brief(), Choice::Lesson(*lesson))
        });
        let latest =
            desk.store.saves().take(MOST_LISTED).find_map(|listing| Entry::to_resume(listing, "Continue: "));
        // Enter must always lead to a game, so a save that does not open is listed second.
        let (latest, broken) =
            latest.into_iter().partition::<Vec<_>, _>(|entry| !matches!(entry.choice, Choice::None));

        let is_under_way = |next: &Entry| {
            latest.iter().any(|game| game.label.strip_prefix("Continue") == next.label.strip_prefix("Begin"))
        };
        let next = next.filter(|next| !is_under_way(next));
        let about_heist = "Five new storeys: go down, take the relic, and climb out again. Death is final. The lessons teach all that it needs.";
        let about_daily = format!("The heist of seed {}, which everyone gets today.", daily_seed());
        let mut entries: Vec<Entry> = latest.into_iter().chain(next).collect();
        entries.extend([
            Entry::new("Heist", about_heist, Choice::Heist),
            Entry::new("Daily heist", about_daily, Choice::DailyHeist),
        ]);
        entries.extend(broken.into_iter().chain(progress_trouble));
        entries.extend(
            levels
                .iter()
                .zip(1..)
                .map(|((lesson, level), number)| Entry::lesson(number, *lesson, level, &progress)),
        );
        entries.extend([
            Entry::new("Saved games", "Every game in progress.", Choice::Saves),
            Entry::new("Replays", "Every finished game.", Choice::Replays),
            Entry::new("Scores", "How your heists ended.", Choice::Scores),
            Entry::new("Bestiary", "Each monster, and its flaw.", Choice::Bestiary),
        ]);
        Self::of(None, entries)
    }

    fn of(title: Option<&'static str>, mut entries: Vec<Entry>) -> Self {
        if entries.is_empty() {
            entries.push(Entry::new("There are none yet.", "", Choice::None));
        }
        Self { title, entries, selected: 0, shown: Cell::default() }
    }

    pub fn draw(&self, desk: &Desk, buffer: &mut Buffer) {
        let (theme, screen) = (&desk.theme, buffer.area);
        let left = screen.width.saturating_sub(96) / 2 + 1;
        let banner = Line::from(vec![
            theme.span(Role::Title, self.title.unwrap_or("Last Known")),
            theme.span(Role::Text, "   "),
            theme.span(Role::Calm, "g"),
            theme.span(Role::Watched, "••••"),
            theme.span(Role::Thought, "X"),
            theme.span(Role::Floor, "··"),
            theme.span(Role::Wall, "#"),
            theme.span(Role::Player, "@"),
            theme.span(Role::Faint, "   Read their minds, and slip past."),
        ]);
        buffer.set_line(left + 1, 1, &banner, screen.width - left - 1);

        let list = Rect::new(left, 3, LIST_WIDTH, screen.height - 5);
        let rows = usize::from(list.height);
        let top = self.shown.get().0.clamp((self.selected + 1).saturating_sub(rows), self.selected);
        self.shown.set((top, list));
        let line = |(index, entry): (usize, &Entry)| {
            let room = usize::from(LIST_WIDTH) - 3 - entry.note.chars().count();
            let (mark, roles) = if index == self.selected {
                ('▸', [Role::Selected; 2])
            } else {
                (' ', [Role::Text, Role::Faint])
            };
            let note_role =
                if entry.note.starts_with('✓') && index != self.selected { Role::Good } else { roles[1] };
            Line::from(vec![
                theme.span(roles[0], format!("{mark}{:<room$} ", clip(&entry.label, room))),
                theme.span(note_role, format!("{} ", entry.note)),
            ])
        };
        put_lines(
            &self.entries.iter().enumerate().skip(top).take(rows).map(line).collect::<Vec<_>>(),
            list,
            buffer,
        );
        if top + rows < self.entries.len() {
            buffer.set_string(left + 1, list.bottom(), "↓ more", theme.style(Role::Faint));
        }
        let side = Rect::new(list.right() + 2, 3, (screen.width - list.right() - 3).min(44), list.height);
        put_lines(
            &styled_lines(&self.entries[self.selected].about, Role::Text, side.width, desk),
            side,
            buffer,
        );

        let mut hints =
            vec![Hint::of(Verb::Confirm, "choose", desk), Hint::moves(&[Dir::N, Dir::S], "move", desk)];
        hints.extend(self.title.map(|_| Hint::of(Verb::Cancel, "back", desk)));
        hints.extend([Hint::of(Verb::Quit, "quit", desk), Hint::of(Verb::Help, "help", desk)]);
        hint_line(hints, desk, buffer);
    }

    pub fn react(&mut self, gesture: Gesture, desk: &Desk) -> Request {
        let (top, list) = self.shown.get();
        if let Some(rows) = gesture.scroll(list.height.into()) {
            self.selected = moved(self.selected, rows, self.entries.len());
        }
        match (gesture, gesture.verb()) {
            (Gesture::Click(at), _)
                if list.contains(at) && top + usize::from(at.y - list.y) < self.entries.len() =>
            {
                self.selected = top + usize::from(at.y - list.y);
                self.choose(desk)
            }
            (_, Some(Verb::Confirm)) => self.choose(desk),
            (_, Some(Verb::Help)) => Request::open(Page::help(desk)),
            (_, Some(Verb::Cancel)) if self.title.is_some() => Request::Back,
            _ => Request::Nothing,
        }
    }

    fn choose(&self, desk: &Desk) -> Request {
        let submenu = |title, entries| Request::open(Self::of(Some(title), entries));
        match &self.entries[self.selected].choice {
            Choice::Lesson(lesson) => Launch::lesson(*lesson).map_or(Request::Nothing, Request::Begin),
            Choice::Heist => Request::Heist(fresh_seed()),
            Choice::DailyHeist => Request::Heist(daily_seed()),
            Choice::Resume(path) => Request::Resume(path.clone()),
            Choice::Replay(path) => Request::Replay(path.clone()),
            Choice::Saves => submenu(
                "Saved games",
                desk.store.saves().filter_map(|listing| Entry::to_resume(listing, "")).collect(),
            ),
            Choice::Replays => submenu(
                "Replays",
                desk.store.finished().take(MOST_LISTED).filter_map(Entry::to_replay).collect(),
            ),
            Choice::Scores => Request::open(Page::scores(desk)),
            Choice::Bestiary => Request::open(Page::bestiary(&Bestiary::built_in(), desk)),
            Choice::None => Request::Nothing,
        }
    }
}
