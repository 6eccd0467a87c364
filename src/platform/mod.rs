//! The terminal, the disk, threads and the clock. The layers under this one use none of them directly.

pub mod clock;
pub mod disk;
pub mod display;
pub mod files;
pub mod input;
pub mod key_file;
pub mod pace;
pub mod painter;
pub mod plain;
pub mod run;
pub mod screen;
pub mod terminal;
pub mod threads;
pub mod watch;
pub mod workers;
