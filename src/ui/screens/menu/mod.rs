//! Every menu is a list to choose from, with a description of the selected entry beside it.

mod entries;
mod options;
mod path_prompt;
mod scores;
mod title;

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use self::entries::{MenuAction, MenuEntry};
use self::options::Options;
use self::path_prompt::PathPrompt;
use self::title::TitleScene;
use super::page::Page;
use super::question::Question;
use super::replay::Replay;
use super::waiting::Waiting;
use super::{help, pages};
use crate::generate::Tier;
use crate::grid::Dir;
use crate::level::{Bestiary, Minds};
use crate::session::{
    Address, JobRequest, LevelAddress, LevelPreview, ListAddress, MenuData, Outbox, Review, Task, TaskAnswer,
    TaskId, Ticket,
};
use crate::source::Report;
use crate::storage::{Listing, StoreKey};
use crate::ui::columns::{clip, pad, width};
use crate::ui::event::Opening;
use crate::ui::input::actions::Verb;
use crate::ui::input::gesture::{Gesture, moved};
use crate::ui::scene::map::thumbnail;
use crate::ui::screen::{Request, Screen, ScreenContext};
use crate::ui::settings::Settings;
use crate::ui::theme::Role;
use crate::ui::widgets::{KeyHint, hint_line, put_lines, report_lines, shorten, styled_lines};
use crate::words;

const LIST_WIDTH: u16 = 46;
const MIN_SIDE_WIDTH: u16 = 24;
const READING: &str = "Reading the saves…";

#[derive(Clone)]
struct Heading {
    title: String,
    about: String,
}

pub struct Menu {
    /// `None` for the main menu.
    heading: Option<Heading>,
    entries: Vec<MenuEntry>,
    selected: usize,
    /// The first entry in view.
    top: usize,
    list: Rect,
    /// The title animation, which is shown until the first key.
    scene: Option<TitleScene>,
    /// Whether each level is loaded and previewed when it is selected.
    previews_levels: bool,
    preview_task: Option<Ticket>,
    level_preview: Option<Result<LevelPreview, Report>>,
}

impl Menu {
    pub fn open(outbox: &mut Outbox) -> Request {
        Waiting::open(READING, outbox.start(Task::ReadMenuData), |answer| match answer {
            TaskAnswer::MenuData(menu_data) => Request::open(Self::main(*menu_data)),
            _ => Request::Nothing,
        })
    }

    fn main(menu_data: MenuData) -> Self {
        Self { scene: Some(TitleScene::new()), ..Self::of(None, entries::of_main_menu(menu_data)) }
    }

    /// The page that ends the first chapter, and offers the career.
    pub fn after_the_first_chapter() -> Self {
        let about =
            "You can hide, read a mind, set off a habit and trade it. That is all that a first job needs.";
        Self::of(
            Some(Heading { title: "You are ready".into(), about: about.into() }),
            entries::after_the_first_chapter(),
        )
    }

    /// Opens a list of a folder, a pack or the recent levels. `then` wraps the request that opens its screen.
    pub fn browse(address: ListAddress, outbox: &mut Outbox, then: fn(Request) -> Request) -> Request {
        let typed_path = match &address {
            ListAddress::Folder(folder) if words::PLATFORM.has_paths => {
                Some(MenuEntry::to_type_a_path(folder))
            }
            _ => None,
        };
        Waiting::open("Reading the levels…", outbox.start(Task::List(address)), move |answer| match answer {
            TaskAnswer::List(Ok(list)) => Request::Later(Box::new(move |outbox| {
                let selected =
                    list.first_not_won() + usize::from(typed_path.is_some() && !list.rows.is_empty());
                let entries =
                    typed_path.into_iter().chain(list.rows.into_iter().map(MenuEntry::from)).collect();
                let heading = Heading { title: list.title, about: list.about };
                let mut menu = Self { selected, previews_levels: true, ..Self::of(Some(heading), entries) };
                menu.preview_selected(outbox);
                then(Request::open(menu))
            })),
            TaskAnswer::List(Err(report)) => Request::open(Page::report("That does not open", &report)),
            _ => Request::Nothing,
        })
    }

    /// Opens a save as a replay.
    pub fn replay(key: StoreKey, outbox: &mut Outbox) -> Request {
        Waiting::open("Opening the replay…", outbox.start(Task::LoadReplay(key)), |answer| match answer {
            TaskAnswer::Loaded(Ok(playthrough)) => Request::open(Replay::new(Review::of(*playthrough))),
            TaskAnswer::Loaded(Err(error)) => Request::open(Page::cannot_open(&error)),
            _ => Request::Nothing,
        })
    }

    fn preview_selected(&mut self, outbox: &mut Outbox) {
        self.level_preview = None;
        self.preview_task = match &self.entries[self.selected].choice {
            MenuAction::Level(address) if self.previews_levels => {
                Some(outbox.start(Task::LevelPreview(address.clone())))
            }
            _ => None,
        };
    }

    fn of(heading: Option<Heading>, mut entries: Vec<MenuEntry>) -> Self {
        if entries.is_empty() {
            entries.push(MenuEntry::new("There are none yet.", "", MenuAction::None));
        }
        let (list, scene, preview_task, level_preview) = (Rect::ZERO, None, None, None);
        Self {
            heading,
            entries,
            selected: 0,
            top: 0,
            list,
            scene,
            previews_levels: false,
            preview_task,
            level_preview,
        }
    }

    fn banner(&self, screen: Rect, settings: &Settings) -> Vec<Line<'static>> {
        match self.heading.clone() {
            Some(Heading { title, about }) => {
                let mut about = styled_lines(&about, Role::Brief, screen.width.min(96) - 3, settings);
                let more = settings.theme.span(Role::Faint, "…");
                shorten(&mut about, usize::from(screen.height / 3), more.into());
                let title = settings.theme.span(Role::Title, title).into();
                [Line::default(), title].into_iter().chain(about).chain([Line::default()]).collect()
            }
            None => title::banner(screen, settings),
        }
    }

    fn draw_about(&self, side: Rect, settings: &Settings, buffer: &mut Buffer) {
        let entry = &self.entries[self.selected];
        let set = |text: &str, role| styled_lines(&settings.keys.spell_out(text), role, side.width, settings);
        let (above, picture, below) = match &self.level_preview {
            None => (set(&entry.about, Role::Text), entry.picture.as_ref(), Vec::new()),
            Some(Err(report)) => (report_lines(report, side.width, settings), None, Vec::new()),
            Some(Ok(LevelPreview { launch, warnings })) => {
                let level = &launch.level;
                let mut above =
                    [set(level.name(), Role::Title), set(&words::briefing(level), Role::Text)].concat();
                let more = settings.theme.span(Role::Faint, "… Open it to read on.");
                shorten(&mut above, usize::from(side.height / 2), more.into());
                let is_secret = level.minds == Minds::Earned && launch.origin.lesson().is_some();
                (above, Some(level).filter(|_| !is_secret), report_lines(warnings, side.width, settings))
            }
        };
        let from = |row: u16| Rect { y: side.y + row, height: side.height.saturating_sub(row), ..side };
        let top = side.height.min(above.len() as u16 + 1);
        let room = (side.height - top).saturating_sub(below.len().min(4) as u16);
        let height = picture.map_or(0, |level| room.min(thumbnail::size(level, &settings.theme).height));
        put_lines(&above, side, buffer);
        if let Some(level) = picture {
            thumbnail::draw(level, Rect { height, ..from(top) }, &settings.theme, buffer);
        }
        put_lines(&below, from(top + height), buffer);
    }

    fn offer_to_delete(&self) -> Request {
        let MenuEntry { label, note, choice: MenuAction::Replay(key), .. } = &self.entries[self.selected]
        else {
            return Request::Nothing;
        };
        let mut entries = self.entries.clone();
        entries.remove(self.selected);
        let rest = Self::of(self.heading.clone(), entries);
        let rest = Self { selected: self.selected.min(rest.entries.len() - 1), top: self.top, ..rest };
        let task = Task::DeleteReplay(key.clone());
        let delete = Request::Later(Box::new(|outbox| {
            Waiting::open("Deleting…", outbox.start(task), |answer| match answer {
                TaskAnswer::Deleted(Ok(())) => Request::BackAnd(Box::new(Request::open(rest))),
                TaskAnswer::Deleted(Err(error)) => Request::open(Page::trouble("It is still there", &error)),
                _ => Request::Nothing,
            })
        }));
        let name = if note.is_empty() { label.clone() } else { format!("{label}, {note}.") };
        Request::open(Question::delete_replay(&name, delete))
    }

    fn choose(&self, outbox: &mut Outbox) -> Request {
        let mut submenu = |title: &'static str, task, entry: fn(Listing) -> Option<MenuEntry>| {
            Waiting::open(READING, outbox.start(task), move |answer| match answer {
                TaskAnswer::Listings(all) => {
                    let heading = Heading { title: title.into(), about: String::new() };
                    Request::open(Self::of(Some(heading), all.into_iter().filter_map(entry).collect()))
                }
                _ => Request::Nothing,
            })
        };
        match &self.entries[self.selected].choice {
            MenuAction::Level(address) => open_level(address.clone(), outbox),
            // A folder's list replaces its parent's, so that one key goes back to the menu from any depth.
            MenuAction::List(address @ ListAddress::Folder(_)) if self.heading.is_some() => {
                Self::browse(address.clone(), outbox, |open| Request::BackAnd(Box::new(open)))
            }
            MenuAction::List(address) => Self::browse(address.clone(), outbox, |open| open),
            MenuAction::Career(seed) => Request::Play(Opening::Career(*seed)),
            MenuAction::Job => Request::Play(Opening::Heist(JobRequest::any(Tier::USUAL))),
            MenuAction::Resume(key) => Request::Resume(key.clone(), None),
            MenuAction::Replay(key) => Self::replay(key.clone(), outbox),
            MenuAction::Saves => {
                submenu("Saved games", Task::ListSaves, |listing| MenuEntry::to_resume(listing, ""))
            }
            MenuAction::Replays => submenu("Replays", Task::ListReplays, |it| Some(MenuEntry::to_replay(it))),
            MenuAction::Scores => {
                Waiting::open(READING, outbox.start(Task::ReadScores), |answer| match answer {
                    TaskAnswer::Scores(Ok((ledger, old))) => Request::open(scores::page(ledger, old)),
                    TaskAnswer::Scores(Err(error)) => {
                        Request::open(Page::trouble("The scores do not open", &error))
                    }
                    _ => Request::Nothing,
                })
            }
            MenuAction::Bestiary => Request::open(pages::bestiary(Bestiary::built_in())),
            MenuAction::Settings => Request::open(Options::new()),
            MenuAction::TypePath(folder) => Request::open(PathPrompt::new(folder.clone(), "", open_address)),
            MenuAction::MainMenu => Request::Menu,
            MenuAction::Heading | MenuAction::None => Request::Nothing,
        }
    }
}

fn open_level(address: LevelAddress, outbox: &mut Outbox) -> Request {
    Waiting::open("Opening the level…", outbox.start(Task::OpenLevel(address)), |answer| match answer {
        TaskAnswer::Opened(Ok(Some(launch))) => Request::Play(Opening::Level(launch)),
        TaskAnswer::Opened(Err(report)) => Request::open(Page::report("This level does not load", &report)),
        _ => Request::Nothing,
    })
}

fn open_address(address: Address, outbox: &mut Outbox) -> Request {
    match address {
        Address::Level(level) => open_level(level, outbox),
        Address::List(list) => Menu::browse(list, outbox, |open| open),
    }
}

impl Screen for Menu {
    /// A file that is dragged onto the terminal arrives as its pasted path.
    fn paste(&mut self, text: &str) -> Request {
        let folder = match &self.entries[0].choice {
            MenuAction::TypePath(folder) => folder.clone(),
            _ => StoreKey::new("."),
        };
        Request::open(PathPrompt::new(folder, text, open_address))
    }

    fn awaits(&self, task: TaskId) -> bool {
        self.preview_task.as_ref().is_some_and(|ticket| ticket.id() == task)
    }

    fn hear(&mut self, answer: TaskAnswer, _: &mut ScreenContext) -> Request {
        if let TaskAnswer::LevelPreview(level_preview) = answer {
            self.level_preview = Some(*level_preview);
        }
        Request::Nothing
    }

    fn tick_interval(&self) -> Option<Duration> {
        self.scene.as_ref()?.tick_interval()
    }

    fn settle(&mut self, area: Rect, settings: &Settings) {
        if let Some(scene) = self.scene.as_mut().filter(|_| !settings.has_motion) {
            scene.freeze();
        }
        let above = self.banner(area, settings).len() as u16;
        let longest =
            self.entries.iter().map(|entry| width(&entry.label) + width(&entry.note) + 3).max().unwrap_or(0);
        // A list of levels is kept narrow, to leave room for the selected level's picture and errors.
        let wanted = if self.previews_levels { longest.clamp(24, 40) as u16 } else { LIST_WIDTH };
        let width = wanted.min(area.width - MIN_SIDE_WIDTH);
        self.list = Rect::new(area.width.saturating_sub(96) / 2 + 1, above, width, area.height - above - 2);
        self.top = self.top.clamp((self.selected + 1).saturating_sub(self.list.height.into()), self.selected);
    }

    fn draw(&self, settings: &Settings, buffer: &mut Buffer) {
        let (theme, screen) = (&settings.theme, buffer.area);
        let (top, list, left) = (self.top, self.list, self.list.x);
        put_lines(&self.banner(screen, settings), Rect { x: left + 1, ..screen }, buffer);

        let rows = usize::from(list.height);
        let line = |(index, entry): (usize, &MenuEntry)| {
            let room = usize::from(list.width) - 3 - width(&entry.note);
            let (mark, roles) = if index == self.selected {
                ('▸', [Role::Selected; 2])
            } else if matches!(entry.choice, MenuAction::Heading) {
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
        let lines: Vec<Line> = self.entries.iter().enumerate().skip(top).take(rows).map(line).collect();
        put_lines(&lines, list, buffer);
        if top + rows < self.entries.len() {
            buffer.set_string(left + 1, list.bottom(), "↓ more", theme.style(Role::Faint));
        }
        let side_width = (screen.width - list.right() - 3).min(94 - list.width);
        let side = Rect { x: list.right() + 2, width: side_width, ..list };
        match self.scene.as_ref().filter(|scene| scene.fits(side, settings)) {
            Some(scene) => scene.draw(side, settings, buffer),
            None => self.draw_about(side, settings, buffer),
        }
        let mut hints = vec![
            KeyHint::of(Verb::Confirm, "choose", settings),
            KeyHint::moves(&[Dir::N, Dir::S], "move", settings),
        ];
        if matches!(self.entries[self.selected].choice, MenuAction::Replay(_)) {
            hints.push(KeyHint::of(Verb::Delete, "delete", settings));
        }
        hints.extend(self.heading.as_ref().map(|_| KeyHint::of(Verb::Cancel, "back", settings)));
        hints.extend([KeyHint::of(Verb::Quit, "quit", settings), KeyHint::of(Verb::Help, "help", settings)]);
        hint_line(&hints, settings, buffer);
    }

    fn react(&mut self, gesture: Gesture, context: &mut ScreenContext) -> Request {
        match (&mut self.scene, gesture) {
            (Some(scene), Gesture::Tick) => scene.go_on(),
            _ => self.scene = None,
        }
        let (top, list, before) = (self.top, self.list, self.selected);
        if let Some(rows) = gesture.scroll(list.height.into()) {
            self.selected = moved(self.selected, rows, self.entries.len());
            // One more step always skips a heading, since no heading is first, last, or beside another.
            if matches!(self.entries[self.selected].choice, MenuAction::Heading) {
                self.selected = moved(self.selected, rows.signum(), self.entries.len());
            }
        }
        let clicked = match gesture {
            Gesture::Click(at) if list.contains(at) => Some(top + usize::from(at.y - list.y)),
            _ => None,
        };
        let clicked = clicked.filter(|&row| row < self.entries.len());
        self.selected = clicked.unwrap_or(self.selected);
        if self.selected != before {
            self.preview_selected(context.outbox);
        }
        match (gesture, gesture.verb()) {
            _ if clicked.is_some() => self.choose(context.outbox),
            (_, Some(Verb::Confirm)) => self.choose(context.outbox),
            (_, Some(Verb::Delete)) => self.offer_to_delete(),
            (_, Some(Verb::Help)) => Request::open(help::page()),
            (_, Some(Verb::Cancel)) if self.heading.is_some() => Request::Back,
            _ => Request::Nothing,
        }
    }
}
