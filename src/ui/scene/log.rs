//! The latest messages, under the map.

use ratatui::text::Line;

use super::looks::tone_role;
use crate::ai::MonsterId;
use crate::session::{LogMessage, View};
use crate::ui::settings::Settings;
use crate::ui::theme::Role;
use crate::ui::widgets::styled_lines;

/// The log looks this many turns back.
const TURNS: u32 = 15;
/// A message keeps its colour for this many turns, so that a player who is holding a key down does not miss it.
const FRESH_TURNS: u32 = 3;

/// The log's lines, oldest first. The first column marks this turn's messages, and a repeated message appears once, with a
/// count. The selected monster's messages are included even if the player did not see them.
pub fn lines(
    view: &View,
    selected: Option<MonsterId>,
    (width, rows): (u16, usize),
    settings: &Settings,
) -> Vec<Line<'static>> {
    let (now, mut lines) = (view.knows.turn(), Vec::new());
    let mut messages = view.messages(now.saturating_sub(TURNS)..=now, selected).rev().peekable();
    while lines.len() < rows
        && let Some(LogMessage { turn, what, text: mut message }) = messages.next()
    {
        let mut times = 1;
        let mut since = turn;
        while let Some(earlier) = messages.next_if(|it| it.what == what && since - it.turn <= FRESH_TURNS) {
            (times, since) = (times + 1, earlier.turn);
        }
        match times {
            1 => {}
            2 => message += " (twice)",
            3..=9 => message += &format!(" ({times} times)"),
            _ => message += " (many times)",
        }
        let role = if now - turn < FRESH_TURNS { tone_role(what) } else { Role::Faint };
        let wrapped = styled_lines(&message, role, width, settings);
        if lines.len() + wrapped.len() > rows {
            break;
        }
        for (index, mut line) in wrapped.into_iter().enumerate().rev() {
            let mark = if turn == now && index == 0 { "▸" } else { " " };
            line.spans.insert(0, settings.theme.span(Role::Text, mark));
            lines.push(line);
        }
    }
    lines.reverse();
    lines
}
