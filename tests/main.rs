//! The tests that use the library and the program from outside, one module a subject.

mod budgets;
mod career;
mod classroom;
mod commands;
mod docs;
mod eyes;
mod frozen;
mod kit;
mod knacks;
mod lesson_ideas;
mod lessons;
mod level_errors;
mod level_forms;
mod level_mends;
mod plain;
mod pursuit;
mod routines;
mod saves;
mod scripts;
mod second_edition;
mod staging;
mod steering;
mod support;
#[cfg(unix)]
mod terminal;
mod tools;
mod tricks;
mod workshop;
mod world;
