//! Draws the map of one storey: its rooms, doors and furniture. Start at `floor`.

pub mod building;
pub mod canvas;
mod caves;
pub mod floor;
pub mod furnish;
pub mod room;
mod tunnels;
