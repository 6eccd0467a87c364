//! What each key does, and the file that rebinds them.

use super::actions::KeyAction;
use super::key::{Key, KeyCode};
use crate::source::{Problem, Problems, Report, Source, Value, parse_toml};
use crate::text::quoted;

/// The first key of each action is the one that hints show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Keymap(Vec<(Key, KeyAction)>);

impl Default for Keymap {
    fn default() -> Self {
        let keys_of = |action: KeyAction| {
            action.default_keys().split(' ').filter_map(Key::parse).map(move |key| (key, action))
        };
        Self(KeyAction::all().flat_map(keys_of).collect())
    }
}

impl Keymap {
    /// An action that the file names gets only the file's keys; the others keep what is left of theirs.
    pub fn read(source: &Source) -> Result<Self, Report> {
        let document = parse_toml(&source.text).map_err(|problems| Report::new(source, problems))?;
        let (mut problems, mut bound) = (Problems::default(), Self(Vec::new()));
        let fields = Value(&document).fields(&KeyAction::all().collect::<Vec<_>>(), &mut problems);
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
            None if key.modifiers.ctrl
                && !key.modifiers.alt
                && matches!(key.code, KeyCode::Char('c' | 'z' | 'l')) =>
            {
                Err(value.error(format!("`{key}` belongs to the terminal; choose another")))
            }
            None => Ok(key),
        }
    }

    pub fn action(&self, key: Key) -> Option<KeyAction> {
        self.0.iter().find(|binding| binding.0 == key).map(|binding| binding.1)
    }

    pub fn keys(&self, action: KeyAction) -> impl Iterator<Item = Key> {
        self.0.iter().filter(move |binding| binding.1 == action).map(|binding| binding.0)
    }

    pub fn name(&self, action: impl Into<KeyAction>) -> String {
        self.keys(action.into()).next().map_or_else(|| "(no key)".into(), |key| key.to_string())
    }

    pub fn to_file(&self) -> String {
        let line = |action: KeyAction| {
            let keys: Vec<String> = self.keys(action).map(|key| format!("{:?}", key.to_string())).collect();
            format!("{action} = [{}]\n", keys.join(", "))
        };
        KeyAction::all().map(line).collect()
    }
}
