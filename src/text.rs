//! Text from outside, made safe and made to fit.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// Whether a terminal would obey this character instead of showing it.
pub fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// One line with no control codes in it.
pub fn printable(text: &str) -> String {
    let harmless = |c| match c {
        '\t' | '\n' | '\r' => ' ',
        c if is_control(c) => char::REPLACEMENT_CHARACTER,
        c => c,
    };
    text.chars().map(harmless).collect()
}

/// At most `columns` wide, ending in `…` if anything was cut.
pub fn clip(text: &str, columns: usize) -> String {
    let mut used = 0;
    let fits = |c: &char| {
        used += c.width().unwrap_or(1).max(1);
        used <= columns
    };
    let mut kept: String = text.chars().take_while(fits).collect();
    if kept.len() < text.len() && kept.pop().is_some() {
        kept.push('…');
    }
    kept
}

/// Someone's own word, fit to stand in a message.
pub fn quoted(word: &str) -> String {
    format!("`{}`", printable(&clip(word, 40)))
}

/// Breaks text into lines of at most `columns`, between words where it can.
pub fn wrap(text: &str, columns: usize) -> Vec<String> {
    let (mut lines, mut used) = (Vec::<String>::new(), 0);
    for word in text.split_whitespace() {
        let width = if word.is_ascii() { word.len() } else { word.width() };
        match lines.last_mut() {
            Some(line) if used + 1 + width <= columns => {
                line.extend([" ", word]);
                used += 1 + width;
            }
            _ => {
                lines.push_mut(clip(word, columns)).reserve(columns.min(text.len()));
                used = width;
            }
        }
    }
    lines
}

/// `1 turn`, `2 turns`.
pub fn count(n: impl TryInto<u64>, noun: &str) -> String {
    let n = n.try_into().unwrap_or(0);
    format!("{n} {noun}{}", if n == 1 { "" } else { "s" })
}

pub fn capitalised(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}

/// What to say of a word that is none of the `known` ones.
pub fn nearest_word<S: AsRef<str>>(word: &str, known: &[S]) -> String {
    let word = clip(word, 40).to_lowercase();
    let known = || known.iter().map(AsRef::as_ref);
    let distance = |known: &&str| strsim::damerau_levenshtein(&word, known);
    match known().min_by_key(distance) {
        Some(nearest) if distance(&nearest) <= 1 + nearest.len() / 3 => format!("did you mean `{nearest}`?"),
        Some(nearest) => {
            format!("the nearest is `{nearest}`, out of: {}", known().collect::<Vec<_>>().join(", "))
        }
        None => "there are none".into(),
    }
}
