//! Reads only the moves of a save and what is needed to replay them, so that `verify` need not trust its state.

use serde::Deserialize;

use super::snapshot::stored_edition;
use super::{SaveFault, envelope};
use crate::ai::ScriptVersion;
use crate::game::Command;
use crate::level::Edition;

pub struct Recording {
    pub file_name: String,
    pub level: String,
    pub scripts: ScriptVersion,
    pub edition: Edition,
    pub seed: u64,
    /// The turn of the first move. It is above 0 only if the rules could not reproduce the earlier history.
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
            #[serde(default)]
            level_name: String,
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
        let body: RecordedBody = envelope::open_save(bytes)?;
        let RecordedBody { level, scripts, state: Clock { seed, .. }, undos, hints, practice, .. } = body;
        let moves: Result<_, _> = body.moves.split_whitespace().map(str::parse).collect();
        let moves = moves.map_err(|_| SaveFault::Damaged("its moves cannot be read".into()))?;
        let (edition, first_turn) = (stored_edition(body.rules)?, body.start.map_or(0, |start| start.turn));
        Ok(Self {
            file_name: body.level_name,
            level,
            scripts,
            edition,
            seed,
            first_turn,
            moves,
            undos,
            hints,
            practice,
        })
    }
}
