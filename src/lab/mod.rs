//! Measuring the game by its real rules: the simulator, and the route benchmarks.

pub mod career;
pub mod compare;
pub mod figures;
pub mod jobs;
pub mod moving_ai;
pub mod sim;
