//! The notes that scripts keep from one turn to the next, for a monster or for its team.

use std::collections::BTreeMap;
use std::fmt;

use get_size2::GetSize;
use rhai::{Array, Dynamic};
use serde::{Deserialize, Serialize};

use super::version::{FARTHEST, SHORT_TEXT};
use crate::grid::{Dir, Pos};
use crate::text::{printable, quoted};

pub const MAX_NOTES: usize = 16;
/// The most values in one set of notes. A list counts as one, plus one for each of its elements.
pub const MAX_VALUES: usize = 100;
/// These four notes are always numbers, and 0 at first. They are all that the first version of scripting has.
pub const COUNTERS: [&str; 4] = ["a", "b", "c", "d"];
/// An unwritten note reads as 0 with this Rhai tag, which tells it from a real 0.
const BLANK_TAG: u8 = 1;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Note {
    Number(i64),
    Truth(bool),
    Text(String),
    /// The x, y and z of a place, which may be off the map.
    Place([i32; 3]),
    Direction(Dir),
    List(Vec<Note>),
}

/// Whether a value is `()`, or a note that has not been written.
pub fn is_unknown(value: &Dynamic) -> bool {
    value.is_unit() || i64::from(value.tag()) == i64::from(BLANK_TAG) && value.as_int() == Ok(0)
}

impl Note {
    pub(super) fn of(value: &Dynamic) -> Option<Self> {
        let number = value.as_int().ok().map(Self::Number);
        number
            .or_else(|| value.as_bool().ok().map(Self::Truth))
            .or_else(|| value.as_immutable_string_ref().ok().map(|text| Self::Text(text.to_string())))
            .or_else(|| value.read_lock::<Pos>().map(|at| Self::Place((*at).into())))
            .or_else(|| value.read_lock::<Dir>().map(|dir| Self::Direction(*dir)))
            .or_else(|| {
                value.as_array_ref().ok()?.iter().map(Self::of).collect::<Option<_>>().map(Self::List)
            })
    }

    fn value(&self) -> Dynamic {
        match *self {
            Self::Number(number) => number.into(),
            Self::Truth(truth) => truth.into(),
            Self::Text(ref text) => text.into(),
            Self::Place([x, y, z]) => Dynamic::from(Pos::new(x, y, z)),
            Self::Direction(dir) => Dynamic::from(dir),
            Self::List(ref list) => list.iter().map(Self::value).collect::<Array>().into(),
        }
    }

    fn size(&self) -> usize {
        1 + if let Self::List(list) = self { list.len() } else { 0 }
    }

    fn check(&self) -> Result<(), String> {
        match self {
            Self::Text(text) if text.len() > SHORT_TEXT => {
                Err(format!("a text in a note has {SHORT_TEXT} bytes at most"))
            }
            Self::Place(xyz) if xyz.iter().any(|it| it.unsigned_abs() > FARTHEST as u32) => {
                Err("a place in a note is too far off the map".into())
            }
            Self::List(list) if list.iter().any(|it| matches!(it, Self::List(_))) => {
                Err("a list in a note cannot hold another list".into())
            }
            Self::List(list) => list.iter().try_for_each(Self::check),
            _ => Ok(()),
        }
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MAX_SHOWN: usize = 4;
        match *self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Truth(truth) => write!(f, "{truth}"),
            Self::Text(ref text) => write!(f, "\"{}\"", printable(text)),
            Self::Place([x, y, _]) => write!(f, "{x},{y}"),
            Self::Direction(dir) => f.write_str(dir.name()),
            Self::List(ref list) => {
                let shown = list.iter().take(MAX_SHOWN).map(Self::to_string);
                let rest = (list.len() > MAX_SHOWN).then(|| format!("and {} more", list.len() - MAX_SHOWN));
                write!(f, "[{}]", shown.chain(rest).collect::<Vec<_>>().join(" "))
            }
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "StoredNotes", try_from = "StoredNotes")]
pub struct Notes(BTreeMap<String, Note>);

/// The notes of each team that has written any, by the team's name.
pub type TeamNotes = BTreeMap<String, Notes>;

impl Notes {
    pub fn are_blank(&self) -> bool {
        self.0.is_empty()
    }

    pub fn each(&self) -> impl Iterator<Item = (&str, &Note)> {
        self.0.iter().map(|(name, note)| (name.as_str(), note))
    }

    pub(super) fn size(&self) -> usize {
        self.0.values().map(Note::size).sum()
    }

    /// A note that has not been written is 0 in arithmetic. Unless it is one of `COUNTERS`, it is also not `known`.
    pub(super) fn read(&self, name: &str) -> Dynamic {
        let mut blank = Dynamic::from_int(0);
        if !COUNTERS.contains(&name) {
            blank.set_tag(BLANK_TAG.into());
        }
        self.0.get(name).map_or(blank, Note::value)
    }

    /// Writing `()` deletes the note.
    pub(super) fn write(&mut self, name: &str, value: &Dynamic) -> Result<(), String> {
        if is_unknown(value) {
            self.0.remove(name);
            return Ok(());
        }
        let why_not =
            "a note holds a number, a place, a direction, a short text, true or false, or a list of these";
        self.put(name, Note::of(value).ok_or(why_not)?)
    }

    fn put(&mut self, name: &str, note: Note) -> Result<(), String> {
        note.check()?;
        if name.len() > SHORT_TEXT || !name.bytes().all(|c| c.is_ascii_alphanumeric() || c == b'_') {
            return Err(format!(
                "{} cannot name a note; use up to {SHORT_TEXT} letters, digits and `_`",
                quoted(name)
            ));
        }
        if COUNTERS.contains(&name) && note == Note::Number(0) {
            self.0.remove(name);
        } else {
            self.0.insert(name.into(), note);
        }
        if self.0.len() > MAX_NOTES || self.size() > MAX_VALUES {
            return Err(format!(
                "the notes are full: they hold {MAX_NOTES} names, and {MAX_VALUES} values in all"
            ));
        }
        Ok(())
    }
}

impl GetSize for Notes {
    fn get_heap_size_with_tracker<T: get_size2::GetSizeTracker>(&self, tracker: T) -> (usize, T) {
        // A `BTreeMap` allocates in nodes, each with room for this many entries.
        const ENTRIES_IN_A_NODE: usize = 11;
        let entries = self.0.len().next_multiple_of(ENTRIES_IN_A_NODE);
        (entries * size_of::<(String, Note)>() + self.size() * size_of::<Note>(), tracker)
    }
}

/// Notes that are only counters are stored as earlier releases stored them, so that their games keep their hashes.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum StoredNotes {
    Counters([i64; 4]),
    Named(BTreeMap<String, Note>),
}

impl From<Notes> for StoredNotes {
    fn from(notes: Notes) -> Self {
        if notes.each().all(|(name, note)| COUNTERS.contains(&name) && matches!(note, Note::Number(_))) {
            Self::Counters(COUNTERS.map(|name| notes.read(name).as_int().unwrap_or(0)))
        } else {
            Self::Named(notes.0)
        }
    }
}

impl TryFrom<StoredNotes> for Notes {
    type Error = String;

    fn try_from(stored: StoredNotes) -> Result<Self, String> {
        let named = match stored {
            StoredNotes::Counters(numbers) => {
                COUNTERS.map(String::from).into_iter().zip(numbers.map(Note::Number)).collect()
            }
            StoredNotes::Named(named) => named,
        };
        let mut notes = Self::default();
        named.into_iter().try_for_each(|(name, note)| notes.put(&name, note))?;
        Ok(notes)
    }
}
