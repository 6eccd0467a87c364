//! Where each part of a scene goes on the screen.

use ratatui::layout::Rect;

use super::text::SceneText;
use crate::game::Knowledge;
use crate::ui::settings::Settings;

const ROOMY_TEXT_COLUMNS: u16 = 66;
const ROOMY_TEXT_ROWS: u16 = 14;
const ROOMY_ROWS: u16 = 30;
/// These are the rows that the tallest job leaves for text at 80×24.
const MIN_TEXT_ROWS: u16 = 5;
const MIN_MAP_ROWS: u16 = 7;
/// A map has a blank row above and below it, if that leaves this many rows for text.
const TEXT_ROWS_BEFORE_PADDING: u16 = 11;

/// What stands beside the map.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Nothing,
    Panel,
    DetailedInspector,
}

/// The sizes that do not depend on the text, and that the text is fitted to.
#[derive(Clone, Copy)]
pub struct Frame {
    /// The area between the status line and the key hints. It is centred if the level is smaller than the screen.
    body: Rect,
    side: Side,
    side_width: u16,
    /// The rows that the map has unless the text needs some of them.
    map_rows: u16,
}

#[derive(Clone, Copy, Default)]
pub struct Areas {
    pub map: Rect,
    pub text: Rect,
    /// The inspector or another panel.
    pub side: Rect,
    /// The inspector's list of monsters.
    pub list: Rect,
}

impl Frame {
    pub fn new(screen: Rect, knows: &Knowledge, side: Side, settings: &Settings) -> Self {
        let layout = knows.senses().layout();
        let (columns, rows) = (layout.width as u16 * settings.tile_columns(), layout.height as u16);
        let side_width = match side {
            Side::Nothing => 0,
            Side::Panel => (screen.width / 3).clamp(30, 42),
            Side::DetailedInspector => (screen.width / 3).clamp(34, 48),
        };
        let width =
            ((columns + 4).max(ROOMY_TEXT_COLUMNS).saturating_add(side_width)).max(80).min(screen.width);
        let height = (rows + ROOMY_TEXT_ROWS).max(ROOMY_ROWS).min(screen.height - 2);
        let body = Rect::new((screen.width - width) / 2, (screen.height - height) / 2, width, height);
        let padded = if rows + 2 + TEXT_ROWS_BEFORE_PADDING <= height { rows + 2 } else { rows };
        Self { body, side, side_width, map_rows: padded.max(MIN_MAP_ROWS + 2).min(height - MIN_TEXT_ROWS) }
    }

    pub fn text_width(self) -> u16 {
        (self.body.width - self.side_width - 2).min(110)
    }

    /// The rows that text can have while the map stays as it is.
    pub fn text_rows(self) -> usize {
        (self.body.height - self.map_rows).into()
    }

    /// The rows that text can have if the map shrinks as far as it may.
    pub fn most_text_rows(self) -> usize {
        (self.body.height - MIN_MAP_ROWS).into()
    }

    /// The columns and rows that a panel has for its lines.
    pub fn panel_size(self) -> (u16, usize) {
        (self.side_width.saturating_sub(2), self.body.height.into())
    }

    pub fn areas(self, words: &SceneText, monsters: usize) -> Areas {
        let body = self.body;
        let text_rows =
            (words.caption.len() + words.alerts.len()).clamp(self.text_rows(), self.most_text_rows()) as u16;
        let map = Rect { width: body.width - self.side_width, height: body.height - text_rows, ..body };
        let side = Rect { x: map.right(), width: self.side_width, ..body };
        // A fixed number of rows is reserved for the selected monster's mind, so that the list's height is steady.
        let mind_rows = if self.side == Side::DetailedInspector { 18 } else { 15 };
        let list_rows = monsters.min(side.height.saturating_sub(mind_rows).max(2).into());
        let list = Rect { height: if words.panel.is_empty() { list_rows as u16 } else { 0 }, ..side };
        Areas { map, text: Rect::new(body.x + 1, map.bottom(), self.text_width(), text_rows), side, list }
    }
}
