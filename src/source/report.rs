//! Messages that point at a line and a column.

use std::fmt;

use strum::Display;
use unicode_width::UnicodeWidthStr;

use super::Source;
use crate::text::{clip, count, printable};

const MOST_SHOWN: usize = 20;
const EXCERPT_COLUMNS: usize = 70;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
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
    /// The cause and the mend.
    message: String,
}

impl Problem {
    pub fn error(offset: usize, message: impl Into<String>) -> Self {
        Self { offset, severity: Severity::Error, message: message.into() }
    }

    pub fn warning(offset: usize, message: impl Into<String>) -> Self {
        Self { offset, severity: Severity::Warning, message: message.into() }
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
    pub fn add(&mut self, problem: Problem) {
        let index = self.first.partition_point(|other| other.offset <= problem.offset);
        let same_place = self.first[..index].iter().rev().take_while(|other| other.offset == problem.offset);
        if same_place.into_iter().any(|other| other.message == problem.message) {
            return;
        }
        self.total += 1;
        self.first.insert(index, problem);
        self.first.truncate(MOST_SHOWN);
    }

    /// Keeps the value, or notes why there is none and carries on.
    pub fn keep<T>(&mut self, result: Result<T, Problem>) -> Option<T> {
        result.map_err(|problem| self.add(problem)).ok()
    }

    pub fn is_empty(&self) -> bool {
        self.total == 0
    }

    /// Whether a problem further down the file would not be shown.
    pub fn is_full(&self) -> bool {
        self.total > MOST_SHOWN
    }
}

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Self {
        Self { first: vec![problem], total: 1 }
    }
}

/// What is wrong with a file. It prints as messages with file, line, column and the line itself,
/// and holds no control codes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    messages: Vec<String>,
}

impl Report {
    pub(crate) fn new(source: &Source, problems: Problems) -> Self {
        let mut messages: Vec<String> =
            problems.first.iter().map(|problem| describe(source, problem)).collect();
        if problems.total > messages.len() {
            let more = count(problems.total - messages.len(), "more problem");
            messages.push(format!("{}: and {more}", source.name));
        }
        Self { messages }
    }

    pub(crate) fn of_file(name: &str, message: &str) -> Self {
        Self { messages: vec![printable(&format!("{name}: error: {message}"))] }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.messages.is_empty()
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.messages.join("\n"))
    }
}

impl std::error::Error for Report {}

fn describe(source: &Source, problem: &Problem) -> String {
    let (before, after) = source.text.split_at(source.text.floor_char_boundary(problem.offset));
    let line = before.bytes().filter(|&byte| byte == b'\n').count() + 1;
    let left = before.rsplit('\n').next().unwrap_or_default();
    let right = after.split('\n').next().unwrap_or_default();
    let column = left.chars().count() + 1;
    let lead = match left.char_indices().nth_back(EXCERPT_COLUMNS - 20) {
        Some((cut, _)) => format!("…{}", printable(&left[cut..])),
        None => printable(left),
    };
    let rest = printable(&clip(right, EXCERPT_COLUMNS.saturating_sub(lead.width()).max(10)));
    let Problem { severity, message, .. } = problem;
    format!(
        "{}:{line}:{column}: {severity}: {}\n{line:>5} | {lead}{rest}\n{:>5} | {:>caret$}",
        source.name,
        printable(message),
        "",
        "^",
        caret = lead.width() + 1,
    )
}
