//! The text that a screen supplies to be drawn around the map.

use ratatui::text::Line;

use crate::ui::widgets::KeyHint;

#[derive(Default)]
pub struct SceneText {
    /// A word for the status line.
    pub tag: Option<&'static str>,
    /// The lines under the map: the level's brief, or whatever replaces it.
    pub caption: Vec<Line<'static>>,
    /// Notices and warnings. They go below the log, or in its place if there is no room.
    pub alerts: Vec<Line<'static>>,
    /// A preview that is too long to go under the map. The inspector shows it.
    pub aside: Vec<Line<'static>>,
    /// If there are any of these lines, they take the place of the inspector.
    pub panel: Vec<Line<'static>>,
    pub has_log: bool,
    pub hints: Vec<KeyHint>,
}
