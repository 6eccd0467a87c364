//! The tests that use the library and the program from outside. They are one program, so that it links once.

mod docs;
mod frozen;
mod lesson_ideas;
mod lessons;
mod levels;
mod program;
mod rules;
mod support;
