//! Last Known is a turn-based stealth roguelike whose monsters show you their minds.
//!
//! This library runs the game with no user interface. Read a [`Level`], start a [`Game`], and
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
//! A [`Playthrough`] adds history and saves. A save opens in every later release. The documented API
//! changes incompatibly only where that benefits its users, and `CHANGELOG.md` then says how to upgrade.
//! Items marked `#[doc(hidden)]` may change in any release.

// The `internals` feature exposes the private modules, whose items need not all have docs.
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
