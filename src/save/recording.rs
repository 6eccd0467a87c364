//! The moves of a save, apart from all that it claims they led to.

use serde::Deserialize;

use super::snapshot::stored_edition;
use super::{SaveFault, envelope};
use crate::ai::ScriptVersion;
use crate::game::Command;
use crate::level::Edition;

pub struct Recording {
    pub level: String,
    pub scripts: ScriptVersion,
    pub edition: Edition,
    pub seed: u64,
    /// History begins later only where the rules could not reproduce it.
    pub first_turn: u32,
    pub moves: Vec<Command>,
    pub undos: Option<u32>,
    pub hints: Option<u32>,
    pub practice: bool,
}

impl Recording {
    pub fn decode(bytes: &[u8]) -> Result<Self, SaveFault> {
        #[derive(Deserialize)]
        struct RecordedBody {
            level: String,
            #[serde(default = "ScriptVersion::unrecorded")]
            scripts: ScriptVersion,
            rules: Option<usize>,
            state: Clock,
            start: Option<Clock>,
            moves: String,
            undos: Option<u32>,
            hints: Option<u32>,
            practice: bool,
        }
        #[derive(Deserialize)]
        struct Clock {
            #[serde(with = "crate::dice::seed_as_text")]
            seed: u64,
            turn: u32,
        }
        let RecordedBody { level, scripts, rules, state, start, moves, undos, hints, practice } =
            envelope::open_save(bytes)?;
        let moves: Result<_, _> = moves.split_whitespace().map(str::parse).collect();
        let moves = moves.map_err(|_| SaveFault::Damaged("its moves cannot be read".into()))?;
        let first_turn = start.map_or(0, |start| start.turn);
        Ok(Self {
            level,
            scripts,
            edition: stored_edition(rules)?,
            seed: state.seed,
            first_turn,
            moves,
            undos,
            hints,
            practice,
        })
    }
}
