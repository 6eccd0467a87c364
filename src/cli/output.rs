//! How a command reports a failure or a note, and what it does when its output is closed.

use std::collections::BTreeSet;
use std::io::{self, Write};

use thiserror::Error;

use crate::save::SaveError;
use crate::source::Report;
use crate::ui::columns::width;

/// Why a command ends with status 1.
#[derive(Debug, Error)]
pub enum Failure {
    #[error(transparent)]
    File(#[from] Report),
    #[error("lastknown: {0}")]
    Save(#[from] SaveError),
    #[error("lastknown: {0}")]
    Io(#[from] io::Error),
    #[error("lastknown: {0}")]
    Other(String),
}

pub type Done = Result<(), Failure>;

/// Ends a command with this message.
pub fn fail<T>(message: impl Into<String>) -> Result<T, Failure> {
    Err(Failure::Other(message.into()))
}

/// A writer that ignores a closed pipe, for a command whose exit status must still give its verdict.
pub struct IgnoreBrokenPipe<W>(pub W);

impl<W: Write> Write for IgnoreBrokenPipe<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).or_else(|error| if is_closed(&error) { Ok(bytes.len()) } else { Err(error) })
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush().or_else(|error| if is_closed(&error) { Ok(()) } else { Err(error) })
    }
}

pub fn is_closed(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}

/// Prints a line on standard error, and ignores a failure to do so.
pub fn note(message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

/// Warns of scripts that failed in play. A failed script just passes its turn, so the result would otherwise look sound.
pub fn warn_of_faults(faults: BTreeSet<String>) {
    const MAX_SHOWN: usize = 5;
    for fault in faults.iter().take(MAX_SHOWN) {
        note(format!("warning: a script failed in play: {fault}"));
    }
}

/// Prints rows of cells in columns, with the first row as their headings.
pub fn print_table(rows: &[Vec<String>], out: &mut impl Write) -> io::Result<()> {
    let widest = |column: usize| {
        rows.iter().filter_map(|row| row.get(column)).map(|cell| width(cell)).max().unwrap_or(0)
    };
    let widths: Vec<usize> = (0..rows.first().map_or(0, Vec::len)).map(widest).collect();
    rows.iter().try_for_each(|row| {
        let padded = row
            .iter()
            .zip(&widths)
            .map(|(cell, widest)| format!("{cell}{}", " ".repeat(widest - width(cell) + 2)));
        writeln!(out, "{}", padded.collect::<String>().trim_end())
    })
}
