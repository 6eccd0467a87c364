//! The front ends: events in, effects and cells out. They use no thread, clock, disk or terminal.

pub mod actions;
pub mod app;
mod columns;
pub mod event;
pub mod film;
pub mod gesture;
pub mod key;
pub mod keys;
pub mod paper;
pub mod plain;
mod plain_game;
mod plain_hideout;
pub mod scene;
pub mod screen;
pub mod screens;
pub mod settings;
pub mod svg;
pub mod theme;
pub mod widgets;
