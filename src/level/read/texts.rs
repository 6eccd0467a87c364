//! Reads the texts that a level shows to the player: its names and its brief.
//!
//! A text that is too long is truncated, with a warning. It is not an error, since existing levels and saves with such
//! texts must still load.

use crate::source::{Entry, Problem, Problems, Value};
use crate::text::{clip, printable, printable_paragraphs};

/// The limit, in columns, on a title, a name, or what the clock says.
const LONGEST_LINE: usize = 400;
const LONGEST_BRIEF: usize = 10_000;

pub fn read_line(value: Value) -> Result<String, Problem> {
    Ok(printable(&clip(value.text()?.trim(), LONGEST_LINE)))
}

pub fn read_name(value: Value) -> Result<String, Problem> {
    let name = read_line(value)?;
    if name.is_empty() { Err(value.error("a name cannot be empty")) } else { Ok(name) }
}

pub fn read_brief(value: Value) -> Result<String, Problem> {
    Ok(printable_paragraphs(&clip(value.text()?.trim(), LONGEST_BRIEF)))
}

/// Warns of each text that was cut, in a level's top table and in the tables that its keys hold.
pub fn warn_of_cut_texts(table: Value, warnings: &mut Problems) {
    for Entry { key, value, .. } in table.entries().unwrap_or_default() {
        let limit = match key.trim().to_ascii_lowercase().as_str() {
            "brief" => LONGEST_BRIEF,
            "name" | "relic" | "says" => LONGEST_LINE,
            "legend" => {
                let entries = value.entries().unwrap_or_default();
                entries.into_iter().for_each(|entry| warn_of_cut_texts(entry.value, warnings));
                continue;
            }
            "monsters" | "rooms" | "clock" => {
                value.one_or_many().into_iter().for_each(|table| warn_of_cut_texts(table, warnings));
                continue;
            }
            _ => continue,
        };
        if value.text().is_ok_and(|text| clip(text.trim(), limit) != text.trim()) {
            let message = format!(
                "this text is longer than {limit} columns, and the player sees only that much; shorten it"
            );
            warnings.add(Problem::warning(value.span().start, message));
        }
    }
}
