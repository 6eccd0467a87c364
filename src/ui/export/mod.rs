//! Replays drawn as frames and as SVG, for people who do not have the game.

pub mod colours;
pub mod film;
pub mod svg;
