//! The rules of the game, each shown on a small map.

mod editions;
mod kit;
mod knacks;
mod pursuit;
mod routines;
mod sight;
mod staging;
mod steering;
mod tools;
mod tricks;
mod world;
