//! The terminal and the disk, without a game.

mod disk;
mod input_timing;
mod painter;
