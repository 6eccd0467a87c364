//! What the screen shows, and how it answers keys.

mod columns;
mod earned;
mod habits;
mod looks;
mod motion;
mod quiet;
mod screens;
mod shown;
mod surprises;
mod terminal;
mod texts;
mod truth;
