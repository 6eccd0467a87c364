//! How a monster makes up its mind.
//!
//! A monster is a [`Kind`] (numbers, and a list of routines), a [`Body`] and a [`Mind`]. Each
//! turn the game hands it a [`Percept`] of what it senses, and never the game itself, so it
//! cannot cheat. Then [`decide`] asks two questions:
//!
//! 1. *Where does it want to go?* The routines are tried in order. Each makes a proposal with
//!    its evidence, or says why it does not apply. The first proposal wins.
//! 2. *How does it get there?* Steering turns the proposal into one step.
//!
//! The answer is a [`Decision`]. The monster acts on that value and the inspector reads the same
//! value, so the inspector cannot lie.

mod context;
mod decide;
mod decision;
mod habit;
mod kind;
mod mind;
mod navigator;
mod noise;
mod overrides;
mod rehearsal;
mod routine;
mod routines;
mod script;
mod search_set;
pub mod steering;
mod trail;

pub use context::{Ally, Context, Percept};
pub use decide::decide;
pub use decision::{Action, Decision, Pass, Reason, Remark, Steer};
pub use habit::{Chore, Suspicion, Traded, Trigger};
pub use kind::{AiRules, Follows, Gain, Kind, Looks, MonsterId, Pronoun, Spawn, Steering, Wakes};
pub use mind::{Alarm, Body, Lead, Mind, Plan, Searching, Sidestep, Supply};
pub use navigator::Navigator;
pub use noise::Noise;
pub use overrides::Overrides;
pub use rehearsal::rehearse_walk;
pub use routine::{MAX_SCRIPTS, Routine, ScriptName};
pub use routines::{Attack, Category, Need, Preempts, Wording};
#[cfg(not(target_arch = "wasm32"))]
pub use script::notes::Note;
pub use script::{
    Asides, Notes, Script, ScriptMark, ScriptText, ScriptVersion, Scripts, SharedFunctions, TeamNotes,
    spare_steps,
};
pub use search_set::{SearchId, SearchSet};
pub use steering::graph::{Danger, Prices, SHUT_DOOR};
pub use trail::{Mark, Trail};
