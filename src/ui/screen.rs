//! What every screen does, and the requests by which screens lead to each other.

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

    /// Lays itself out for an area, after every change and before it is drawn.
    fn settle(&mut self, _area: Rect, _settings: &Settings) {}

    fn draw(&self, settings: &Settings, buffer: &mut Buffer);

    fn awaits(&self, _task: TaskId) -> bool {
        false
    }

    /// The answer to the task that it awaits. Other screens may be on top of it by now.
    fn hear(&mut self, _answer: TaskAnswer, _context: &mut ScreenContext) -> Request {
        Request::Nothing
    }

    /// Quitting closes a question, so that they do not pile up.
    fn is_a_question(&self) -> bool {
        false
    }

    /// How soon it wants a tick.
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
    /// Closes this screen, and then does this.
    BackAnd(Box<Request>),
    /// Saves the game that is being played, and then does this. It asks first if the save fails.
    SaveAnd(Box<Request>),
    /// Makes its request only when it is followed, so that a task can wait for an answer.
    Later(Box<dyn FnOnce(&mut Outbox) -> Request + Send>),
    /// From now on, every screen looks like this.
    Adopt(Preferences),
    Menu,
    /// This list, with the menu behind it.
    Browse(ListAddress),
    Quit,
    /// It asks first if that would replace a game in progress.
    Play(Opening),
    /// Plays this in place of whatever is being played.
    Start(Launch, SavePlace),
    /// Opens a save. The launch is of its level as that is now, if the player asked for the level.
    Resume(StoreKey, Option<Launch>),
    /// Plays on in a save that has been opened.
    GoOn(Box<Playthrough>, Option<Launch>),
    /// For the game that is being played.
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
