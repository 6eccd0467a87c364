//! What a front end asks of the session, and what it gets back.

use super::hideout::Choice;
use super::review::Review;
use super::travel::Journey;
use crate::game::Command;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intent {
    Play(Command),
    Travel(Journey),
    /// Take up the last journey again.
    TravelOn,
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
    /// Leave a job of a career: for its pay if it is over, and else by giving it up.
    LeaveJob,
    Choose(Choice),
}

pub enum Reply {
    /// The game or the view has changed, and there may be something to add.
    Changed(Option<String>),
    /// Nothing has changed.
    Says(String),
    /// Nothing has changed. If the player agrees, pass its intent to `Session::agree`.
    Asks(Confirmation),
    /// The reply comes later: from `Session::hear`, or from `Session::travel_on`.
    Pending(Option<&'static str>),
    Review(Box<Review>),
    /// An earlier job, which cannot be played on from.
    Replay(Box<Review>),
    /// This one is over, and the player wants the next.
    AnotherCareer,
}

impl Reply {
    pub fn says(text: &str) -> Self {
        Self::Says(text.into())
    }
}

pub struct Confirmation {
    pub text: String,
    pub intent: Intent,
}
