//! The events that a front end receives, and the trait through which a platform drives it.

use ratatui::layout::{Position, Size};

use super::input::key::{KeyCombo, Press};
use crate::save::Playthrough;
use crate::session::{Effect, JobRequest, Launch, News, Seed};

#[cfg_attr(
    target_arch = "wasm32",
    expect(dead_code, reason = "a page gets no pastes, and its input never ends")
)]
pub enum UiEvent {
    Key(KeyCombo, Press),
    Click(Position),
    Paste(String),
    /// The mouse wheel has turned this many rows down.
    Wheel(i32),
    Resize(Size),
    /// A line typed in plain play.
    Line(String),
    EndOfInput,
    /// Advances whatever runs without input, such as travel or an animation.
    Tick,
    News(News),
}

pub trait FrontEnd {
    fn update(&mut self, event: UiEvent) -> Vec<Effect>;
    fn is_running(&self) -> bool;
    /// Whether the front end wants a tick at once.
    fn is_busy(&self) -> bool;
}

/// The game that the player has asked for.
pub enum Opening {
    Level(Launch),
    Heist(JobRequest),
    /// A career. The one in progress is resumed if the seed is `Seed::Fresh`, or matches that career's seed.
    Career(Seed),
    /// A save that has been loaded, and whose slot has been chosen already.
    Resumed(Box<Playthrough>),
}
