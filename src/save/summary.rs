//! What a menu shows of a save. Reading it builds no level.

use serde::Deserialize;

use super::{Attempt, Origin, SaveFault, Writer, envelope};
use crate::career::Career;
use crate::game::Outcome;
use crate::text::printable;

#[derive(Clone, Debug)]
pub struct Summary {
    pub title: String,
    pub turn: u32,
    /// The game's outcome. For a career, it is that of the whole career.
    pub outcome: Outcome,
    pub career: Option<Box<Career>>,
    /// The outcome of the level or the latest job alone.
    pub game_outcome: Outcome,
    pub attempt: Option<Attempt>,
    #[cfg_attr(target_arch = "wasm32", expect(dead_code, reason = "only `trace` asks who wrote a save"))]
    pub writer: Option<Writer>,
    /// The hash of the last turn of a game that has ended, which names its replay.
    pub hash: Option<u64>,
    pub replay_slot_name: String,
}

impl Summary {
    pub fn decode(bytes: &[u8]) -> Result<Self, SaveFault> {
        #[derive(Deserialize)]
        struct Head {
            title: String,
            origin: Origin,
            state: StateHead,
            writer: Option<Writer>,
            hash: Option<String>,
        }
        #[derive(Deserialize)]
        struct StateHead {
            #[serde(with = "crate::dice::seed_as_text")]
            seed: u64,
            turn: u32,
            outcome: Outcome,
        }
        let Head { title, origin, state, writer, hash } = envelope::open_save(bytes)?;
        let summary = Self {
            title: printable(&title),
            turn: state.turn,
            outcome: state.outcome,
            career: None,
            game_outcome: state.outcome,
            attempt: origin.attempt(state.seed),
            writer,
            hash: hash.and_then(|digits| u64::from_str_radix(&digits, 16).ok()),
            replay_slot_name: origin.of_replay().slot_name(),
        };
        let Origin::Career(career) = origin else { return Ok(summary) };
        // Use the career's outcome: it may still be in progress when its latest job is over.
        let (title, outcome) = (format!("Career {}", career.seed), career.outcome());
        Ok(Self { title, outcome, career: Some(career), ..summary })
    }

    /// Whether the game is unfinished, and has progress that would be lost if a new game replaced it.
    pub fn is_under_way(&self) -> bool {
        self.outcome == Outcome::Playing
            && self.career.as_ref().map_or(self.turn > 0, |career| career.thief.is_some())
    }

    /// How far the game has got, such as "job 3" or "turn 40".
    pub fn progress(&self) -> String {
        match &self.career {
            Some(career) => format!("job {}", career.tier().number()),
            None => format!("turn {}", self.turn),
        }
    }
}
