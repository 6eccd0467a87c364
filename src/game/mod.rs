//! The game itself. [`Game::step`] plays a turn, and is the only way to change a game.

mod model;
mod queries;
mod tools;
mod turn;

pub use model::command::{Command, ParseCommandError, Potion, ToolUse, Trade};
pub use model::event::{Blow, Event, Happening, TurnReport};
pub use model::game::Game;
pub use model::light::{LAMP_RADIUS, Light};
pub use model::lure::Lures;
pub use model::memory::Memory;
pub use model::player::Player;
pub use model::refusal::Refusal;
pub use model::sight::Sight;
pub use model::state::{Deed, Fallen, Lock, Met, Monster, Outcome, State, TURNS_TO_READ};
pub use model::target::{Target, Targeting};
pub use queries::footprint::Footprint;
pub use queries::hazard::Hazard;
pub use queries::inspection::Inspection;
pub use queries::knowledge::{Insight, Knowledge, KnowledgeCache, Standing};
pub use queries::route_cost::RouteCost;
pub use queries::seen::{EARSHOT, Mood, SeenMonster};
pub use queries::view::PlayerView;
pub use tools::{HEALS, Shortcut, Tool};
pub use turn::noticing::TURNS_REMEMBERED;
pub use turn::trading::TRADE_REACH;

use model::caches::{Caches, Fields};
use model::eyes::Eyes;
use model::refusal::check_open;
use model::triggers::Triggers;
use turn::context::{Turn, landing};
use turn::player_turn::{self, Act};
use turn::trading;
