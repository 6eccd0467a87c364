//! The latest messages, under the map.

use ratatui::text::Line;

use super::Scene;
use crate::game::{Event, Happening, Inspection};
use crate::ui::app::Desk;
use crate::ui::screens::styled_lines;
use crate::ui::theme::Role;
use crate::words::{self, Tone};

/// The log looks this many turns back.
const TURNS: u32 = 60;
/// A message keeps its colour for this long, so that a held key does not hide it.
const FRESH_TURNS: u32 = 3;

/// Oldest first, each with a first column that marks this turn's. A run of one message
/// stands once, with a count. The selected monster's are told even if they were not seen.
pub fn lines(
    scene: &Scene,
    selected: Option<Inspection>,
    (width, rows): (u16, usize),
    desk: &Desk,
) -> Vec<Line<'static>> {
    let (now, mut lines) = (scene.game.turn(), Vec::new());
    let mut events = scene.timeline.events(now.saturating_sub(TURNS)..=now).rev();
    let tell = |(turn, event): (u32, Event)| {
        let is_selected = selected.is_some_and(|it| event.what.monster() == Some(it.id()));
        Some((turn, event, words::message(scene.game.level(), event, is_selected)?))
    };
    let mut next = events.find_map(tell);
    while lines.len() < rows
        && let Some((turn, event, mut message)) = next
    {
        let mut times = 1;
        next = events.find_map(|earlier| {
            times += u32::from(earlier.1 == event);
            (earlier.1 != event).then(|| tell(earlier)).flatten()
        });
        match times {
            1 => {}
            2..=9 => message += &format!(" ×{times}"),
            _ => message += " ×9+",
        }
        let role = if now - turn < FRESH_TURNS { tone_role(event.what) } else { Role::Faint };
        let wrapped = styled_lines(&message, role, width, desk);
        // The end of a sentence alone is a riddle, so the oldest keeps its start.
        for (index, mut line) in wrapped.into_iter().take(rows - lines.len()).enumerate().rev() {
            line.spans
                .insert(0, desk.theme.span(Role::Text, if turn == now && index == 0 { "▸" } else { " " }));
            lines.push(line);
        }
    }
    lines.reverse();
    lines
}

pub fn tone_role(what: Happening) -> Role {
    match words::tone(what) {
        Tone::Plain => Role::Text,
        Tone::Good => Role::Good,
        Tone::Warning => Role::Warning,
        Tone::Bad => Role::Bad,
    }
}
