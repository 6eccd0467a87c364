//! Telling held keys and pastes from typing.

use std::time::{Duration, Instant};

use lastknown::internals::platform::input::timing::{InputTiming, Pastes};
use lastknown::internals::ui::event::UiEvent;
use lastknown::internals::ui::input::key::{KeyCombo, Press};
use ratatui::layout::Position;

/// Each event comes at its number of milliseconds.
fn heard(pastes: Pastes, events: Vec<(u64, UiEvent)>) -> Vec<Option<UiEvent>> {
    let (mut timing, start) = (InputTiming::new(pastes), Instant::now());
    events.into_iter().map(|(time, event)| timing.read(event, start + Duration::from_millis(time))).collect()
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
