//! The tests that use the library and the program from outside, one module a subject.

mod commands;
mod docs;
mod eyes;
mod frozen;
mod kit;
mod lessons;
mod level_errors;
mod level_forms;
mod level_mends;
mod plain;
mod pursuit;
mod routines;
mod saves;
mod steering;
mod support;
#[cfg(unix)]
mod terminal;
mod tools;
mod workshop;
