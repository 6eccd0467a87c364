//! Keys, what they do, and the file that rebinds them.

use std::fmt;
use std::path::Path;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use etcetera::BaseStrategy;
use strum::{Display, VariantArray};

use super::actions::Action;
use crate::source::{Problem, Problems, Report, Source, Value, parse_toml};
use crate::text::{is_control, quoted};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key {
    pub code: KeyCode,
    modifiers: KeyModifiers,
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
    ("Centre", KeyCode::KeypadBegin),
    ("Tab", KeyCode::Tab),
    ("Enter", KeyCode::Enter),
    ("Esc", KeyCode::Esc),
    ("Space", KeyCode::Char(' ')),
    ("Backspace", KeyCode::Backspace),
    ("Delete", KeyCode::Delete),
    ("Insert", KeyCode::Insert),
];

#[derive(Clone, Copy, Display, VariantArray)]
enum Held {
    Ctrl,
    Alt,
    Shift,
}

impl Held {
    fn modifier(self) -> KeyModifiers {
        [KeyModifiers::CONTROL, KeyModifiers::ALT, KeyModifiers::SHIFT][self as usize]
    }
}

impl Key {
    /// A character is what it is, whether Shift or AltGr was needed to type it.
    pub fn of(event: KeyEvent) -> Self {
        const ALT_GR: KeyModifiers = KeyModifiers::CONTROL.union(KeyModifiers::ALT);
        let modifiers = event.modifiers & (ALT_GR | KeyModifiers::SHIFT);
        match event.code {
            KeyCode::BackTab => Self { code: KeyCode::Tab, modifiers: modifiers | KeyModifiers::SHIFT },
            KeyCode::Char(c) => {
                let c = if modifiers.contains(KeyModifiers::SHIFT) { c.to_ascii_uppercase() } else { c };
                let modifiers =
                    if modifiers.contains(ALT_GR) { KeyModifiers::NONE } else { modifiers & ALT_GR };
                Self { code: KeyCode::Char(c), modifiers }
            }
            code => Self { code, modifiers },
        }
    }

    /// `d`, `Tab`, `F5`, `Ctrl+s`.
    pub fn parse(mut text: &str) -> Option<Self> {
        let mut modifiers = KeyModifiers::NONE;
        while let Some((word, rest)) = text.split_once(['+', '-']).filter(|(word, _)| word.len() > 1) {
            modifiers |=
                Held::VARIANTS.iter().find(|held| held.to_string().eq_ignore_ascii_case(word))?.modifier();
            text = rest;
        }
        let named = NAMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(text)).map(|named| named.1);
        let function =
            || text.strip_prefix(['f', 'F'])?.parse().ok().filter(|n| (1..=24).contains(n)).map(KeyCode::F);
        let character = || {
            let c: char = text.parse().ok().filter(|&c| !is_control(c))?;
            Some(KeyCode::Char(if modifiers.contains(KeyModifiers::CONTROL) {
                c.to_ascii_lowercase()
            } else {
                c
            }))
        };
        Some(Self::of(KeyEvent::new(named.or_else(function).or_else(character)?, modifiers)))
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for held in Held::VARIANTS.iter().filter(|held| self.modifiers.contains(held.modifier())) {
            write!(f, "{held}+")?;
        }
        match NAMES.iter().find(|named| named.1 == self.code) {
            Some((name, _)) => f.write_str(name),
            None => self.code.fmt(f),
        }
    }
}

/// The first key of each action is the one that hints show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Keymap(Vec<(Key, Action)>);

impl Default for Keymap {
    fn default() -> Self {
        let keys_of = |action: Action| {
            action.default_keys().split(' ').filter_map(Key::parse).map(move |key| (key, action))
        };
        Self(Action::all().flat_map(keys_of).collect())
    }
}

impl Keymap {
    /// From the given file, or else from the config folder if there is one there.
    pub fn find(given: Option<&Path>) -> Result<Self, Report> {
        let usual = || {
            etcetera::choose_base_strategy().ok().map(|base| base.config_dir().join("lastknown/keys.toml"))
        };
        match given.map(Path::to_owned).or_else(|| usual().filter(|path| path.exists())) {
            Some(path) => Self::read(&Source::read(&path)?),
            None => Ok(Self::default()),
        }
    }

    /// An action that the file names gets only the file's keys; the others keep what is left of theirs.
    pub fn read(source: &Source) -> Result<Self, Report> {
        let document = parse_toml(&source.text).map_err(|problems| Report::new(source, problems))?;
        let (mut problems, mut bound) = (Problems::default(), Self(Vec::new()));
        let fields = Value(&document).fields(&Action::all().collect::<Vec<_>>(), &mut problems);
        for field in &fields {
            for value in field.value.one_or_many() {
                let key = problems.keep(bound.read_key(value));
                bound.0.extend(key.map(|key| (key, field.key)));
            }
        }
        let mut defaults = Self::default().0;
        defaults.retain(|&(key, action)| {
            bound.action(key).is_none() && fields.iter().all(|field| field.key != action)
        });
        bound.0.extend(defaults);
        if problems.is_empty() { Ok(bound) } else { Err(Report::new(source, problems)) }
    }

    fn read_key(&self, value: Value) -> Result<Key, Problem> {
        let text = value.text()?;
        let how = "write one character, or a name such as Tab, Enter, Space, PgUp, F5 or Ctrl+s";
        let key =
            Key::parse(text).ok_or_else(|| value.error(format!("{} is not a key; {how}", quoted(text))))?;
        match self.action(key) {
            Some(action) => {
                Err(value.error(format!("`{key}` is already bound to `{action}` above; choose another")))
            }
            None if key.modifiers == KeyModifiers::CONTROL
                && matches!(key.code, KeyCode::Char('c' | 'z' | 'l')) =>
            {
                Err(value.error(format!("`{key}` belongs to the terminal; choose another")))
            }
            None => Ok(key),
        }
    }

    pub fn action(&self, key: Key) -> Option<Action> {
        self.0.iter().find(|binding| binding.0 == key).map(|binding| binding.1)
    }

    pub fn keys(&self, action: Action) -> impl Iterator<Item = Key> {
        self.0.iter().filter(move |binding| binding.1 == action).map(|binding| binding.0)
    }

    pub fn name(&self, action: Action) -> String {
        self.keys(action).next().map_or_else(|| "(no key)".into(), |key| key.to_string())
    }

    pub fn to_file(&self) -> String {
        let line = |action: Action| {
            let keys: Vec<String> = self.keys(action).map(|key| format!("{:?}", key.to_string())).collect();
            format!("{action} = [{}]\n", keys.join(", "))
        };
        Action::all().map(line).collect()
    }
}
