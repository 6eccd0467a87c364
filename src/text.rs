//! Helpers for untrusted text: removing control codes, clipping to a width, and suggesting a word for a typo.

use unicode_normalization::UnicodeNormalization;
use unicode_width::UnicodeWidthChar;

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

/// Paragraphs with no control codes in them. Each is one line, and one empty line stands between any two.
pub fn printable_paragraphs(text: &str) -> String {
    let lines: Vec<&str> = text.lines().map(str::trim).collect();
    let paragraphs = lines.split(|line| line.is_empty()).filter(|lines| !lines.is_empty());
    paragraphs.map(|lines| printable(&lines.join(" "))).collect::<Vec<_>>().join("\n\n")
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

/// Puts a word from a user's input in backticks, clipped and made safe for a message.
pub fn quoted(word: &str) -> String {
    format!("`{}`", printable(&clip(word, 40)))
}

/// Formats a count with its noun, as in `1 turn` and `2 turns`.
pub fn count(n: impl TryInto<u64>, noun: &str) -> String {
    let n = n.try_into().unwrap_or(0);
    format!("{n} {noun}{}", if n == 1 { "" } else { "s" })
}

pub fn turns_left(turns: u32) -> String {
    format!("{} left", count(turns, "turn"))
}

pub fn capitalised(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}

/// Returns the last component of a path, which may use `/` or `\` as its separator.
pub fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// Returns a path's file name without its extension.
pub fn file_stem(path: &str) -> &str {
    let name = file_name(path);
    name.rsplit_once('.').map(|parts| parts.0).filter(|stem| !stem.is_empty()).unwrap_or(name)
}

/// Normalises text to NFC, which makes an accented letter one character where Unicode has one.
pub fn composed(text: &str) -> String {
    text.nfc().collect()
}

/// A form of a name that is the same whatever its case, and however its accents are encoded.
pub fn folded(name: &str) -> String {
    composed(&name.to_lowercase())
}

/// Returns the known word that `word` is a typo of, or the start of.
pub fn near_miss<'a, S: AsRef<str>>(word: &str, known: &'a [S]) -> Option<&'a str> {
    let word = clip(word, 40).to_lowercase();
    let distance = |known: &&str| strsim::damerau_levenshtein(&word, known);
    let is_near = |known: &&str| {
        let most_edits = match word.len().min(known.len()) {
            0..=2 => usize::from(word.len() != known.len()),
            3..=6 => 1,
            _ => 2,
        };
        // A change of the first letter alone makes another word, as `light` is to `sight`.
        let is_other_word = distance(known) == 1 && word.chars().skip(1).eq(known.chars().skip(1));
        distance(known) <= most_edits && !is_other_word || word.len() > 3 && known.starts_with(&word)
    };
    known.iter().map(AsRef::as_ref).filter(is_near).min_by_key(distance)
}

/// Returns the advice for an unknown word: the nearest known word, or else the list of them all.
pub fn nearest_word<S: AsRef<str>>(word: &str, known: &[S]) -> String {
    match near_miss(word, known) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None if known.is_empty() => "there are none".into(),
        None => format!("use one of: {}", known.iter().map(AsRef::as_ref).collect::<Vec<_>>().join(", ")),
    }
}

/// `name`, `name-2`, `name-3` and so on.
pub fn numbered(name: &str) -> impl Iterator<Item = String> {
    std::iter::once(name.to_owned()).chain((2u64..).map(move |number| format!("{name}-{number}")))
}

/// Joins words as a list, such as "a, b and c".
pub fn list(parts: &[String]) -> String {
    match parts {
        [rest @ .., last] if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => parts.concat(),
    }
}
