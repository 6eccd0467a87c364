//! Generated jobs, and the career that strings them together.

mod career;
mod generator;
