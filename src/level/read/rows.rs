//! Splits the text of one storey into rows of glyphs, without comments or shared indentation.

use std::ops::Range;

use super::legend::Legend;
use crate::grid::MAX_SIDE;
use crate::level::diagnose::title::{continues, is_title};
use crate::level::model::RowStarts;
use crate::source::{Problem, Problems};

pub struct MapText {
    text: String,
    offset: usize,
    /// False if the map's string has escapes, so that a tile's offset in the source is unknown.
    is_verbatim: bool,
}

impl MapText {
    pub fn whole(text: &str) -> Self {
        Self { text: text.to_owned(), offset: 0, is_verbatim: true }
    }

    /// `text` is the parsed value of the TOML string at `span` in `source`.
    pub fn within(source: &str, span: Range<usize>, text: &str) -> Self {
        let found = source.get(span.clone()).and_then(|written| written.find(text));
        Self { text: text.to_owned(), offset: span.start + found.unwrap_or(0), is_verbatim: found.is_some() }
    }

    fn offset(&self, within: usize) -> usize {
        self.offset + if self.is_verbatim { within } else { 0 }
    }
}

pub struct Storey<'a> {
    /// The rows, without their indent and trailing blanks.
    pub rows: Vec<&'a str>,
    pub starts: RowStarts,
    pub width: usize,
}

impl<'a> Storey<'a> {
    /// Fails if the map is empty, or is past a limit on its size.
    pub fn read(map: &'a MapText, legend: &Legend, problems: &mut Problems) -> Result<Self, Problem> {
        let all = numbered_lines(map)?;
        let body = rows_among(&all, legend);
        for margin in [&all[..body.start], &all[body.end..]] {
            complain_of_titles(margin, map, problems);
        }
        let lines = &all[body];
        if lines.is_empty() {
            return Err(Problem::error(map.offset, "the map is empty; draw one, with an `@` for the player"));
        }
        let indent = shared_indent(lines.iter().map(|line| line.1));
        let rows: Vec<&str> = lines.iter().map(|line| line.1.get(indent..).unwrap_or_default()).collect();
        let offsets: Vec<usize> =
            lines.iter().map(|line| map.offset(line.0 + indent.min(line.1.len()))).collect();
        let mut width = 0;
        for (row, &offset) in rows.iter().zip(&offsets) {
            width = width.max(row.chars().take(MAX_SIDE + 1).count());
            if width > MAX_SIDE {
                return Err(Problem::error(offset, "this row is too wide: the limit is 2,048 tiles a side"));
            }
        }
        match offsets.get(MAX_SIDE) {
            Some(&offset) => Err(too_tall(offset)),
            None => Ok(Self { rows, starts: RowStarts { offsets, is_verbatim: map.is_verbatim }, width }),
        }
    }
}

/// Returns the range of lines that remains once blank lines and titles are trimmed from both ends.
fn rows_among(lines: &[(usize, &str)], legend: &Legend) -> Range<usize> {
    let is_row = |&(_, line): &(usize, &str)| !line.is_empty() && !is_title(line, legend);
    let (Some(first), Some(last)) = (lines.iter().position(is_row), lines.iter().rposition(is_row)) else {
        return 0..0;
    };
    let above = lines[..=first].windows(2).rev().take_while(|pair| continues(pair[0].1, pair[1].1)).count();
    let below = lines[last..].windows(2).take_while(|pair| continues(pair[1].1, pair[0].1)).count();
    first - above..last + 1 + below
}

fn complain_of_titles(margin: &[(usize, &str)], map: &MapText, problems: &mut Problems) {
    let mut titles = margin.iter().filter(|(_, line)| !line.is_empty());
    let Some(&(within, line)) = titles.next() else { return };
    let message = match titles.count() {
        0 => "this line looks like a title; start it with `;` to make it a comment".into(),
        more => {
            format!("this line and {more} more look like a title; start each with `;` to make it a comment")
        }
    };
    problems.add(Problem::error(map.offset(within + line.len() - line.trim_start().len()), message));
}

fn too_tall(offset: usize) -> Problem {
    Problem::error(offset, "the map has too many rows: the limit is 2,048 tiles a side")
}

/// Returns the lines that are not comments, each with its offset in the map's text.
fn numbered_lines(map: &MapText) -> Result<Vec<(usize, &str)>, Problem> {
    let (mut lines, mut within) = (Vec::new(), 0);
    for line in map.text.trim_end().split('\n') {
        let row = line.trim_end();
        let is_skipped = row.trim_start().starts_with(';') || row.is_empty() && lines.is_empty();
        if !is_skipped {
            lines.push((within, row));
        }
        // Allow twice the row limit here, since some lines may be titles, which get their own error.
        if lines.len() > 2 * MAX_SIDE {
            return Err(too_tall(map.offset(lines[MAX_SIDE].0)));
        }
        within += line.len() + 1;
    }
    Ok(lines)
}

fn shared_indent<'a>(lines: impl Iterator<Item = &'a str>) -> usize {
    let indents = lines
        .filter(|line| !line.is_empty())
        .map(|line| &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]);
    let shared = indents.reduce(|a, b| &a[..a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count()]);
    shared.map_or(0, str::len)
}
