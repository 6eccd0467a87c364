//! The rules of the game, each shown on a small map.

mod editions;
mod habits;
mod kit;
mod knacks;
mod pressure;
mod pursuit;
mod routines;
mod sight;
mod staging;
mod steering;
mod third_edition;
mod tools;
mod tricks;
mod world;
