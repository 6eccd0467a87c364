//! All the tests. They are one program, so that the library is optimised once and linked once.

mod docs;
mod frozen;
mod guarantees;
mod jobs;
mod layers;
mod lesson_ideas;
mod lessons;
mod levels;
mod parts;
mod platform;
mod program;
mod rules;
mod screen;
mod sessions;
mod support;
mod travel;
