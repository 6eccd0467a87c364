//! One key, click, turn of the wheel or timer tick, as a screen receives it.

use ratatui::layout::Position;

use super::actions::{KeyAction, Verb};
use super::key::{KeyCombo, Press};
use crate::grid::Dir;

#[derive(Clone, Copy)]
pub enum Gesture {
    Key(KeyCombo, Press, Option<KeyAction>),
    Click(Position),
    Wheel(i32),
    Tick,
}

impl Gesture {
    pub fn action(self) -> Option<KeyAction> {
        if let Self::Key(.., action) = self { action } else { None }
    }

    pub fn verb(self) -> Option<Verb> {
        if let Some(KeyAction::Do(verb)) = self.action() { Some(verb) } else { None }
    }

    pub fn is(self, verb: Verb) -> bool {
        self.verb() == Some(verb)
    }

    /// How many rows this gesture moves down a list, of which `page` rows are in view.
    pub fn scroll(self, page: i32) -> Option<i32> {
        match (self, self.action()) {
            (Self::Wheel(rows), _) => Some(rows),
            (_, Some(KeyAction::Move(Dir::N))) => Some(-1),
            (_, Some(KeyAction::Move(Dir::S))) => Some(1),
            // These four are PgUp, PgDn, Home and End.
            (_, Some(KeyAction::Move(Dir::NE))) => Some(-page),
            (_, Some(KeyAction::Move(Dir::SE) | KeyAction::Do(Verb::Pause))) => Some(page),
            (_, Some(KeyAction::Move(Dir::NW))) => Some(i32::MIN),
            (_, Some(KeyAction::Move(Dir::SW))) => Some(i32::MAX),
            _ => None,
        }
    }
}

/// `index` moved by `by`, but kept below `len`.
pub fn moved(index: usize, by: i32, len: usize) -> usize {
    index.saturating_add_signed(by as isize).min(len.saturating_sub(1))
}
