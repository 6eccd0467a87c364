//! The file that rebinds a terminal's keys.

use std::path::Path;

use etcetera::BaseStrategy;
use toml_writer::{ToTomlValue, TomlStringBuilder};

use crate::source::{Problem, Problems, Report, Source, Value, parse_toml};
use crate::text::quoted;
use crate::ui::input::actions::KeyAction;
use crate::ui::input::key::{KeyCode, KeyCombo, Modifiers};
use crate::ui::input::keymap::Keymap;

/// An action with the name that it has in a key file.
#[derive(PartialEq)]
struct NamedAction(KeyAction, String);

impl AsRef<str> for NamedAction {
    fn as_ref(&self) -> &str {
        &self.1
    }
}

impl Keymap {
    /// Reads the given key file, or else the one in the config folder, or else returns the default keys.
    pub fn find(given: Option<&Path>) -> Result<Self, Report> {
        let usual = || {
            etcetera::choose_base_strategy().ok().map(|base| base.config_dir().join("lastknown/keys.toml"))
        };
        match given.map(Path::to_owned).or_else(|| usual().filter(|path| path.exists())) {
            Some(path) => Self::read(&Source::read(&path)?),
            None => Ok(Self::default()),
        }
    }

    /// Reads a key file. An action that it names gets only the file's keys, unless all of those are unusable. Any other
    /// action keeps those of its default keys that the file has not taken.
    pub fn read(source: &Source) -> Result<Self, Report> {
        let document = parse_toml(&source.text).map_err(|problems| Report::new(source, problems))?;
        let (mut problems, mut warnings) = (Problems::default(), Problems::default());
        let mut bound = Self { bindings: Vec::new(), unusable: None };
        let mut defaults = Self::default().bindings;
        let actions: Vec<NamedAction> = KeyAction::all().map(|it| NamedAction(it, it.to_string())).collect();
        for field in &Value(&document).fields(&actions.iter().collect::<Vec<_>>(), &mut problems) {
            let action = field.key.0;
            let values = field.value.one_or_many();
            for &value in &values {
                match why_unusable(value, values.len() == 1) {
                    Some(warning) => warnings.add(warning),
                    None => {
                        let key = problems.keep(bound.read_key(value));
                        bound.bindings.extend(key.map(|key| (key, action)));
                    }
                }
            }
            if values.is_empty() || bound.keys(action).next().is_some() {
                defaults.retain(|binding| binding.1 != action);
            }
        }
        defaults.retain(|binding| bound.action(binding.0).is_none());
        bound.bindings.extend(defaults);
        bound.unusable = (!warnings.is_empty()).then(|| Report::new(source, warnings));
        if problems.is_empty() { Ok(bound) } else { Err(Report::new(source, problems)) }
    }

    fn read_key(&self, value: Value) -> Result<KeyCombo, Problem> {
        let text = value.text()?;
        let how = "write one character, or a name such as Tab, Enter, Space, PgUp, F5 or Ctrl+s";
        let key = KeyCombo::parse(text)
            .ok_or_else(|| value.error(format!("{} is not a key; {how}", quoted(text))))?;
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

    pub fn to_file(&self) -> String {
        let line = |action: KeyAction| {
            let spell = |key: KeyCombo| TomlStringBuilder::new(&key.to_string()).as_basic().to_toml_value();
            let keys: Vec<String> = self.keys(action).map(spell).collect();
            format!("{action} = [{}]\n", keys.join(", "))
        };
        KeyAction::all().map(line).collect()
    }
}

/// A warning, if pressing the key as it is written would not reach the game as that key.
fn why_unusable(value: Value, is_alone: bool) -> Option<Problem> {
    use KeyCode::{Backspace, Centre, Char, Enter, Esc, Tab};
    let text = value.text().ok()?;
    let KeyCombo { code, modifiers: Modifiers { ctrl, alt, shift } } = KeyCombo::as_written(text)?;
    let why = match code {
        // Key files printed by earlier releases list this key among others for `wait`, so warn only if
        // it is the only key.
        Centre if is_alone => "the game cannot read the keypad's 5 while NumLock is off",
        Char(_) if ctrl && alt => "Ctrl+Alt is how some keyboards type AltGr",
        Char('i') if ctrl => "terminals send it as Tab",
        Char('m') if ctrl => "terminals send it as Enter",
        Char('[') if ctrl => "terminals send it as Esc",
        Char(c) if ctrl && (shift || !matches!(c, 'a'..='z' | '4'..='7' | ' ')) => {
            "terminals have no code for it"
        }
        Char(c) if shift && !c.is_ascii_alphabetic() => {
            "terminals send the character that it types, so name that"
        }
        Char(c) if alt && (matches!(c, '[' | 'O') || shift && c == 'o') => {
            "it is how other keys' codes begin"
        }
        Enter | Backspace | Esc if ctrl || shift => "terminals have no code for it",
        Tab if ctrl => "terminals have no code for it",
        Esc if alt => "terminals send it as Esc",
        _ => return None,
    };
    Some(Problem::warning(value.span().start, format!("{} is not used: {why}", quoted(text))))
}
