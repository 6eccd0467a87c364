//! The rules of a turn. `phases.rs` gives their order, and each other file adds its part to `Turn`.

pub(super) mod blows;
pub(super) mod chores;
pub(super) mod clocks;
pub(super) mod context;
pub(super) mod fallen;
pub(super) mod fight;
pub(super) mod monster_turn;
pub(super) mod noise;
pub(super) mod noticing;
pub(super) mod phases;
pub(super) mod player_turn;
pub(super) mod reading;
pub(super) mod searches;
pub(super) mod senses;
pub(super) mod trading;
