//! The screens, a file or a folder each.

pub mod help;
pub mod menu;
pub mod page;
mod pages;
pub mod play;
pub mod question;
pub mod replay;
pub mod waiting;
