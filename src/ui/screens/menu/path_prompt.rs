//! The screen on which the player types or pastes the path of a level or a folder.

use ratatui::buffer::Buffer;

use crate::session::{Address, Outbox, Task, TaskAnswer, TaskId, Ticket};
use crate::source::Report;
use crate::storage::StoreKey;
use crate::text::is_control;
use crate::ui::input::actions::Verb;
use crate::ui::input::gesture::Gesture;
use crate::ui::input::key::{KeyCode, KeyCombo};
use crate::ui::screen::{Request, Screen, ScreenContext};
use crate::ui::settings::Settings;
use crate::ui::theme::Role;
use crate::ui::widgets::{DIALOGUE_WIDTH, KeyHint, dialogue, hint_line, report_lines, styled_lines};

/// No system allows a longer path.
const MAX_CHARACTERS: usize = 4096;
/// Only the end of a longer path is shown.
const MAX_SHOWN: usize = 300;

pub struct PathPrompt {
    /// The folder that a relative path starts from.
    folder: StoreKey,
    typed: Vec<char>,
    /// Opens what the path turns out to name.
    open: fn(Address, &mut Outbox) -> Request,
    finding: Option<Ticket>,
    trouble: Option<Report>,
}

impl PathPrompt {
    pub fn new(folder: StoreKey, text: &str, open: fn(Address, &mut Outbox) -> Request) -> Self {
        let mut prompt = Self { folder, typed: Vec::new(), open, finding: None, trouble: None };
        prompt.paste(text);
        prompt
    }
}

impl Screen for PathPrompt {
    fn takes_text(&self) -> bool {
        true
    }

    fn paste(&mut self, text: &str) -> Request {
        let room = MAX_CHARACTERS - self.typed.len();
        self.typed.extend(text.chars().filter(|&c| !is_control(c)).take(room));
        Request::Nothing
    }

    fn react(&mut self, gesture: Gesture, context: &mut ScreenContext) -> Request {
        let Gesture::Key(KeyCombo { code, modifiers }, ..) = gesture else { return Request::Nothing };
        (self.trouble, self.finding) = (None, None);
        match code {
            KeyCode::Char('u') if modifiers.ctrl => self.typed.clear(),
            KeyCode::Char(c) if !modifiers.ctrl && !modifiers.alt => return self.paste(&c.to_string()),
            KeyCode::Backspace => _ = self.typed.pop(),
            _ if code == KeyCode::Esc || gesture.is(Verb::Cancel) => return Request::Back,
            _ if code == KeyCode::Enter || gesture.is(Verb::Confirm) => {
                self.finding = Some(
                    context.outbox.start(Task::FindPath(self.typed.iter().collect(), self.folder.clone())),
                );
            }
            _ => {}
        }
        Request::Nothing
    }

    fn awaits(&self, task: TaskId) -> bool {
        self.finding.as_ref().is_some_and(|ticket| ticket.id() == task)
    }

    fn hear(&mut self, answer: TaskAnswer, context: &mut ScreenContext) -> Request {
        match answer {
            TaskAnswer::Path(Ok(address)) => {
                return Request::BackAnd(Box::new((self.open)(address, context.outbox)));
            }
            TaskAnswer::Path(Err(report)) => self.trouble = Some(report),
            _ => {}
        }
        Request::Nothing
    }

    fn draw(&self, settings: &Settings, buffer: &mut Buffer) {
        let set = |text: &str, role| styled_lines(text, role, DIALOGUE_WIDTH, settings);
        let shown: String = self.typed[self.typed.len().saturating_sub(MAX_SHOWN)..].iter().collect();
        let mut lines = [
            set("Type or paste the path of a level or a folder.", Role::Title),
            set(&format!("> {shown}█"), Role::Text),
        ]
        .concat();
        lines.extend(self.trouble.iter().flat_map(|report| report_lines(report, DIALOGUE_WIDTH, settings)));
        dialogue(lines, buffer);
        let hints =
            vec![KeyHint::of(Verb::Confirm, "open", settings), KeyHint::of(Verb::Cancel, "back", settings)];
        hint_line(&hints, settings, buffer);
    }
}
