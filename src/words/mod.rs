//! All the wording of decisions and events, for the inspector, the trace, the debrief and plain play.

mod clock;
mod events;
mod habits;
mod hazards;
mod introductions;
mod kinds;
mod look;
mod minds;
mod plan;
mod platform;
mod scripts;
pub mod speech;
mod surroundings;
mod things;
mod voice;

pub use clock::next_trouble;
pub use events::{Tone, did, lock, message, tone, way_out};
pub use habits::{announced_blow, bait, futile_blow, habits, loss, outranked, trades, why_no_trade};
pub use hazards::{hazard_of, warning};
pub use introductions::{Introduction, first_new_thing};
pub use kinds::{describe, figures};
pub use look::look;
pub use minds::{
    Explanation, STRUCK_OUT, arms, cautions, change_of_mind, demeanour_of, full_name, next_deeds,
    reason_as_sentence, who_has_what, whole_mind,
};
pub use plan::PlanSummary;
pub use platform::PLATFORM;
pub use speech::{Speech, scripted_speech, speech};
pub use surroundings::{Recap, condition, surroundings, unread_mind};
pub use things::{about_tool, briefing, deed, order, order_with_target, prop, refusal, sketch, tile, tools};
pub use voice::{Voice, bearing};
