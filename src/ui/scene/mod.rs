//! One turn of a game on the screen: status, map, inspector and log. Play and replay share it.

pub mod compose;
mod inspector;
mod legend;
mod log;
pub mod looks;
pub mod map;
pub mod marks;
pub mod motion;
pub mod panel;
mod picture;
mod preview_marks;
mod status;
pub mod text;
pub mod thumbnail;
pub mod viewport;
