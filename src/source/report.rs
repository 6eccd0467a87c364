//! Messages that point at a line and a column.

use std::fmt;

use serde::{Deserialize, Serialize};
use strum::Display;
use unicode_width::UnicodeWidthStr;

use super::Source;
use crate::text::{clip, count, printable};

const MAX_SHOWN: usize = 20;
const EXCERPT_COLUMNS: usize = 70;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, Serialize, Deserialize)]
#[strum(serialize_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Clone, Debug)]
pub struct Problem {
    /// A byte offset into the source's text.
    offset: usize,
    severity: Severity,
    /// What is wrong, and how to fix it.
    message: String,
    /// The lines that the message tells the reader to copy into the file.
    paste: Vec<String>,
}

impl Problem {
    pub fn message(&self) -> &str {
        &self.message
    }

    pub fn error(offset: usize, message: impl Into<String>) -> Self {
        Self { offset, severity: Severity::Error, message: message.into(), paste: Vec::new() }
    }

    pub fn warning(offset: usize, message: impl Into<String>) -> Self {
        Self { offset, severity: Severity::Warning, message: message.into(), paste: Vec::new() }
    }

    /// Adds a second way to fix the problem, with the lines to paste for it.
    pub fn with_snippet(self, how: &str, paste: Vec<String>) -> Self {
        Self { message: format!("{}, or {how}", self.message), paste, ..self }
    }
}

/// The first few problems of a file, and a count of them all.
#[derive(Clone, Debug, Default)]
pub struct Problems {
    /// Sorted by offset.
    first: Vec<Problem>,
    total: usize,
}

impl Problems {
    /// A search can stop after this many problems. It is one more than a report shows, so the report says there are
    /// more.
    pub const ENOUGH: usize = MAX_SHOWN + 1;

    pub fn add(&mut self, problem: Problem) {
        let index = self.first.partition_point(|other| other.offset <= problem.offset);
        let same_place = self.first[..index].iter().rev().take_while(|other| other.offset == problem.offset);
        if same_place.into_iter().any(|other| other.message == problem.message) {
            return;
        }
        self.total += 1;
        self.first.insert(index, problem);
        self.first.truncate(MAX_SHOWN);
    }

    /// Adds problems that are already in file order. Those past `MAX_SHOWN` are only counted.
    pub fn add_in_order(&mut self, mut problems: impl ExactSizeIterator<Item = Problem>) {
        problems.by_ref().take(MAX_SHOWN).for_each(|problem| self.add(problem));
        self.total += problems.len();
    }

    pub fn append(&mut self, other: Self) {
        self.total += other.total - other.first.len();
        other.first.into_iter().for_each(|problem| self.add(problem));
    }

    /// Returns the value, or records the problem and returns `None` so that reading can go on.
    pub fn keep<T>(&mut self, result: Result<T, Problem>) -> Option<T> {
        result.map_err(|problem| self.add(problem)).ok()
    }

    pub fn is_empty(&self) -> bool {
        self.total == 0
    }

    /// Whether a problem further down the file would not be shown.
    pub fn is_full(&self) -> bool {
        self.total > MAX_SHOWN
    }
}

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Self {
        Self { first: vec![problem], total: 1 }
    }
}

/// What is wrong with a file. It prints as messages with file, line, column and the line itself,
/// and holds no control codes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Report {
    messages: Vec<Message>,
}

impl Report {
    #[doc(hidden)]
    pub fn new(source: &Source, problems: Problems) -> Self {
        let mut messages = Vec::new();
        for Problem { offset, severity, message, paste } in &problems.first {
            let location = Location::of(&source.text, *offset);
            let message = Message::new(&source.name, Some(location), Some(*severity), message);
            messages.push(Message { paste: paste.iter().map(|line| printable(line)).collect(), ..message });
        }
        if problems.total > messages.len() {
            let more = count(problems.total - messages.len(), "more problem");
            messages.push(Message::new(&source.name, None, None, &format!("and {more}")));
        }
        Self { messages }
    }

    #[doc(hidden)]
    pub fn of_file(name: &str, message: &str) -> Self {
        Self { messages: vec![Message::new(name, None, Some(Severity::Error), message)] }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.messages.is_empty()
    }

    /// Returns the messages in the order of the file.
    #[doc(hidden)]
    pub fn messages(&self) -> &[Message] {
        &self.messages
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines = Vec::new();
        for message in self.messages() {
            lines.push(message.heading());
            lines.extend(message.excerpt());
        }
        f.write_str(&lines.join("\n"))
    }
}

impl std::error::Error for Report {}

/// One entry of a report.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Message {
    file: String,
    /// `None` if it is about the whole file.
    location: Option<Location>,
    /// `None` for the count of the problems that are not shown.
    severity: Option<Severity>,
    text: String,
    paste: Vec<String>,
}

impl Message {
    fn new(file: &str, location: Option<Location>, severity: Option<Severity>, text: &str) -> Self {
        Self { file: printable(file), location, severity, text: printable(text), paste: Vec::new() }
    }

    /// `file:line:column: error: text`. It is prose, which a screen may wrap.
    pub fn heading(&self) -> String {
        let location = self.location.as_ref().map(|at| format!(":{}:{}", at.line, at.column));
        let severity = self.severity.map(|severity| format!("{severity}: "));
        format!(
            "{}{}: {}{}",
            self.file,
            location.unwrap_or_default(),
            severity.unwrap_or_default(),
            self.text
        )
    }

    /// The line and the column, counted from 1, unless the message is about the whole file.
    #[cfg(target_arch = "wasm32")]
    pub fn position(&self) -> Option<(usize, usize)> {
        self.location.as_ref().map(|at| (at.line, at.column))
    }

    /// Returns the message's text, without its file or line.
    pub fn gist(&self) -> &str {
        &self.text
    }

    /// The file's line with a caret under it, and then any lines to paste. None of these may be wrapped.
    pub fn excerpt(&self) -> Vec<String> {
        self.excerpt_within(usize::MAX)
    }

    /// Returns the excerpt, with the start of the line cut off if the caret would not fit in this many columns.
    pub fn excerpt_within(&self, columns: usize) -> Vec<String> {
        /// The columns kept for the line's number, an ellipsis, and a word after the caret.
        const SPARE: usize = 20;
        let Some(Location { line, before, after, .. }) = &self.location else { return Vec::new() };
        let fits = |&cut: &usize| before[cut..].width() <= columns.saturating_sub(SPARE);
        let before = match before.char_indices().map(|(cut, _)| cut).find(fits) {
            Some(cut) if cut > 0 => format!("…{}", &before[cut..]),
            _ => before.clone(),
        };
        let mut lines = vec![
            format!("{line:>5} | {before}{after}"),
            format!("{:>5} | {}^", "", " ".repeat(before.width())),
        ];
        lines.extend(self.paste.iter().map(|line| format!("        {line}")));
        lines
    }
}

/// A line and a column, counted from 1, with as much of the line as is shown on each side.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Location {
    line: usize,
    column: usize,
    before: String,
    after: String,
}

impl Location {
    fn of(text: &str, offset: usize) -> Self {
        let (above, below) = text.split_at(text.floor_char_boundary(offset));
        let left = above.rsplit('\n').next().unwrap_or_default();
        let right = below.split('\n').next().unwrap_or_default();
        let before = match left.char_indices().nth_back(EXCERPT_COLUMNS - 20) {
            Some((cut, _)) => format!("…{}", printable(&left[cut..])),
            None => printable(left),
        };
        Self {
            line: above.bytes().filter(|&byte| byte == b'\n').count() + 1,
            column: left.chars().count() + 1,
            after: printable(&clip(right, EXCERPT_COLUMNS.saturating_sub(before.width()).max(10))),
            before,
        }
    }
}
