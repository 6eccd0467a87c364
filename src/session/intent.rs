//! What a front end asks of the session, and what it gets back.

use super::review::Review;
use super::travel::Journey;
use crate::game::Command;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intent {
    Play(Command),
    Travel(Journey),
    /// Take back so many turns.
    Undo(u32),
    Restart,
    /// Open or close the inspector.
    ToggleMinds,
    /// Show every mind and the plans where minds are earned, or stop.
    SeeEverything,
    /// One mind in words, by the number that it is shown with.
    ReadMind(u32),
    Replay,
    /// Why was I caught?
    Why,
    Hint,
    Save,
}

pub enum Reply {
    /// The game or the view has changed, and there may be something to add.
    Changed(Option<String>),
    /// Nothing has changed.
    Says(String),
    /// Nothing has changed. If the player agrees, pass its intent to `Session::agree`.
    Asks(Question),
    /// The reply comes later: from `Session::hear`, or from `Session::travel_on`.
    Pending(Option<&'static str>),
    Review(Box<Review>),
}

impl Reply {
    pub fn says(text: &str) -> Self {
        Self::Says(text.into())
    }
}

pub struct Question {
    pub text: String,
    pub intent: Intent,
}
