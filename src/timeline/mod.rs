//! A game's past and future: its history, the debrief of a capture, forecasts, and previews of tools.

mod copies;
mod debrief;
mod diversion;
mod errand;
mod forecast;
mod history;
mod opening;
mod preview;
mod preview_text;

pub use debrief::{Cause, debrief};
pub use diversion::Diversion;
pub use forecast::Forecast;
pub use history::{Move, Timeline, TrialTurn};
pub use preview::Preview;
