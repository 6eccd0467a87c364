//! Measuring the game by its real rules: bots, the simulator, and the route benchmarks.

pub mod bots;
pub mod career;
pub mod compare;
pub mod exercises;
pub mod figures;
pub mod jobs;
pub mod moving_ai;
pub mod sim;
