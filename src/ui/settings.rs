//! The player's key bindings and choices of display, which every screen uses.

use super::input::keymap::Keymap;
use super::theme::Theme;
use crate::save::Preferences;

pub struct Settings {
    pub keys: Keymap,
    pub theme: Theme,
    /// Whether throws, noises and travel are animated.
    pub has_motion: bool,
    /// Whether a tile is one column wide, and not two.
    pub is_narrow: bool,
    /// Whether the inspector opens in its detailed view.
    pub is_detailed: bool,
}

impl Settings {
    /// Settings with wide tiles, the simple inspector and no motion.
    pub fn new(keys: Keymap, theme: Theme) -> Self {
        Self { keys, theme, has_motion: false, is_narrow: false, is_detailed: false }
    }

    pub fn adopt(&mut self, choices: Preferences) {
        let palette = choices.palette.unwrap_or(self.theme.palette);
        self.theme = self.theme.with(palette, choices.is_ascii.unwrap_or(self.theme.is_ascii));
        self.has_motion = choices.has_motion.unwrap_or(self.has_motion);
        self.is_narrow = choices.is_narrow.unwrap_or(self.is_narrow);
        self.is_detailed = choices.is_detailed.unwrap_or(self.is_detailed);
    }

    /// How many columns of the screen a tile of the map takes.
    pub fn tile_columns(&self) -> u16 {
        if self.is_narrow { 1 } else { 2 }
    }
}
