//! What the player has chosen, for every screen to use.

use super::keys::Keymap;
use super::theme::Theme;

pub struct Settings {
    pub keys: Keymap,
    pub theme: Theme,
}
