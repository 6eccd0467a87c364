//! The world outside: the terminal, the disk, threads and the clock. Nothing below this layer knows of them.

pub mod clock;
pub mod disk;
pub mod files;
pub mod input;
pub mod looks;
pub mod painter;
pub mod plain;
pub mod run;
pub mod screen;
pub mod terminal;
pub mod threads;
pub mod watch;
pub mod workers;
