//! The front ends: events in, effects and cells out. They use no thread, clock, disk or terminal.

pub mod app;
pub mod background;
pub mod cells;
pub mod columns;
pub mod event;
pub mod input;
pub mod plain;
pub mod scene;
pub mod screen;
pub mod screens;
pub mod settings;
pub mod theme;
pub mod widgets;
