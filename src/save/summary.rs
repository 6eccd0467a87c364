//! What a menu shows of a save. Reading it builds no level.

use serde::Deserialize;

use super::{Fault, Origin, envelope};
use crate::career::Career;
use crate::game::Outcome;
use crate::text::printable;

#[derive(Clone, Debug)]
pub struct Summary {
    pub title: String,
    pub turn: u32,
    /// Of the whole career, if it is of one.
    pub outcome: Outcome,
    pub career: Option<Box<Career>>,
}

impl Summary {
    pub fn decode(bytes: &[u8]) -> Result<Self, Fault> {
        #[derive(Deserialize)]
        struct Head {
            title: String,
            origin: Origin,
            state: Clock,
        }
        #[derive(Deserialize)]
        struct Clock {
            turn: u32,
            outcome: Outcome,
        }
        let Head { title, origin, state: Clock { turn, outcome } } = envelope::open_save(bytes)?;
        let Origin::Career(career) = origin else {
            return Ok(Self { title: printable(&title), turn, outcome, career: None });
        };
        let title = format!("Career {}", career.seed);
        // It goes on to its end page, though its last job is over.
        Ok(Self { title, turn, outcome: career.outcome(), career: Some(career) })
    }

    /// Whether a new game would cost the player something by taking its place.
    pub fn is_under_way(&self) -> bool {
        self.outcome == Outcome::Playing
            && self.career.as_ref().map_or(self.turn > 0, |career| career.thief.is_some())
    }

    /// How far it has got.
    pub fn progress(&self) -> String {
        match &self.career {
            Some(career) => format!("job {}", career.tier().number()),
            None => format!("turn {}", self.turn),
        }
    }
}
