//! The player's choices under Settings. A setting that they have not chosen is detected from the terminal.

use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub palette: Option<Palette>,
    pub is_ascii: Option<bool>,
    pub has_motion: Option<bool>,
    /// Whether a tile is one column wide, and not two.
    pub is_narrow: Option<bool>,
    /// Whether the inspector is in its detailed view.
    pub is_detailed: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray, Display, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Palette {
    Dark,
    Light,
    ColourBlind,
}

impl Preferences {
    /// Returns these preferences, with `earlier` filling in any that are unset.
    pub fn over(self, earlier: Self) -> Self {
        Self {
            palette: self.palette.or(earlier.palette),
            is_ascii: self.is_ascii.or(earlier.is_ascii),
            has_motion: self.has_motion.or(earlier.has_motion),
            is_narrow: self.is_narrow.or(earlier.is_narrow),
            is_detailed: self.is_detailed.or(earlier.is_detailed),
        }
    }
}
