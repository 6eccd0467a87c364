//! Tells held keys, pasted keys and double clicks from their timing, since a terminal reports none of them.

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

    /// Returns the event that the game should hear, which is none for the second click of a double click.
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

    /// The mouse may slip into the next cell between the two clicks.
    fn repeats_last_click(&self, at: Position, now: Instant) -> bool {
        const SLIP_GAP: Duration = Duration::from_millis(250);
        self.last_click.is_some_and(|(last, then)| match last.x.abs_diff(at.x).max(last.y.abs_diff(at.y)) {
            0 => now - then <= DOUBLE_CLICK_GAP,
            1 => now - then <= SLIP_GAP,
            _ => false,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each event comes at its number of milliseconds.
    fn heard(pastes: Pastes, events: Vec<(u64, UiEvent)>) -> Vec<Option<UiEvent>> {
        let (mut timing, start) = (InputTiming::new(pastes), Instant::now());
        events
            .into_iter()
            .map(|(time, event)| timing.read(event, start + Duration::from_millis(time)))
            .collect()
    }

    fn key(name: &str) -> UiEvent {
        UiEvent::Key(KeyCombo::parse(name).unwrap(), Press::Fresh)
    }

    #[test]
    fn a_double_or_triple_click_is_one_click_and_any_other_click_counts() {
        let click = |x| UiEvent::Click(Position::new(x, 3));
        let counted = |events| heard(Pastes::Bracketed, events).iter().flatten().count();
        assert_eq!(counted(vec![(0, click(5)), (150, click(5)), (300, click(5))]), 1);
        assert_eq!(counted(vec![(0, click(5)), (150, click(6))]), 1);
        assert_eq!(counted(vec![(0, click(5)), (300, click(6))]), 2);
        assert_eq!(counted(vec![(0, click(5)), (150, click(7))]), 2);
        assert_eq!(counted(vec![(0, click(5)), (300, click(5)), (600, click(5))]), 2);
        assert_eq!(counted(vec![(0, click(5)), (100, key("Esc")), (200, click(5))]), 3);
    }

    #[test]
    fn a_burst_of_different_keys_counts_as_held_only_where_a_paste_comes_as_keys() {
        use Press::{Fresh, Held};
        let presses = |pastes| {
            let keys = vec![(0, key("l")), (1, key("j")), (2, key("j")), (3, key("k")), (80, key("h"))];
            let press = |event| if let Some(UiEvent::Key(_, press)) = event { Some(press) } else { None };
            heard(pastes, keys).into_iter().filter_map(press).collect::<Vec<_>>()
        };
        assert_eq!(presses(Pastes::AsKeys), [Fresh, Held, Held, Held, Fresh]);
        assert_eq!(presses(Pastes::Bracketed), [Fresh, Fresh, Held, Fresh, Fresh]);
    }
}
