//! Tools that play by the real rules: lints, the solver, bots, the simulator and the generator.

pub mod bots;
pub mod chart;
pub mod compare;
pub mod heist;
pub mod lints;
pub mod moving_ai;
pub mod sim;
pub mod solver;
