//! The player's key bindings, theme, and choice of animation (`has_motion`), which every screen uses.

use super::input::keymap::Keymap;
use super::theme::Theme;
use crate::save::Preferences;

pub struct Settings {
    pub keys: Keymap,
    pub theme: Theme,
    pub has_motion: bool,
}

impl Settings {
    pub fn adopt(&mut self, choices: Preferences) {
        let palette = choices.palette.unwrap_or(self.theme.palette);
        self.theme = self.theme.with(palette, choices.is_ascii.unwrap_or(self.theme.is_ascii));
        self.has_motion = choices.has_motion.unwrap_or(self.has_motion);
    }
}
