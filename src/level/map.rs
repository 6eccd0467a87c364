//! From the text of one storey, however it was typed, to rows of glyphs.

use std::ops::Range;

use super::legend::{Legend, terrain_of};
use crate::grid::{Dir, MAX_SIDE, Pos};
use crate::source::{Problem, Problems};
use crate::world::Tile;

pub struct MapText {
    text: String,
    offset: usize,
    /// False for a string with escapes, whose tiles cannot be pointed at one by one.
    is_verbatim: bool,
}

impl MapText {
    pub fn whole(text: &str) -> Self {
        Self { text: text.to_owned(), offset: 0, is_verbatim: true }
    }

    /// `text` is the value of the string that is written at `span`.
    pub fn within(source: &str, span: Range<usize>, text: &str) -> Self {
        let found = source.get(span.clone()).and_then(|written| written.find(text));
        Self { text: text.to_owned(), offset: span.start + found.unwrap_or(0), is_verbatim: found.is_some() }
    }

    fn offset(&self, within: usize) -> usize {
        self.offset + if self.is_verbatim { within } else { 0 }
    }
}

/// Where each row of a storey begins in the source.
#[derive(Debug)]
pub struct RowStarts {
    offsets: Vec<usize>,
    is_verbatim: bool,
}

impl RowStarts {
    pub fn offset_of(&self, source: &str, pos: Pos) -> usize {
        let start = self.offsets.get(pos.y as usize).or(self.offsets.last()).copied().unwrap_or(0);
        let row =
            source.get(start..).unwrap_or_default().chars().take_while(|&c| self.is_verbatim && c != '\n');
        start + row.take(pos.x as usize).map(char::len_utf8).sum::<usize>()
    }
}

pub struct Storey<'a> {
    /// Without their indent and trailing blanks.
    pub rows: Vec<&'a str>,
    pub starts: RowStarts,
    pub width: usize,
}

impl<'a> Storey<'a> {
    /// An error is a limit passed, or no map at all.
    pub fn read(map: &'a MapText, legend: &Legend, problems: &mut Problems) -> Result<Self, Problem> {
        let mut lines = numbered_lines(map)?;
        let mut is_margin = |&&(within, line): &&(usize, &str)| {
            let is_title = is_title(line, legend);
            if is_title {
                let message = "this line looks like a title; start it with `;` to make it a comment";
                problems
                    .add(Problem::error(map.offset(within + line.len() - line.trim_start().len()), message));
            }
            is_title || line.is_empty()
        };
        lines.drain(..lines.iter().take_while(&mut is_margin).count());
        lines.truncate(lines.len() - lines.iter().rev().take_while(&mut is_margin).count());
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

    /// For each row, which of its glyphs are spaces that stand for floor. Empty if the map has `.` floors.
    pub fn floor_spaces(&self) -> Vec<Vec<bool>> {
        if self.rows.iter().any(|row| row.contains(['.', '·'])) {
            return Vec::new();
        }
        let mut spaces: Vec<Vec<bool>> =
            self.rows.iter().map(|row| row.chars().map(|c| c == ' ').collect()).collect();
        let at = |spaces: &[Vec<bool>], pos: Pos| spaces.get(pos.y as usize)?.get(pos.x as usize).copied();
        let all =
            spaces.iter().zip(0..).flat_map(|(row, y)| (0..row.len() as i32).map(move |x| Pos::new(x, y, 0)));
        let on_the_edge = |pos: &Pos| Dir::STRAIGHT.iter().any(|&dir| at(&spaces, pos.step(dir)).is_none());
        let mut outside: Vec<Pos> = all.filter(on_the_edge).collect();
        while let Some(pos) = outside.pop() {
            if at(&spaces, pos) == Some(true) {
                spaces[pos.y as usize][pos.x as usize] = false;
                outside.extend(Dir::STRAIGHT.map(|dir| pos.step(dir)));
            }
        }
        spaces
    }
}

fn too_tall(offset: usize) -> Problem {
    Problem::error(offset, "the map has too many rows: the limit is 2,048 tiles a side")
}

/// The lines that are no comments, each with its offset in the map's text.
fn numbered_lines(map: &MapText) -> Result<Vec<(usize, &str)>, Problem> {
    let (mut lines, mut within) = (Vec::new(), 0);
    for line in map.text.trim_end().split('\n') {
        let row = line.trim_end();
        let is_skipped = row.trim_start().starts_with(';') || row.is_empty() && lines.is_empty();
        if !is_skipped {
            lines.push((within, row));
        }
        // Twice the limit leaves room for titles, which have a message of their own.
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

/// Words with no wall or floor among them, or words that could be no row even with a full stop.
fn is_title(line: &str, legend: &Legend) -> bool {
    let is_ground = |glyph: char| match legend.0.get(&glyph) {
        Some(meaning) if meaning.offset.is_some() => meaning.recruit.is_none(),
        _ => terrain_of(glyph).is_some_and(|tile| tile != Tile::Shadow),
    };
    let glyphs = || line.chars().filter(|c| !c.is_whitespace());
    let letters = glyphs().filter(|c| c.is_alphabetic()).count();
    let has_word = line.split(|c: char| !c.is_alphabetic()).any(|word| word.chars().nth(1).is_some());
    let has_strangers = glyphs().any(|glyph| !legend.0.contains_key(&glyph));
    has_word
        && !line.contains('@')
        && (!glyphs().any(is_ground) || has_strangers && 2 * letters > glyphs().count())
}
