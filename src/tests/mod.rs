//! Tests that reach across the layers.

mod costs;
mod guarantees;
mod habits;
pub mod jobs;
mod layers;
mod previews;
mod rig;
mod screen;
mod sessions;
mod travel;
mod worlds;
