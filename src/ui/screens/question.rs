//! A question that must be answered before something is lost.

use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::text::Line;

use super::chrome::{DIALOGUE_WIDTH, dialogue};
use super::{Gesture, Order, styled_lines};
use crate::save::{SaveError, Summary};
use crate::ui::actions::Verb;
use crate::ui::app::{Desk, Request};
use crate::ui::phrases;
use crate::ui::theme::Role;

pub struct Question {
    text: String,
    /// Only `y` gives this answer, so that a held key cannot.
    yes: (&'static str, Box<Request>),
    no: (&'static str, Box<Request>),
}

impl Question {
    fn new(text: String, yes: &'static str, then: Request, no: &'static str) -> Self {
        Self { text, yes: (yes, Box::new(then)), no: (no, Box::default()) }
    }

    pub fn replace_game(old: &Summary, start: Request, go_on: Request) -> Self {
        let text = phrases::replace_game(old);
        Self {
            no: ("no, resume that game", Box::new(go_on)),
            ..Self::new(text, "yes, start a new game", start, "")
        }
    }

    pub fn leave_unsaved(error: &SaveError, leave: Request) -> Self {
        Self::new(
            format!("The game could not be saved. {error}. Leave anyway?"),
            "yes, and lose it",
            leave,
            "no, play on",
        )
    }

    pub fn restart() -> Self {
        Self::new(phrases::RESTART.into(), "yes", Request::Order(Order::Restart), "no, play on")
    }

    pub fn practice(deed: &str, order: Order) -> Self {
        let text = format!("{deed} marks this heist as practice, and its score is listed apart. Go ahead?");
        Self::new(text, "yes, make it practice", Request::Order(order), "no, play on")
    }

    pub fn draw(&self, desk: &Desk, buffer: &mut Buffer) {
        let mut lines = styled_lines(&self.text, Role::Title, DIALOGUE_WIDTH, desk);
        let answer = |keys: String, label| {
            Line::from(vec![
                desk.theme.span(Role::Key, format!("{keys:>12}  ")),
                desk.theme.span(Role::Text, label),
            ])
        };
        lines.extend([
            Line::default(),
            answer("y".into(), self.yes.0),
            answer(format!("n or {}", desk.keys.name(Verb::Confirm.into())), self.no.0),
            answer(desk.keys.name(Verb::Cancel.into()), "back"),
        ]);
        dialogue(lines, buffer);
    }

    pub fn react(&mut self, gesture: Gesture) -> Request {
        let Gesture::Key(key, _) = gesture else { return Request::Nothing };
        match (key.code, gesture.verb()) {
            (KeyCode::Char('y' | 'Y'), _) => Request::BackAnd(std::mem::take(&mut self.yes.1)),
            (KeyCode::Char('n' | 'N'), _) | (_, Some(Verb::Confirm)) => {
                Request::BackAnd(std::mem::take(&mut self.no.1))
            }
            (_, Some(Verb::Cancel)) => Request::Back,
            _ => Request::Nothing,
        }
    }
}
