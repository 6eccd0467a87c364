//! Tests that reach across the layers.

mod career;
mod costs;
mod earned;
mod front_ends;
mod guarantees;
mod layers;
mod looks;
mod motion;
mod own_levels;
mod records;
mod rig;
mod screens;
mod shown;
mod surprises;
mod tasks;
mod terminal;
mod texts;
mod travel;
mod truth;
mod worlds;
