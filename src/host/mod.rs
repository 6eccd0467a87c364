//! Carries out what a front end asks of the world outside, on any platform.
//!
//! A platform adds only a storage backend, a source of seeds, and somewhere to run long tasks.

mod effects;
mod lists;
mod tasks;
#[cfg(test)]
mod tests;

pub use effects::{Host, Step};
#[cfg(target_arch = "wasm32")]
pub use lists::load_level;
pub use lists::{list, open_level};
pub use tasks::{Finished, Pace};
