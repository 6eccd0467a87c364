//! The menu: go on, the lessons, the career, and what is stored.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::options::Options;
use super::page::Page;
use super::pages;
use super::question::Question;
use super::replay::Replay;
use super::scores;
use super::title::{self, Scene};
use super::waiting::Waiting;
use crate::game::Outcome;
use crate::generate::Tier;
use crate::grid::Dir;
use crate::level::{Bestiary, LESSONS, Lesson, Level, Minds};
use crate::save::{Listing, Progress, SaveError};
use crate::session::{Answer, Job, Launch, Order, Outbox, Review, Seed, Shelf};
use crate::text::printable;
use crate::ui::actions::Verb;
use crate::ui::columns::{clip, pad, width};
use crate::ui::event::Opening;
use crate::ui::gesture::{Gesture, moved};
use crate::ui::scene::thumbnail;
use crate::ui::screen::{Context, Request, Screen};
use crate::ui::settings::Settings;
use crate::ui::theme::Role;
use crate::ui::widgets::{KeyHint, hint_line, put_lines, styled_lines};

const LIST_WIDTH: u16 = 48;
const LEAST_SIDE_WIDTH: u16 = 24;
const READING: &str = "Reading the saves…";

#[derive(Clone)]
enum Choice {
    Lesson(Lesson),
    Career(Seed),
    Job,
    Resume(PathBuf),
    Replay(PathBuf),
    Saves,
    Replays,
    Scores,
    Bestiary,
    Settings,
    /// A chapter's title, which the selection passes over.
    Heading,
    /// There is only something to read.
    None,
}

#[derive(Clone)]
struct Entry {
    label: String,
    note: String,
    about: String,
    choice: Choice,
    picture: Option<Arc<Level>>,
}

impl Entry {
    fn new(label: impl Into<String>, about: impl Into<String>, choice: Choice) -> Self {
        Self { label: label.into(), note: String::new(), about: about.into(), choice, picture: None }
    }

    fn lesson(number: usize, lesson: Lesson, level: &Arc<Level>, progress: &Progress) -> Self {
        let par = level.par().unwrap_or(0);
        let note = match progress.lessons.get(lesson.stem) {
            Some(best) if best.map != lesson.map_number() => format!("✓{:>3} on its old map", best.turns),
            Some(best) => {
                format!("✓{:>3}, par {par:<3}{:<6}", best.turns, if best.unseen { "unseen" } else { "" })
            }
            None => format!("par {par:<9}"),
        };
        Self {
            note,
            // Where minds are earned, so is the plan.
            picture: (level.minds == Minds::Open).then(|| level.clone()),
            ..Self::new(format!("{number:>2} {}", level.name()), level.brief(), Choice::Lesson(lesson))
        }
    }

    /// `None` for a game that is over.
    fn to_resume(listing: Listing, verb: &str) -> Option<Self> {
        Some(match (listing.summary, listing.spare) {
            (Ok(summary), _) if summary.outcome != Outcome::Playing => return None,
            (Ok(summary), _) => {
                let entry = Self::new(
                    format!("{verb}{}", summary.title),
                    "Go on where you left off.",
                    Choice::Resume(listing.path),
                );
                Self { note: summary.progress(), ..entry }
            }
            (Err(error), Some((spare, summary))) => {
                let about = format!(
                    "{error}. It is left as it is. Open its last good copy, from turn {}?",
                    summary.turn
                );
                let entry =
                    Self::new(format!("Last good copy: {}", summary.title), about, Choice::Resume(spare));
                Self { note: summary.progress(), ..entry }
            }
            (Err(error), None) => Self::unreadable(&listing.path, &error, Choice::None),
        })
    }

    /// One that does not open is listed too, so that it can be deleted.
    fn to_replay(Listing { path, summary, .. }: Listing) -> Self {
        let choice = Choice::Replay(path.clone());
        match summary {
            Ok(summary) => Self {
                note: format!(
                    "{} on turn {}",
                    summary.outcome.to_string().replace("playing", "left"),
                    summary.turn
                ),
                ..Self::new(summary.title, "Play it back, with every mind open.", choice)
            },
            Err(error) => Self::unreadable(&path, &error, choice),
        }
    }

    fn unreadable(path: &Path, error: &SaveError, choice: Choice) -> Self {
        let name = printable(&path.file_name().unwrap_or_default().to_string_lossy());
        Self::new(format!("Does not open: {name}"), error.to_string(), choice)
    }
}

pub struct Menu {
    /// `None` for the main menu.
    title: Option<&'static str>,
    entries: Vec<Entry>,
    selected: usize,
    /// The first entry in view.
    top: usize,
    list: Rect,
    /// Until the first key.
    scene: Option<Scene>,
}

impl Menu {
    pub fn open(outbox: &mut Outbox) -> Request {
        Waiting::open(READING, outbox.start(Job::ReadShelf), |answer| match answer {
            Answer::Shelf(shelf) => Request::open(Self::main(shelf)),
            _ => Request::Nothing,
        })
    }

    fn main(Shelf { progress, latest, daily_seed }: Shelf) -> Self {
        let progress_trouble = progress
            .as_ref()
            .err()
            .map(|error| Entry::new("Your progress does not open", error.to_string(), Choice::None));
        let progress = progress.unwrap_or_default();
        let levels: Vec<(Lesson, Arc<Level>)> =
            LESSONS.iter().filter_map(|&lesson| Some((lesson, lesson.load().ok()?.into()))).collect();
        let next = levels.iter().find(|(lesson, _)| !progress.lessons.contains_key(lesson.stem));
        let is_ready = next.is_none_or(|(lesson, _)| lesson.chapter != LESSONS[0].chapter);
        let next = next.map(|(lesson, level)| {
            Entry::new(format!("Begin: {}", level.name()), level.brief(), Choice::Lesson(*lesson))
        });
        let latest = latest.and_then(|listing| Entry::to_resume(listing, "Continue: "));
        // Enter must always lead to a game, so a save that does not open is listed second.
        let (latest, broken) =
            latest.into_iter().partition::<Vec<_>, _>(|entry| !matches!(entry.choice, Choice::None));

        let is_under_way = |next: &Entry| {
            latest.iter().any(|game| game.label.strip_prefix("Continue") == next.label.strip_prefix("Begin"))
        };
        let next = next.filter(|next| !is_under_way(next));
        let about_career = "Six jobs and one life, against monsters that learn from you. The first chapter teaches all that it needs.";
        let about_daily = format!(
            "The career of seed {daily_seed}, which everyone gets today. Only your first try is ranked."
        );
        let mut firsts: Vec<Entry> = next.into_iter().collect();
        firsts.insert(
            if is_ready { 0 } else { firsts.len() },
            Entry::new("Career", about_career, Choice::Career(Seed::Fresh)),
        );
        let mut entries: Vec<Entry> = latest.into_iter().chain(firsts).collect();
        entries.extend([
            Entry::new("Daily career", about_daily, Choice::Career(Seed::Given(daily_seed))),
            Entry::new("One job", "A single job of the middle tier, with a kit to suit.", Choice::Job),
            Entry::new("Settings", "The theme, the glyphs and motion.", Choice::Settings),
        ]);
        entries.extend(broken.into_iter().chain(progress_trouble));
        for (index, (lesson, level)) in levels.iter().enumerate() {
            if index == 0 || levels[index - 1].0.chapter != lesson.chapter {
                entries.push(Entry::new(lesson.chapter, "", Choice::Heading));
            }
            entries.push(Entry::lesson(index + 1, *lesson, level, &progress));
        }
        entries.extend([
            Entry::new("Saved games", "Every game in progress.", Choice::Saves),
            Entry::new("Replays", "Every finished game.", Choice::Replays),
            Entry::new("Scores", "How your careers and jobs ended, and your feats.", Choice::Scores),
            Entry::new("Bestiary", "Each monster, and its flaw.", Choice::Bestiary),
        ]);
        Self { scene: Some(Scene::new()), ..Self::of(None, entries) }
    }

    fn of(title: Option<&'static str>, mut entries: Vec<Entry>) -> Self {
        if entries.is_empty() {
            entries.push(Entry::new("There are none yet.", "", Choice::None));
        }
        Self { title, entries, selected: 0, top: 0, list: Rect::ZERO, scene: None }
    }

    fn banner(&self, screen: Rect, settings: &Settings) -> Vec<Line<'static>> {
        match self.title {
            Some(title) => {
                vec![Line::default(), settings.theme.span(Role::Title, title).into(), Line::default()]
            }
            None => title::banner(screen, settings),
        }
    }

    fn offer_to_delete(&self) -> Request {
        let Entry { label, note, choice: Choice::Replay(path), .. } = &self.entries[self.selected] else {
            return Request::Nothing;
        };
        let mut entries = self.entries.clone();
        entries.remove(self.selected);
        let rest = Self::of(self.title, entries);
        let rest = Self { selected: self.selected.min(rest.entries.len() - 1), top: self.top, ..rest };
        let job = Job::DeleteReplay(path.clone());
        let delete = Request::Later(Box::new(|outbox| {
            Waiting::open("Deleting…", outbox.start(job), |answer| match answer {
                Answer::Deleted(Ok(())) => Request::BackAnd(Box::new(Request::open(rest))),
                Answer::Deleted(Err(error)) => Request::open(Page::trouble("It is still there", &error)),
                _ => Request::Nothing,
            })
        }));
        let name = if note.is_empty() { label.clone() } else { format!("{label}, {note}.") };
        Request::open(Question::delete_replay(&name, delete))
    }

    fn choose(&self, outbox: &mut Outbox) -> Request {
        let mut submenu = |title, job, entry: fn(Listing) -> Option<Entry>| {
            Waiting::open(READING, outbox.start(job), move |answer| match answer {
                Answer::Listings(all) => {
                    Request::open(Self::of(Some(title), all.into_iter().filter_map(entry).collect()))
                }
                _ => Request::Nothing,
            })
        };
        match &self.entries[self.selected].choice {
            Choice::Lesson(lesson) => {
                Launch::lesson(*lesson).map_or(Request::Nothing, |it| Request::Play(Opening::Level(it)))
            }
            Choice::Career(seed) => Request::Play(Opening::Career(*seed)),
            Choice::Job => Request::Play(Opening::Heist(Order::any(Tier::USUAL))),
            Choice::Resume(path) => Request::Resume(path.clone()),
            Choice::Replay(path) => {
                Waiting::open("Opening the replay…", outbox.start(Job::LoadReplay(path.clone())), |answer| {
                    match answer {
                        Answer::Loaded(Ok(playthrough)) => {
                            Request::open(Replay::new(Review::of(*playthrough)))
                        }
                        Answer::Loaded(Err(error)) => Request::open(Page::cannot_open(&error)),
                        _ => Request::Nothing,
                    }
                })
            }
            Choice::Saves => submenu("Saved games", Job::ListSaves, |listing| Entry::to_resume(listing, "")),
            Choice::Replays => submenu("Replays", Job::ListReplays, |it| Some(Entry::to_replay(it))),
            Choice::Scores => Waiting::open(READING, outbox.start(Job::ReadScores), |answer| match answer {
                Answer::Scores(Ok((ledger, old))) => Request::open(scores::page(ledger, old)),
                Answer::Scores(Err(error)) => Request::open(Page::trouble("The scores do not open", &error)),
                _ => Request::Nothing,
            }),
            Choice::Bestiary => Request::open(pages::bestiary(Bestiary::built_in())),
            Choice::Settings => Request::open(Options::new()),
            Choice::Heading | Choice::None => Request::Nothing,
        }
    }
}

impl Screen for Menu {
    fn tick_interval(&self) -> Option<Duration> {
        self.scene.as_ref()?.tick_interval()
    }

    fn settle(&mut self, area: Rect, settings: &Settings) {
        if let Some(scene) = self.scene.as_mut().filter(|_| !settings.has_motion) {
            scene.freeze();
        }
        let above = self.banner(area, settings).len() as u16;
        let width = LIST_WIDTH.min(area.width - LEAST_SIDE_WIDTH);
        self.list = Rect::new(area.width.saturating_sub(96) / 2 + 1, above, width, area.height - above - 2);
        self.top = self.top.clamp((self.selected + 1).saturating_sub(self.list.height.into()), self.selected);
    }

    fn draw(&self, settings: &Settings, buffer: &mut Buffer) {
        let (theme, screen) = (&settings.theme, buffer.area);
        let (top, list, left) = (self.top, self.list, self.list.x);
        put_lines(&self.banner(screen, settings), Rect { x: left + 1, ..screen }, buffer);

        let rows = usize::from(list.height);
        let line = |(index, entry): (usize, &Entry)| {
            let room = usize::from(list.width) - 3 - width(&entry.note);
            let (mark, roles) = if index == self.selected {
                ('▸', [Role::Selected; 2])
            } else if matches!(entry.choice, Choice::Heading) {
                (' ', [Role::Title; 2])
            } else {
                (' ', [Role::Text, Role::Faint])
            };
            let note_role =
                if entry.note.starts_with('✓') && index != self.selected { Role::Good } else { roles[1] };
            Line::from(vec![
                theme.span(roles[0], format!("{mark}{} ", pad(&clip(&entry.label, room), room))),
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
        let side =
            Rect::new(list.right() + 2, list.y, (screen.width - list.right() - 3).min(46), list.height);
        let entry = &self.entries[self.selected];
        if let Some(scene) = self.scene.as_ref().filter(|scene| scene.fits(side)) {
            scene.draw(side, settings, buffer);
        } else {
            let about =
                styled_lines(&settings.keys.spell_out(&entry.about), Role::Text, side.width, settings);
            put_lines(&about, side, buffer);
            let below = side.height.min(about.len() as u16 + 1);
            if let Some(level) = &entry.picture {
                thumbnail::draw(
                    level,
                    Rect { y: side.y + below, height: side.height - below, ..side },
                    theme,
                    buffer,
                );
            }
        }

        let mut hints = vec![
            KeyHint::of(Verb::Confirm, "choose", settings),
            KeyHint::moves(&[Dir::N, Dir::S], "move", settings),
        ];
        if matches!(self.entries[self.selected].choice, Choice::Replay(_)) {
            hints.push(KeyHint::of(Verb::Delete, "delete", settings));
        }
        hints.extend(self.title.map(|_| KeyHint::of(Verb::Cancel, "back", settings)));
        hints.extend([KeyHint::of(Verb::Quit, "quit", settings), KeyHint::of(Verb::Help, "help", settings)]);
        hint_line(hints, settings, buffer);
    }

    fn react(&mut self, gesture: Gesture, context: &mut Context) -> Request {
        match (&mut self.scene, gesture) {
            (Some(scene), Gesture::Tick) => scene.go_on(),
            _ => self.scene = None,
        }
        let (top, list) = (self.top, self.list);
        if let Some(rows) = gesture.scroll(list.height.into()) {
            self.selected = moved(self.selected, rows, self.entries.len());
            // No heading is first, last, or beside another.
            if matches!(self.entries[self.selected].choice, Choice::Heading) {
                self.selected = moved(self.selected, rows.signum(), self.entries.len());
            }
        }
        match (gesture, gesture.verb()) {
            (Gesture::Click(at), _)
                if list.contains(at) && top + usize::from(at.y - list.y) < self.entries.len() =>
            {
                self.selected = top + usize::from(at.y - list.y);
                self.choose(context.outbox)
            }
            (_, Some(Verb::Confirm)) => self.choose(context.outbox),
            (_, Some(Verb::Delete)) => self.offer_to_delete(),
            (_, Some(Verb::Help)) => Request::open(pages::help()),
            (_, Some(Verb::Cancel)) if self.title.is_some() => Request::Back,
            _ => Request::Nothing,
        }
    }
}
