//! All the wording of decisions and events, for the inspector, the trace, the debrief and plain play.

mod events;
mod hazards;
mod kinds;
mod look;
mod minds;
mod surroundings;
mod things;
mod voice;

pub use events::{Tone, did, lock, message, tone, way_out};
pub use hazards::{hazard, warning};
pub use kinds::{describe, figures};
pub use look::look;
pub use minds::{Explanation, mood, whole_mind};
pub use surroundings::{condition, surroundings};
pub use things::{briefing, order, refusal, sketch, tile, tools};
pub use voice::{Voice, bearing, list};
