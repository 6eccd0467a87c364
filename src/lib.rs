//! Last Known is a turn-based stealth roguelike whose monsters show you their minds.
//!
//! This library is the game without its screen. Read a [`Level`], start a [`Game`], and
//! [`step`](Game::step) it:
//!
//! ```
//! use lastknown::{Game, Level, Routine};
//!
//! let level = Level::parse("corridor", "#@.....o#")?;
//! let mut game = Game::new(level, 0);
//! game.step("wait".parse()?)?;
//! game.step("wait".parse()?)?;
//!
//! let orc = game.inspect().next().unwrap();
//! assert_eq!(orc.routine(), Routine::Chase);
//! assert_eq!(orc.reason(), "sees you at 1,0");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Playthrough`] adds history and saves. A save opens in every later release. A program that
//! follows this documentation keeps working: a name is broken only where users gain by it, and
//! `CHANGELOG.md` then gives the upgrade step. No promise covers a name that is hidden from it.

// The feature exports every module, and only the documented library must be documented in full.
#![cfg_attr(feature = "internals", allow(missing_docs))]

mod ai;
mod bots;
#[cfg(target_arch = "wasm32")]
mod browser;
mod career;
#[cfg(not(target_arch = "wasm32"))]
mod cli;
mod dice;
mod exercises;
mod game;
mod generate;
mod grid;
mod host;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;
#[cfg(not(target_arch = "wasm32"))]
mod lab;
mod level;
mod lint;
#[cfg(not(target_arch = "wasm32"))]
mod platform;
mod save;
mod session;
mod solver;
mod source;
mod storage;
mod text;
mod timeline;
mod ui;
mod words;
mod work;
mod world;

pub use ai::{MonsterId, Routine, ScriptName};
#[cfg(not(target_arch = "wasm32"))]
pub use cli::run;
pub use game::{
    Command, Game, Inspection, Mood, Outcome, ParseCommandError, PlayerView, Potion, Refusal, SeenMonster,
    ToolUse, Trade, TurnReport,
};
pub use grid::{Dir, Pos};
pub use level::Level;
pub use save::{Playthrough, SaveError};
pub use source::Report;
pub use world::{Item, Tile};
