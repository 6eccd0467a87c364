//! The screens. Each draws itself from `&self`, and answers a gesture with a request.

mod aim;
mod chrome;
mod menu;
mod page;
mod pages;
mod play;
mod play_text;
mod question;
mod replay;

pub use chrome::{Hint, hint_line, put_lines, styled_lines};
pub use menu::Menu;
pub use page::Page;
pub use play::{Order, Play};
pub use question::Question;
use ratatui::buffer::Buffer;
use ratatui::layout::Position;
pub use replay::Replay;

use super::actions::{Action, Verb};
use super::app::{Desk, Request};
use super::keys::Key;
use super::theme::Role;
use crate::grid::Dir;

pub enum Screen {
    Menu(Menu),
    Play(Box<Play>),
    Replay(Box<Replay>),
    Page(Page),
    Question(Question),
    /// For the heist of this seed.
    Waiting(u64),
}

#[derive(Clone, Copy)]
pub enum Gesture {
    Key(Key, Option<Action>),
    Click(Position),
    Wheel(i32),
    Tick,
}

impl Gesture {
    pub fn action(self) -> Option<Action> {
        if let Self::Key(_, action) = self { action } else { None }
    }

    pub fn verb(self) -> Option<Verb> {
        if let Some(Action::Do(verb)) = self.action() { Some(verb) } else { None }
    }

    pub fn is(self, verb: Verb) -> bool {
        self.verb() == Some(verb)
    }

    /// The rows that it moves down a list, of which `page` are in view.
    fn scroll(self, page: i32) -> Option<i32> {
        match (self, self.action()) {
            (Self::Wheel(rows), _) => Some(rows),
            (_, Some(Action::Move(Dir::N))) => Some(-1),
            (_, Some(Action::Move(Dir::S))) => Some(1),
            // These four are PgUp, PgDn, Home and End.
            (_, Some(Action::Move(Dir::NE))) => Some(-page),
            (_, Some(Action::Move(Dir::SE) | Action::Do(Verb::Pause))) => Some(page),
            (_, Some(Action::Move(Dir::NW))) => Some(i32::MIN),
            (_, Some(Action::Move(Dir::SW))) => Some(i32::MAX),
            _ => None,
        }
    }
}

/// `index` moved by `by`, but kept below `len`.
fn moved(index: usize, by: i32, len: usize) -> usize {
    index.saturating_add_signed(by as isize).min(len.saturating_sub(1))
}

impl Screen {
    pub fn draw(&self, desk: &Desk, buffer: &mut Buffer) {
        match self {
            Self::Menu(menu) => menu.draw(desk, buffer),
            Self::Play(play) => play.draw(desk, buffer),
            Self::Replay(replay) => replay.draw(desk, buffer),
            Self::Page(page) => page.draw(desk, buffer),
            Self::Question(question) => question.draw(desk, buffer),
            Self::Waiting(seed) => {
                let text = format!("Casing heist {seed}: the solver makes sure that it can be won.");
                chrome::dialogue(styled_lines(&text, Role::Text, chrome::DIALOGUE_WIDTH, desk), buffer);
            }
        }
    }

    pub fn react(&mut self, gesture: Gesture, desk: &Desk) -> Request {
        match self {
            Self::Menu(menu) => menu.react(gesture, desk),
            Self::Play(play) => play.react(gesture, desk),
            Self::Replay(replay) => replay.react(gesture, desk),
            Self::Page(page) => page.react(gesture),
            Self::Question(question) => question.react(gesture),
            Self::Waiting(_) if gesture.is(Verb::Cancel) => Request::Back,
            Self::Waiting(_) => Request::Nothing,
        }
    }
}

macro_rules! screens_from {
    ($($name:ident),*) => {
        $(impl From<$name> for Screen {
            fn from(screen: $name) -> Self {
                Self::$name(screen.into())
            }
        })*
    };
}

screens_from!(Menu, Play, Replay, Page, Question);
