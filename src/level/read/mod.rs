//! Turns the text of a level file into a `Level`. Start at `load`, which calls each stage in turn.

mod bestiary;
pub mod draft;
pub mod form;
pub mod legend;
mod load;
pub mod monster;
pub mod options;
mod place;
mod pressure;
pub mod rows;
mod scripts;
mod spaces;
mod spawns;
mod texts;
mod tile_map;
