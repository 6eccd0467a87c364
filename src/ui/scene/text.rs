//! What a screen writes round the map.

use ratatui::text::Line;

use crate::ui::widgets::KeyHint;

#[derive(Default)]
pub struct SceneText {
    /// A word for the status line.
    pub tag: Option<&'static str>,
    /// Under the map: the brief, or what stands in for it.
    pub caption: Vec<Line<'static>>,
    /// Below the log, or over it if there is no room.
    pub alerts: Vec<Line<'static>>,
    pub has_log: bool,
    pub hints: Vec<KeyHint>,
}
