//! Text measured as ratatui lays it out: by whole glyphs, some of which take two columns.

use std::borrow::Cow;

use ratatui::buffer::CellWidth;
use ratatui::style::Style;
use ratatui::text::Span;
use textwrap::core::Fragment;
use textwrap::wrap_algorithms::wrap_first_fit;

/// Whether a character is always a whole glyph, one column wide. Nearly all of the game's own text is made of such
/// characters, and so needs no grapheme segmentation.
pub fn is_simple(letter: char) -> bool {
    // ASCII, Latin-1, dashes and quotes, arrows and mathematics, lines and shapes.
    matches!(letter, ' '..='~' | '®'..='ÿ' | '‐'..='…' | '←'..='⋿' | '─'..='◼')
}

/// Splits text into glyphs, each with its width in columns.
pub fn glyphs(text: &str) -> Vec<(String, usize)> {
    let span = Span::raw(text);
    span.styled_graphemes(Style::new()).map(|it| (it.symbol.into(), it.symbol.cell_width().into())).collect()
}

pub fn width(text: &str) -> usize {
    if text.is_ascii() {
        text.len()
    } else if text.chars().all(is_simple) {
        text.chars().count()
    } else {
        glyphs(text).iter().map(|glyph| glyph.1).sum()
    }
}

/// Cuts text to at most `columns` wide, and ends it in `…` if anything was cut.
pub fn clip(text: &str, columns: usize) -> String {
    if width(text) <= columns {
        return text.into();
    }
    let Some(mut room) = columns.checked_sub(1) else { return String::new() };
    let fitting = glyphs(text).into_iter().map_while(|(glyph, width)| {
        room = room.checked_sub(width)?;
        Some(glyph)
    });
    fitting.collect::<String>() + "…"
}

/// Adds spaces after the text until it is `columns` wide.
pub fn pad(text: &str, columns: usize) -> String {
    let mut padded = String::with_capacity(text.len() + columns);
    padded += text;
    padded.extend(std::iter::repeat_n(' ', columns.saturating_sub(width(text))));
    padded
}

/// A word, or one glyph of a word that is too long. A line never breaks inside a piece.
#[derive(Debug)]
struct Piece<'a> {
    text: Cow<'a, str>,
    width: usize,
    gap: &'static str,
}

impl Fragment for Piece<'_> {
    fn width(&self) -> f64 {
        self.width as f64
    }

    fn whitespace_width(&self) -> f64 {
        self.gap.len() as f64
    }

    fn penalty_width(&self) -> f64 {
        0.0
    }
}

/// Breaks text into lines of at most `columns`, between words where it can. Any run of blanks is
/// one space, and a word that is too long goes on in the next line.
pub fn wrap(text: &str, columns: usize) -> Vec<String> {
    let is_a_plain_word = |word: &str| !word.is_empty() && word.bytes().all(|it| it.is_ascii_graphic());
    if text.len() <= columns && text.split(' ').all(is_a_plain_word) {
        return vec![text.into()];
    }
    let mut pieces = Vec::with_capacity(text.len() / 3);
    for word in text.split_whitespace() {
        match width(word) {
            width if width <= columns => pieces.push(Piece { text: word.into(), width, gap: "" }),
            _ => pieces.extend(glyphs(word).into_iter().map(|(text, width)| Piece {
                text: text.into(),
                width,
                gap: "",
            })),
        }
        if let Some(last) = pieces.last_mut() {
            last.gap = " ";
        }
    }
    let join = |line: &[Piece]| {
        let mut joined = String::with_capacity(text.len().min(columns + 1));
        line.iter().for_each(|piece| joined.extend([&*piece.text, piece.gap]));
        joined.truncate(joined.trim_end().len());
        joined
    };
    wrap_first_fit(&pieces, &[columns as f64]).into_iter().map(join).filter(|line| !line.is_empty()).collect()
}
