//! Levels: their model, the reading and writing of their files, and packs of them.

mod built_in;
mod diagnose;
mod model;
mod pack;
mod read;
mod write;

pub use built_in::{BuiltInPack, LESSONS, Lesson};
pub use model::{
    Bestiary, Chime, Edition, InspectorView, Knack, Level, Minds, Objective, Pressure, Room, TileName,
};
pub use pack::{Manifest, is_named_as_a_level};
pub use read::options::LoadOptions;
pub use write::blueprint::{Blueprint, Drawing, LegendField};

/// The text of a small level from which to start one's own.
pub const STARTER: &str = include_str!("starter.toml");
