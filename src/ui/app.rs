//! A stack of screens, and the requests by which they lead to each other.

use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;
use std::thread;
use std::time::Duration;

use ratatui::buffer::{Buffer, Cell};

use super::actions::Verb;
use super::input::Input;
use super::keys::Keymap;
use super::screens::{Gesture, Menu, Order, Page, Play, Question, Replay, Screen};
use super::theme::{Role, Theme};
use super::{Launch, Opening, Saved, Session, watch};
use crate::save::{Playthrough, SaveError, Store};
use crate::text::wrap;

pub const LEAST_SIZE: (u16, u16) = (64, 20);

/// What every screen may use.
pub struct Desk {
    pub store: Store,
    pub keys: Keymap,
    pub theme: Theme,
    pub post: Sender<Input>,
}

/// What a screen wants done about a key.
#[derive(Default)]
pub enum Request {
    #[default]
    Nothing,
    Open(Box<Screen>),
    Back,
    /// Closes the top screen, and then does this.
    BackAnd(Box<Request>),
    /// Saves the game that is being played, and then does this. It asks first if the save fails.
    Leave(Box<Request>),
    /// As `Leave`, with no saving.
    Abandon(Box<Request>),
    Menu,
    Quit,
    Begin(Launch),
    Heist(u64),
    Start(Box<Saved>),
    Resume(PathBuf),
    Replay(PathBuf),
    /// For the game that is being played.
    Order(Order),
}

impl Request {
    pub fn open(screen: impl Into<Screen>) -> Self {
        Self::Open(Box::new(screen.into()))
    }

    pub fn after_leaving(self) -> Self {
        Self::Leave(Box::new(self))
    }
}

pub struct App {
    desk: Desk,
    /// The last is on top. The program ends when there is none.
    stack: Vec<Screen>,
    is_too_small: bool,
    last_save: Result<(), SaveError>,
}

impl App {
    pub fn new(mut desk: Desk, opening: Opening, key_file: Option<&Path>) -> Self {
        let bad_keys = Keymap::find(key_file).map(|keys| desk.keys = keys).err();
        let mut app = Self { desk, stack: Vec::new(), is_too_small: false, last_save: Ok(()) };
        app.follow(match opening {
            Opening::Menu => Request::Menu,
            Opening::Level(launch) => Request::Begin(launch),
            Opening::Watch { launch, path, seed } => {
                watch::watch(path, seed, &launch, app.desk.post.clone());
                Request::Begin(launch)
            }
            Opening::Heist(seed) => Request::Heist(seed),
            Opening::Saved(saved) => Request::Start(saved),
            Opening::Replay(playthrough) => Request::open(Replay::of(*playthrough)),
        });
        if let Some(report) = bad_keys {
            app.follow(Request::open(Page::trouble(
                "The key file is not used; the default keys are",
                &report,
                &app.desk,
            )));
        }
        app
    }

    pub fn is_running(&self) -> bool {
        !self.stack.is_empty()
    }

    pub fn tick_interval(&self) -> Option<Duration> {
        match self.stack.last()? {
            Screen::Replay(replay) => replay.tick_interval(),
            _ => None,
        }
    }

    pub fn draw(&mut self, buffer: &mut Buffer) {
        let (area, theme) = (buffer.area, &self.desk.theme);
        buffer.content.fill(Cell::default().set_style(theme.style(Role::Text)).clone());
        self.is_too_small = area.width < LEAST_SIZE.0 || area.height < LEAST_SIZE.1;
        if self.is_too_small {
            let text = format!(
                "Too small: needs {}x{}, has {}x{}.",
                LEAST_SIZE.0, LEAST_SIZE.1, area.width, area.height
            );
            for (line, y) in wrap(&text, area.width.into()).into_iter().zip(0..area.height) {
                buffer.set_string(0, y, line, theme.style(Role::Text));
            }
        } else if let Some(screen) = self.stack.last() {
            screen.draw(&self.desk, buffer);
        }
        theme.finish(buffer);
    }

    pub fn after_frame(&mut self) {
        self.game().into_iter().for_each(|play| play.session.save_soon());
    }

    fn game(&mut self) -> Option<&mut Play> {
        self.stack
            .iter_mut()
            .find_map(|screen| if let Screen::Play(play) = screen { Some(&mut **play) } else { None })
    }

    pub fn handle(&mut self, input: Input) {
        let gesture = match input {
            Input::Key(key) => Gesture::Key(key, self.desk.keys.action(key)),
            Input::Click(at) => Gesture::Click(at),
            Input::Wheel(rows) => Gesture::Wheel(rows),
            Input::Tick if self.tick_interval().is_none() => return,
            Input::Tick => Gesture::Tick,
            Input::Quit => return self.quit(),
            news => return self.hear(news),
        };
        let request = match self.stack.last_mut() {
            _ if gesture.is(Verb::Quit) => {
                self.stack.pop_if(|screen| matches!(screen, Screen::Question(_)));
                Request::Quit.after_leaving()
            }
            // No turn is played that the player cannot see.
            Some(screen) if !self.is_too_small => screen.react(gesture, &self.desk),
            _ => Request::Nothing,
        };
        self.follow(request);
    }

    /// From another thread.
    fn hear(&mut self, news: Input) {
        match (news, self.stack.last_mut()) {
            (Input::HeistReady(launch), Some(Screen::Waiting(seed))) if *seed == launch.seed => {
                self.follow(Request::BackAnd(Box::new(Request::Begin(launch))));
            }
            (Input::WayOut { hash, turn }, Some(Screen::Replay(replay))) => {
                replay.hear_of_way_out(hash, turn)
            }
            (news, _) => self.game().into_iter().zip([news]).for_each(|(play, news)| play.hear(news)),
        }
    }

    fn follow(&mut self, request: Request) {
        let next = match request {
            Request::Nothing => return,
            Request::Open(screen) => return self.stack.push(*screen),
            Request::Back => return drop(self.stack.pop()),
            Request::BackAnd(next) => {
                self.stack.pop();
                *next
            }
            Request::Leave(next) => match self.game().map(|play| play.session.save_now()) {
                Some(Err(error)) => Request::open(Question::leave_unsaved(&error, Request::Abandon(next))),
                _ => Request::Abandon(next),
            },
            Request::Abandon(next) => {
                self.stack.clear();
                *next
            }
            Request::Menu => Request::open(Menu::new(&self.desk)),
            Request::Quit => return self.stack.clear(),
            Request::Begin(launch) => self.begin(&launch),
            Request::Heist(seed) => {
                let post = self.desk.post.clone();
                thread::spawn(move || drop(post.send(Input::HeistReady(Launch::heist(seed)))));
                Request::open(Screen::Waiting(seed))
            }
            Request::Start(saved) => {
                let session = Session::new(*saved, self.desk.store.clone(), self.desk.post.clone());
                Request::Abandon(Box::new(Request::open(Play::new(session))))
            }
            Request::Resume(path) => match Session::reopen(&self.desk.store, &path) {
                Ok(saved) => Request::Start(Box::new(saved)),
                Err(error) => self.cannot_open(&error),
            },
            Request::Replay(path) => match Playthrough::load(&path) {
                Ok(playthrough) => Request::open(Replay::of(playthrough)),
                Err(error) => self.cannot_open(&error),
            },
            Request::Order(order) => {
                self.stack.retain(|screen| matches!(screen, Screen::Play(_)));
                match self.stack.last_mut() {
                    Some(Screen::Play(play)) => play.obey(order, &self.desk),
                    _ => Request::Nothing,
                }
            }
        };
        self.follow(next);
    }

    fn begin(&self, launch: &Launch) -> Request {
        let (slot, in_progress) = self.desk.store.slot_for(&launch.origin);
        let go_on = Request::Resume(slot.path.clone());
        let start = Request::Start(Box::new(Saved { playthrough: launch.playthrough(), slot }));
        match in_progress {
            Some(summary) => Request::open(Question::replace_game(&summary, start, go_on)),
            None => start,
        }
    }

    fn cannot_open(&self, error: &SaveError) -> Request {
        Request::open(Page::trouble("That save does not open, and is left as it is", error, &self.desk))
    }

    fn quit(&mut self) {
        if let Some(result) = self.game().map(|play| play.session.save_now()) {
            self.last_save = result;
        }
        self.stack.clear();
    }

    pub fn close(mut self) -> Result<(), SaveError> {
        self.quit();
        self.last_save
    }
}
