//! All the wording of decisions and events, for the inspector, the trace, the debrief and plain play.

mod events;
mod minds;
mod surroundings;
mod things;

pub use events::{Tone, did, lock, message, tone, way_out};
pub use minds::{Explanation, mood, whole_mind};
pub use surroundings::{condition, surroundings};
pub use things::{bearing, briefing, look, name, order, place, refusal, sketch, tile, tools};
