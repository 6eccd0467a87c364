//! The commands of the program, run as a child process.

mod career;
mod classroom;
mod commands;
mod exercises;
mod plain;
mod saves;
#[cfg(unix)]
pub mod terminal;
mod workshop;
