//! Tests that reach across the layers.

mod front_ends;
mod jobs;
mod layers;
mod rig;
mod screens;
mod terminal;
