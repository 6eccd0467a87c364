//! What a front end is told, and what `platform` needs of one.

use ratatui::layout::{Position, Size};

use super::input::key::{KeyCombo, Press};
use crate::save::Playthrough;
use crate::session::{Effect, JobRequest, Launch, News, Seed};

pub enum UiEvent {
    Key(KeyCombo, Press),
    Click(Position),
    /// So many rows down.
    Wheel(i32),
    Resize(Size),
    /// A line typed in plain play.
    Line(String),
    EndOfInput,
    /// Go on with whatever goes on by itself.
    Tick,
    News(News),
}

pub trait FrontEnd {
    fn update(&mut self, event: UiEvent) -> Vec<Effect>;
    fn is_running(&self) -> bool;
    /// Whether it wants a tick at once.
    fn is_busy(&self) -> bool;
}

/// The game that the player has asked for.
pub enum Opening {
    Level(Launch),
    Heist(JobRequest),
    /// The one in progress, if the seed is fresh or its own.
    Career(Seed),
    /// Its file is already chosen.
    Resumed(Box<Playthrough>),
}
