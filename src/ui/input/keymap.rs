//! What each key does.

use super::actions::KeyAction;
use super::key::KeyCombo;
use crate::source::Report;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Keymap {
    /// The first key of each action is the one that hints show.
    pub bindings: Vec<(KeyCombo, KeyAction)>,
    /// Warnings of keys in the file that no terminal can send. The rest of the file is used.
    pub unusable: Option<Report>,
}

impl Default for Keymap {
    fn default() -> Self {
        let keys_of = |action: KeyAction| {
            action.default_keys().split(' ').filter_map(KeyCombo::parse).map(move |key| (key, action))
        };
        Self { bindings: KeyAction::all().flat_map(keys_of).collect(), unusable: None }
    }
}

impl Keymap {
    pub fn action(&self, key: KeyCombo) -> Option<KeyAction> {
        self.bindings.iter().find(|binding| binding.0 == key).map(|binding| binding.1)
    }

    pub fn keys(&self, action: KeyAction) -> impl Iterator<Item = KeyCombo> {
        self.bindings.iter().filter(move |binding| binding.1 == action).map(|binding| binding.0)
    }

    pub fn name(&self, action: impl Into<KeyAction>) -> String {
        self.keys(action.into()).next().map_or_else(|| "(no key)".into(), |key| key.to_string())
    }

    /// Text with each `{action}` replaced by the player's key for it.
    pub fn spell_out(&self, text: &str) -> String {
        KeyAction::spell_out(text, |action| self.name(action))
    }
}
