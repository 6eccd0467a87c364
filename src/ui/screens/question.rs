//! A question that must be answered before something is lost.

use ratatui::buffer::Buffer;
use ratatui::text::Line;

use crate::save::SaveError;
use crate::session::Intent;
use crate::ui::input::actions::Verb;
use crate::ui::input::gesture::Gesture;
use crate::ui::input::key::{KeyCode, Press};
use crate::ui::screen::{Request, Screen, ScreenContext};
use crate::ui::settings::Settings;
use crate::ui::theme::Role;
use crate::ui::widgets::{DIALOGUE_WIDTH, dialogue, styled_lines};

pub struct Question {
    text: String,
    /// The label and the result of yes. Only `y` gives this answer, so that a held Enter cannot.
    yes: (&'static str, Box<Request>),
    no: (&'static str, Box<Request>),
}

impl Question {
    fn new(text: String, yes: &'static str, then: Request, no: &'static str) -> Self {
        Self { text, yes: (yes, Box::new(then)), no: (no, Box::default()) }
    }

    pub fn start_or_resume(text: String, start: Request, go_on: Request) -> Self {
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

    pub fn delete_replay(name: &str, delete: Request) -> Self {
        Self::new(format!("Delete this replay for good? {name}"), "yes, delete it", delete, "no, keep it")
    }

    pub fn before(intent: Intent, text: String) -> Self {
        Self::new(text, "yes", Request::Agree(intent), "no, play on")
    }
}

impl Screen for Question {
    fn is_a_question(&self) -> bool {
        true
    }

    fn draw(&self, settings: &Settings, buffer: &mut Buffer) {
        let mut lines = styled_lines(&self.text, Role::Title, DIALOGUE_WIDTH, settings);
        let answer = |keys: String, label| {
            Line::from(vec![
                settings.theme.span(Role::Key, format!("{keys:>12}  ")),
                settings.theme.span(Role::Text, label),
            ])
        };
        lines.extend([
            Line::default(),
            answer("y".into(), self.yes.0),
            answer(format!("n or {}", settings.keys.name(Verb::Confirm)), self.no.0),
            answer(settings.keys.name(Verb::Cancel), "back"),
        ]);
        dialogue(lines, buffer);
    }

    fn react(&mut self, gesture: Gesture, _: &mut ScreenContext) -> Request {
        // A held or pasted key is ignored, since it was pressed before the question could be read.
        let Gesture::Key(key, Press::Fresh | Press::Again, _) = gesture else { return Request::Nothing };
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
