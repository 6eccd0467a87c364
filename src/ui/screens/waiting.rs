//! Stands in for a screen that cannot be shown until a task is done.

use ratatui::buffer::Buffer;

use crate::session::{TaskAnswer, TaskId, Ticket};
use crate::ui::input::actions::Verb;
use crate::ui::input::gesture::Gesture;
use crate::ui::screen::{Request, Screen, ScreenContext};
use crate::ui::settings::Settings;
use crate::ui::theme::Role;
use crate::ui::widgets::{DIALOGUE_WIDTH, KeyHint, dialogue, hint_line, styled_lines};

type Then = Box<dyn FnOnce(TaskAnswer) -> Request + Send>;

pub struct Waiting {
    text: &'static str,
    ticket: Ticket,
    then: Option<Then>,
}

impl Waiting {
    /// Shows `text` until the answer comes, and then follows the request that `then` makes of it. Esc cancels the task.
    pub fn open(
        text: &'static str,
        ticket: Ticket,
        then: impl FnOnce(TaskAnswer) -> Request + Send + 'static,
    ) -> Request {
        Request::open(Self { text, ticket, then: Some(Box::new(then)) })
    }
}

impl Screen for Waiting {
    fn react(&mut self, gesture: Gesture, _: &mut ScreenContext) -> Request {
        if gesture.is(Verb::Cancel) { Request::Back } else { Request::Nothing }
    }

    fn draw(&self, settings: &Settings, buffer: &mut Buffer) {
        dialogue(styled_lines(self.text, Role::Text, DIALOGUE_WIDTH, settings), buffer);
        hint_line(&[KeyHint::of(Verb::Cancel, "back", settings)], settings, buffer);
    }

    fn awaits(&self, task: TaskId) -> bool {
        self.ticket.id() == task
    }

    fn hear(&mut self, answer: TaskAnswer, _: &mut ScreenContext) -> Request {
        Request::BackAnd(Box::new(self.then.take().map_or(Request::Nothing, |then| then(answer))))
    }
}
