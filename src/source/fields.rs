//! Typed reading of TOML that keeps the source offset of every key and value, and ignores letter case.

use std::fmt::Display;
use std::ops::{Range, RangeInclusive};

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{Problem, Problems};
use crate::text::{nearest_word, quoted};

/// Parses a document into one table value.
pub fn parse_toml(text: &str) -> Result<Spanned<DeValue<'_>>, Problems> {
    check_size(text)?;
    let (table, errors) = DeTable::parse_recoverable(text);
    let mut problems = Problems::default();
    let mut offsets: Vec<_> =
        errors.iter().map(|error| (error.span().map_or(0, |span| span.start), error)).collect();
    tiny_sort::stable::sort_by_key(&mut offsets, |&(offset, _)| offset);
    // One mistake confuses the parser for the rest of its line, so only each line's first error is reported.
    let mut line_end = None;
    for (offset, error) in offsets {
        let offset = text.floor_char_boundary(offset);
        if line_end.is_none_or(|end| offset > end) {
            let start = text[..offset].rfind('\n').map_or(0, |newline| newline + 1);
            let end =
                *line_end.insert(text[offset..].find('\n').map_or(text.len(), |newline| offset + newline));
            problems.add(explain_syntax(&text[start..end], start, offset, error.message()));
        }
    }
    if problems.is_empty() {
        Ok(Spanned::new(0..0, DeValue::Table(table.into_inner())))
    } else {
        Err(problems)
    }
}

/// Refuses a document that would take too much memory: each token costs dozens of bytes, and each table a
/// kilobyte.
fn check_size(text: &str) -> Result<(), Problem> {
    use toml_parser::lexer::TokenKind::{Dot, LeftCurlyBracket, LeftSquareBracket};
    let (mut tokens, mut nestings) = (0, 0);
    for token in toml_parser::Source::new(text).lex() {
        tokens += 1;
        nestings += u32::from(matches!(token.kind(), Dot | LeftCurlyBracket | LeftSquareBracket));
        if tokens > 3_000_000 || nestings > 400_000 {
            let message =
                "the TOML is past its limit here: 3,000,000 words and marks, or 400,000 lists and tables";
            return Err(Problem::error(token.span().start(), message));
        }
    }
    Ok(())
}

fn explain_syntax(line: &str, line_start: usize, offset: usize, message: &str) -> Problem {
    if let Some(curly) =
        line.find(['“', '”', '‘', '’', '„', '«', '»']).filter(|&at| !line[..at].contains(['"', '\'']))
    {
        return Problem::error(line_start + curly, "these quotes are curly; they must be straight: \" or '");
    }
    if line.starts_with("```") {
        return Problem::error(line_start, "this is the fence of a Markdown code block; remove the line");
    }
    if line.trim_start().starts_with(';') {
        return Problem::error(offset, "outside a map, a comment starts with `#`");
    }
    if let Some((table, key)) = unquoted_key(line) {
        let quote = if matches!(key, '"' | '\\') { '\'' } else { '"' };
        return Problem::error(offset, format!("this key needs quotes; write [{table}.{quote}{key}{quote}]"));
    }
    if line[..offset - line_start].ends_with('\\') {
        let message = "between double quotes a backslash begins an escape; use single quotes, ' or '''";
        return Problem::error(offset - 1, message);
    }
    Problem::error(offset, format!("this is not valid TOML: {message}"))
}

/// The parts of a header such as `[legend.%]`, whose key is one character that TOML wants in quotes.
fn unquoted_key(line: &str) -> Option<(&str, char)> {
    let (table, key) = line.trim().strip_prefix('[')?.strip_suffix(']')?.split_once('.')?;
    let key =
        key.parse().ok().filter(|&key: &char| !key.is_ascii_alphanumeric() && !matches!(key, '-' | '_'))?;
    (table.len() < 20 && table.bytes().all(|byte| byte.is_ascii_alphabetic())).then_some((table, key))
}

#[derive(Clone, Copy)]
pub struct Value<'a>(pub &'a Spanned<DeValue<'a>>);

/// A key with its value.
#[derive(Clone, Copy)]
pub struct Entry<'a, K> {
    pub key: K,
    pub offset: usize,
    pub value: Value<'a>,
}

impl<'a> Value<'a> {
    pub fn span(self) -> Range<usize> {
        self.0.span()
    }

    pub fn error(self, message: impl Into<String>) -> Problem {
        Problem::error(self.span().start, message)
    }

    fn expected(self, what: &str) -> Problem {
        self.error(format!("expected {what} here, but this is {}", self.type_name()))
    }

    fn type_name(self) -> &'static str {
        match self.0.get_ref() {
            DeValue::String(_) => "text",
            DeValue::Integer(_) => "a number",
            DeValue::Float(_) => "a fraction",
            DeValue::Boolean(_) => "true or false",
            DeValue::Datetime(_) => "a date",
            DeValue::Array(_) => "a list",
            DeValue::Table(_) => "a table",
        }
    }

    pub fn text(self) -> Result<&'a str, Problem> {
        self.0.get_ref().as_str().ok_or_else(|| self.expected("text in quotes"))
    }

    pub fn flag(self) -> Result<bool, Problem> {
        self.0.get_ref().as_bool().ok_or_else(|| self.expected("`true` or `false`, without quotes,"))
    }

    /// Reads a whole number, and names the limits in the error if it is outside them.
    pub fn number<N>(self, name: impl Display, limits: RangeInclusive<N>) -> Result<N, Problem>
    where
        N: TryFrom<i128> + PartialOrd + Display,
    {
        let integer = self.0.get_ref().as_integer().ok_or_else(|| self.expected("a whole number"))?;
        let wide = i128::from_str_radix(integer.as_str(), integer.radix()).ok();
        wide.and_then(|wide| N::try_from(wide).ok()).filter(|number| limits.contains(number)).ok_or_else(
            || {
                self.error(format!(
                    "`{name}` is past its limit; it goes from {} to {}",
                    limits.start(),
                    limits.end()
                ))
            },
        )
    }

    pub fn list(self) -> Result<Vec<Self>, Problem> {
        let array = self.0.get_ref().as_array().ok_or_else(|| self.expected("a list in [ ]"))?;
        Ok(array.iter().map(Value).collect())
    }

    /// Reads a list. A single value counts as a list of one.
    pub fn one_or_many(self) -> Vec<Self> {
        self.list().unwrap_or_else(|_| vec![self])
    }

    /// Reads one word from a fixed set of choices.
    pub fn word<T: AsRef<str> + Copy>(self, what: &str, choices: &[T]) -> Result<T, Problem> {
        choose(self.text()?, what, choices).map_err(|message| self.error(message))
    }

    /// Reads a list of words from a fixed set, without repeats. Every unknown word is reported.
    pub fn words<T>(self, what: &str, choices: &[T], problems: &mut Problems) -> Vec<T>
    where
        T: AsRef<str> + Copy + PartialEq,
    {
        let mut words = Vec::new();
        for value in self.one_or_many() {
            words.extend(problems.keep(value.word(what, choices)).filter(|word| !words.contains(word)));
        }
        words
    }

    /// Reads a table with arbitrary keys, in the file's order.
    pub fn entries(self) -> Result<Vec<Entry<'a, &'a str>>, Problem> {
        let table = self.0.get_ref().as_table().ok_or_else(|| self.expected("a table"))?;
        let entry = |(key, value): (&'a Spanned<std::borrow::Cow<str>>, _)| Entry {
            key: &**key.get_ref(),
            offset: key.span().start,
            value: Value(value),
        };
        let mut entries: Vec<_> = table.iter().map(entry).collect();
        tiny_sort::stable::sort_by_key(&mut entries, |entry| entry.offset);
        Ok(entries)
    }

    /// Reads a table whose keys come from a fixed set. Unknown and repeated keys are reported and left out.
    pub fn fields<K>(self, keys: &[K], problems: &mut Problems) -> Vec<Entry<'a, K>>
    where
        K: AsRef<str> + Copy + PartialEq,
    {
        let mut fields: Vec<Entry<K>> = Vec::new();
        for Entry { key, offset, value } in problems.keep(self.entries()).unwrap_or_default() {
            match choose(key, "key", keys) {
                Ok(key) if fields.iter().any(|field| field.key == key) => {
                    problems.add(Problem::error(
                        offset,
                        format!("`{}` is given twice; remove one", key.as_ref()),
                    ));
                }
                Ok(key) => fields.push(Entry { key, offset, value }),
                Err(message) => problems.add(Problem::error(offset, message)),
            }
        }
        fields
    }
}

fn choose<T: AsRef<str> + Copy>(word: &str, what: &str, choices: &[T]) -> Result<T, String> {
    let find = |word: &str| choices.iter().copied().find(|choice| choice.as_ref().eq_ignore_ascii_case(word));
    find(word).or_else(|| find(&word.trim().replace(['-', ' '], "_"))).ok_or_else(|| {
        let names: Vec<String> = choices.iter().map(|choice| choice.as_ref().into()).collect();
        format!("unknown {what} {}; {}", quoted(word), nearest_word(word, &names))
    })
}
