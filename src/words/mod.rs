//! All the wording of decisions and events, for the inspector, the trace, the debrief and plain play.

mod events;
mod minds;
mod things;

pub use events::{Tone, did, lock, message, tone};
pub use minds::{Explanation, mood, reason};
pub use things::{bearing, goal, item, look, name, place, tile};
