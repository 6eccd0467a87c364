//! Lets a program build a level as a value, and print it as a level file.

pub mod blueprint;
mod print;
