//! Carries out a front end's side effects and tasks, independently of the platform.
//!
//! A platform adds only a storage backend, a source of seeds, and somewhere to run long tasks.

mod effects;
pub mod lists;
pub mod tasks;

pub use effects::{Host, Step};
