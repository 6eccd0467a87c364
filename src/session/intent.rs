//! What a front end asks of the session, and what it gets back.

use super::hideout::Choice;
use super::review::Review;
use super::travel::Journey;
use crate::game::Command;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intent {
    Play(Command),
    Travel(Journey),
    /// Go on with the last journey.
    TravelOn,
    /// Take back this many turns.
    Undo(u32),
    Restart,
    /// Open or close the inspector.
    ToggleMinds,
    /// Toggle showing every mind and the whole map, in a level where minds must be earned by watching.
    SeeEverything,
    /// Describe the mind of the monster that is shown with this number.
    ReadMind(u32),
    Replay,
    /// Open the debrief, which explains how the player came to be seen.
    Why,
    Hint,
    Save,
    /// Leave a career's job: collect the pay if the job is over, and otherwise give it up.
    LeaveJob,
    Choose(Choice),
}

pub enum Reply {
    /// The game or the view has changed. The text is an optional notice for the player.
    Changed(Option<String>),
    /// Nothing has changed, and this text is for the player.
    Says(String),
    /// The player must confirm first. If they do, pass the intent to `Session::agree`.
    Asks(Confirmation),
    /// The reply comes later: from `Session::hear`, or from `Session::travel_on`.
    Pending(Option<&'static str>),
    Review(Box<Review>),
    /// A replay of an earlier job, from which play cannot go on.
    Replay(Box<Review>),
    /// The career is over, and the player wants a new one.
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
