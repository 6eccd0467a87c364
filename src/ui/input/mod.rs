//! Keys and the mouse: what was pressed, and which action that is bound to.

pub mod actions;
pub mod gesture;
pub mod key;
pub mod keymap;
