//! Geometry that knows nothing of the game: positions, grids, fields of view and pathfinding.

mod around;
mod flood;
mod flow;
mod landmarks;
mod layout;
pub mod marks;
mod pos;
mod route;
mod sight;
pub mod ways;

pub use around::Around;
pub use flood::Flood;
pub use flow::Flow;
pub use landmarks::Landmarks;
pub use layout::{Cell, Grid, Layout, MAX_TILES};
pub use pos::{Dir, MAX_SIDE, MAX_STOREYS, Pos, Way};
pub use route::Router;
pub use sight::{Cone, Field, MAX_SIGHT, tiles_of_rows};
pub use ways::Ways;
