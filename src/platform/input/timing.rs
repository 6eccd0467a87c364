//! Detects held keys, pasted keys and double clicks from their timing, since a terminal reports none of them.

use std::time::{Duration, Instant};

use ratatui::layout::Position;

use crate::ui::event::UiEvent;
use crate::ui::input::key::{KeyCombo, Press, REPEAT_GAP};

/// The default double-click time of Windows and macOS.
const DOUBLE_CLICK_GAP: Duration = Duration::from_millis(500);
/// Keys that come closer together than this were not typed one by one.
const BURST_GAP: Duration = Duration::from_millis(10);
/// The first repeat of a held key comes within this time of the press.
const FIRST_REPEAT_GAP: Duration = Duration::from_millis(750);

impl Press {
    /// Classifies a press that comes this long after a press of the same key.
    pub fn after(gap: Duration) -> Self {
        if gap <= REPEAT_GAP {
            Self::Held
        } else if gap <= FIRST_REPEAT_GAP {
            Self::Again
        } else {
            Self::Fresh
        }
    }
}

/// How a terminal delivers pasted text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pastes {
    /// A paste comes as one event.
    Bracketed,
    /// A paste comes as a burst of keys, as it does in the Windows console.
    AsKeys,
}

pub struct InputTiming {
    pastes: Pastes,
    last_key: Option<(KeyCombo, Instant)>,
    /// The last click that was passed on.
    last_click: Option<(Position, Instant)>,
}

impl InputTiming {
    pub fn new(pastes: Pastes) -> Self {
        Self { pastes, last_key: None, last_click: None }
    }

    /// Returns the event to pass to the game, or `None` for the second click of a double click.
    pub fn read(&mut self, event: UiEvent, now: Instant) -> Option<UiEvent> {
        match event {
            UiEvent::Key(key, _) => {
                self.last_click = None;
                Some(UiEvent::Key(key, self.press(key, now)))
            }
            UiEvent::Click(at) if self.repeats_last_click(at, now) => None,
            UiEvent::Click(at) => {
                self.last_click = Some((at, now));
                Some(event)
            }
            _ => Some(event),
        }
    }

    fn press(&mut self, key: KeyCombo, now: Instant) -> Press {
        match self.last_key.replace((key, now)) {
            Some((last, then)) if last == key => Press::after(now - then),
            Some((_, then)) if self.pastes == Pastes::AsKeys && now - then <= BURST_GAP => Press::Held,
            _ => Press::Fresh,
        }
    }

    /// Whether this is the second click of a double click. The mouse may slip by one cell between two quick clicks.
    fn repeats_last_click(&self, at: Position, now: Instant) -> bool {
        const SLIP_GAP: Duration = Duration::from_millis(250);
        self.last_click.is_some_and(|(last, then)| match last.x.abs_diff(at.x).max(last.y.abs_diff(at.y)) {
            0 => now - then <= DOUBLE_CLICK_GAP,
            1 => now - then <= SLIP_GAP,
            _ => false,
        })
    }
}
