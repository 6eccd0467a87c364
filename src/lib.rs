//! A turn-based stealth roguelike whose monsters show you their minds.

mod ai;
mod dice;
mod game;
mod grid;
mod level;
mod save;
mod source;
mod terrain;
mod text;
mod timeline;
mod words;
mod workshop;
