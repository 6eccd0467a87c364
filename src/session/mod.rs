//! What a player can ask for, whatever the front end.

pub mod chart;
