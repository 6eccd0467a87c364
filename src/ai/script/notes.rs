//! The notes that scripts keep in a monster's mind.

use get_size2::GetSize;
use serde::{Deserialize, Serialize};

/// The numbers that a monster's scripts keep from one turn to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, GetSize)]
pub struct Notes(pub(super) [i64; 4]);

impl Notes {
    pub const NAMES: [&str; 4] = ["a", "b", "c", "d"];

    pub fn are_blank(&self) -> bool {
        *self == Self::default()
    }

    pub fn each(self) -> impl Iterator<Item = (&'static str, i64)> {
        Self::NAMES.into_iter().zip(self.0)
    }
}
