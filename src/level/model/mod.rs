//! The types of a parsed level, and the keys of its file format.

mod bestiary;
mod keys;
mod knack;
mod level;
mod row_starts;
mod rules;

pub use bestiary::{Bestiary, Species};
pub use keys::{ChimeKey, GraphKey, LegendKey, LevelKey, PlayerKey, PressureKey, RoomKey, StepKey, TileName};
pub use knack::Knack;
pub use level::{
    Chime, InspectorView, Kit, Level, MAX_MONSTERS, MAX_NUMBER, Minds, Objective, Pressure, Room,
};
pub use row_starts::RowStarts;
pub use rules::{Edition, Rules};
