//! One turn of a game on the screen: status, map, inspector and log. Play and replay share it.

pub mod compose;
mod inspector;
pub mod layout;
mod log;
pub mod looks;
pub mod map;
pub mod motion;
pub mod panel;
mod status;
pub mod text;
pub mod viewport;
