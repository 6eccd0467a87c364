//! The `Screen` trait, and the requests by which one screen leads to another.

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::event::Opening;
use super::input::gesture::Gesture;
use super::settings::Settings;
use crate::save::{Playthrough, Preferences};
use crate::session::{Intent, Launch, ListAddress, Outbox, SavePlace, TaskAnswer, TaskId};
use crate::storage::StoreKey;

pub trait Screen: Send {
    fn react(&mut self, gesture: Gesture, context: &mut ScreenContext) -> Request;

    /// Lays the screen out. It is called after every change, before the screen is drawn.
    fn settle(&mut self, _area: Rect, _settings: &Settings) {}

    fn draw(&self, settings: &Settings, buffer: &mut Buffer);

    fn awaits(&self, _task: TaskId) -> bool {
        false
    }

    /// Takes the answer to a task that this screen awaits. Other screens may be on top of it by now.
    fn hear(&mut self, _answer: TaskAnswer, _context: &mut ScreenContext) -> Request {
        Request::Nothing
    }

    /// Takes pasted text. Only the screens that ask for a path use it.
    fn paste(&mut self, _text: &str) -> Request {
        Request::Nothing
    }

    /// Whether the screen takes typed text. If so, the quit key is passed to the screen and does not quit.
    fn takes_text(&self) -> bool {
        false
    }

    /// Whether this is a question. Quitting closes one, so that questions do not pile up.
    fn is_a_question(&self) -> bool {
        false
    }

    /// How soon the screen wants a tick, if it wants one.
    fn tick_interval(&self) -> Option<Duration> {
        None
    }
}

pub struct ScreenContext<'a> {
    pub settings: &'a Settings,
    pub outbox: &'a mut Outbox,
}

#[derive(Default)]
pub enum Request {
    #[default]
    Nothing,
    Open(Box<dyn Screen>),
    Back,
    /// Closes the top screen, and then follows the inner request.
    BackAnd(Box<Request>),
    /// Saves the game that is being played, and then follows the inner request. If the save fails, it asks first.
    SaveAnd(Box<Request>),
    /// Builds a request only when it is followed, so that its task does not start before then.
    Later(Box<dyn FnOnce(&mut Outbox) -> Request + Send>),
    /// Applies these preferences to every screen.
    Adopt(Preferences),
    Menu,
    /// Closes the game and every screen, opens the main menu, and then follows the inner request.
    OverMenu(Box<Request>),
    /// Opens this list of levels, with the main menu behind it.
    Browse(ListAddress),
    Quit,
    /// Opens a game, and asks first if that would replace a game in progress.
    Play(Opening),
    /// Starts this game in place of the one that is being played.
    Start(Launch, SavePlace),
    /// Opens a save. The launch is the level's current version, if the player asked for the level.
    Resume(StoreKey, Option<Launch>),
    /// Plays on in a save that has been opened.
    GoOn(Box<Playthrough>, Option<Launch>),
    /// Passes an intent to the game that is being played, which may ask for confirmation.
    Ask(Intent),
    Agree(Intent),
}

impl Request {
    pub fn open(screen: impl Screen + 'static) -> Self {
        Self::Open(Box::new(screen))
    }

    pub fn after_saving(self) -> Self {
        Self::SaveAnd(Box::new(self))
    }
}
