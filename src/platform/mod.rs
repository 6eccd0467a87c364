//! The world outside: the terminal, the disk, threads and the clock. Nothing below this layer knows of them.

pub mod clock;
mod disk;
pub mod files;
pub mod folders;
pub mod host;
pub mod input;
mod library;
pub mod looks;
pub mod painter;
pub mod plain;
mod records;
pub mod run;
pub mod saver;
pub mod screen;
pub mod store;
pub mod terminal;
pub mod watch;
