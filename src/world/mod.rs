//! Tiles and items, what is worked out from them, and what play has changed.

mod control;
mod gait;
mod ground;
mod hints;
mod item;
pub mod nodes;
mod overlay;
mod regions;
mod terrain;
mod tile;

pub use control::{ControlGraph, GraphPlan, Link, PlannedLink, PointId};
pub use gait::Gait;
pub use ground::{Ground, Walker, by_any_door_beside};
pub(crate) use item::with_items;
pub use item::{Item, Items};
pub use overlay::{Change, Overlay, Prop, PropKind};
pub use regions::Regions;
pub use terrain::{Hint, Terrain};
pub use tile::Tile;
