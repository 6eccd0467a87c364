//! What a game consists of, and what can be asked of it.

pub(super) mod caches;
pub(super) mod command;
pub(super) mod event;
pub(super) mod eyes;
pub(super) mod game;
pub(super) mod light;
pub(super) mod lure;
pub(super) mod memory;
pub(super) mod player;
pub(super) mod refusal;
pub(super) mod script_numbers;
pub(super) mod sight;
pub(super) mod state;
pub(super) mod target;
pub(super) mod triggers;
