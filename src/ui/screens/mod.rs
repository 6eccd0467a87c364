//! The screens, a file each, and the parts that only one of them needs.

mod aiming;
mod cursor;
mod entries;
mod hideout;
pub mod menu;
mod mode;
mod options;
pub mod page;
mod pages;
pub mod play;
mod play_text;
mod previewing;
pub mod question;
pub mod replay;
mod scores;
mod title;
pub mod waiting;
