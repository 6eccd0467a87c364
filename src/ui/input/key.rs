//! A key on the keyboard, and its name.

use std::fmt;
use std::time::Duration;

use crate::text::is_control;

/// The longest gap between the repeats of a held key. Timing is the only way to detect a held key in a terminal.
pub const REPEAT_GAP: Duration = Duration::from_millis(110);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Press {
    Fresh,
    /// Either a second press or the first repeat of a held key. Only the next event can tell which.
    #[cfg_attr(
        target_arch = "wasm32",
        expect(dead_code, reason = "a browser says which presses are repeats")
    )]
    Again,
    /// A repeat of a held key, or one key of a paste that came as keys.
    Held,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeyCombo {
    pub code: KeyCode,
    pub modifiers: Modifiers,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyCode {
    Char(char),
    Function(u8),
    Up,
    Down,
    Left,
    Right,
    Home,
    End,
    PageUp,
    PageDown,
    /// The middle of the keypad.
    Centre,
    Tab,
    Enter,
    Esc,
    Backspace,
    Delete,
    Insert,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Modifiers {
    pub ctrl: bool,
    pub alt: bool,
    pub shift: bool,
}

const NAMES: [(&str, KeyCode); 16] = [
    ("Up", KeyCode::Up),
    ("Down", KeyCode::Down),
    ("Left", KeyCode::Left),
    ("Right", KeyCode::Right),
    ("Home", KeyCode::Home),
    ("End", KeyCode::End),
    ("PgUp", KeyCode::PageUp),
    ("PgDn", KeyCode::PageDown),
    ("Centre", KeyCode::Centre),
    ("Tab", KeyCode::Tab),
    ("Enter", KeyCode::Enter),
    ("Esc", KeyCode::Esc),
    ("Space", KeyCode::Char(' ')),
    ("Backspace", KeyCode::Backspace),
    ("Delete", KeyCode::Delete),
    ("Insert", KeyCode::Insert),
];

impl KeyCombo {
    /// For a character key, this drops the Shift or AltGr that was needed to type the character.
    pub fn new(code: KeyCode, modifiers: Modifiers) -> Self {
        let KeyCode::Char(c) = code else { return Self { code, modifiers } };
        let code = KeyCode::Char(if modifiers.shift { c.to_ascii_uppercase() } else { c });
        let is_alt_gr = modifiers.ctrl && modifiers.alt;
        let modifiers =
            if is_alt_gr { Modifiers::default() } else { Modifiers { shift: false, ..modifiers } };
        Self { code, modifiers }
    }

    /// Reads a key's name, such as `d`, `Tab`, `F5` or `Ctrl+s`.
    pub fn parse(text: &str) -> Option<Self> {
        Self::as_written(text).map(|key| Self::new(key.code, key.modifiers))
    }

    /// Reads a key's name and keeps every modifier in it, even those that [`Self::new`] would drop.
    pub fn as_written(mut text: &str) -> Option<Self> {
        let mut modifiers = Modifiers::default();
        while let Some((word, rest)) = text.split_once(['+', '-']).filter(|(word, _)| word.len() > 1) {
            match word.to_ascii_lowercase().as_str() {
                "ctrl" => modifiers.ctrl = true,
                "alt" => modifiers.alt = true,
                "shift" => modifiers.shift = true,
                _ => return None,
            }
            text = rest;
        }
        let named = NAMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(text)).map(|named| named.1);
        let function = || {
            text.strip_prefix(['f', 'F'])?
                .parse()
                .ok()
                .filter(|n| (1..=24).contains(n))
                .map(KeyCode::Function)
        };
        let character = || {
            let c: char = text.parse().ok().filter(|&c| !is_control(c))?;
            Some(KeyCode::Char(if modifiers.ctrl { c.to_ascii_lowercase() } else { c }))
        };
        Some(Self { code: named.or_else(function).or_else(character)?, modifiers })
    }
}

impl fmt::Display for KeyCombo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Modifiers { ctrl, alt, shift } = self.modifiers;
        for (is_held, name) in [(ctrl, "Ctrl+"), (alt, "Alt+"), (shift, "Shift+")] {
            if is_held {
                f.write_str(name)?;
            }
        }
        match (NAMES.iter().find(|named| named.1 == self.code), self.code) {
            (Some((name, _)), _) => f.write_str(name),
            (None, KeyCode::Char(c)) => write!(f, "{c}"),
            (None, KeyCode::Function(number)) => write!(f, "F{number}"),
            (None, code) => write!(f, "{code:?}"),
        }
    }
}
