//! Maps a tile back to its place in the level's text, so that a message can point at it.

use crate::grid::Pos;

/// Where each row of a storey begins in the source.
#[derive(Debug, Default)]
pub struct RowStarts {
    pub offsets: Vec<usize>,
    /// False if the map's string has escapes. Every tile then maps to the start of the string.
    pub is_verbatim: bool,
}

impl RowStarts {
    pub fn offset_of(&self, source: &str, pos: Pos) -> usize {
        let start = self.offsets.get(pos.y as usize).or(self.offsets.last()).copied().unwrap_or(0);
        let row =
            source.get(start..).unwrap_or_default().chars().take_while(|&c| self.is_verbatim && c != '\n');
        start + row.take(pos.x as usize).map(char::len_utf8).sum::<usize>()
    }
}
