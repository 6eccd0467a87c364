//! Detects whether a file is a bare map or TOML (the long form), and writes the advice for adding a legend entry.

use toml::Spanned;
use toml::de::DeValue;

use crate::level::model::{LevelKey, TileName};
use crate::source::{Entry, Problem, Problems, parse_toml};

/// The syntax of a level file, which decides how a suggested legend entry must be written.
pub enum Form {
    /// A bare map. It holds the kind of TOML quotes that could enclose its rows, if any could.
    Bare(Option<&'static str>),
    /// A TOML file. It holds the key `legend` as the file spells it, which may be `Legend`.
    Toml(String),
    /// A TOML file whose legend is an inline table, which TOML does not let a later header extend.
    InlineLegend,
}

impl Form {
    pub fn bare(text: &str) -> Self {
        Self::Bare(quotes_for(text))
    }

    pub fn toml(text: &str, legend: Option<&Entry<LevelKey>>) -> Self {
        let Some(legend) = legend else { return Self::Toml(LevelKey::Legend.to_string()) };
        if text[legend.value.span().start..].starts_with('{') {
            return Self::InlineLegend;
        }
        let letters = text[legend.offset..].trim_start_matches(['"', '\'']).chars();
        Self::Toml(letters.take_while(char::is_ascii_alphabetic).collect())
    }

    /// Adds a suggestion to a problem: a legend entry that makes `glyph` this tile, and where to paste it.
    pub fn suggest_legend_entry(&self, problem: Problem, glyph: char, tile: TileName) -> Problem {
        let key = if matches!(glyph, '"' | '\\') { format!("'{glyph}'") } else { format!("\"{glyph}\"") };
        let table = |legend: &str| vec![format!("[{legend}.{key}]"), format!("tile = \"{tile}\"")];
        match self {
            Self::Bare(None) => problem,
            Self::Bare(Some(quotes)) => {
                let how = format!(
                    "write map = {quotes} above the rows and {quotes} below them, and end the file with this entry"
                );
                problem.with_snippet(&how, table("legend"))
            }
            Self::Toml(legend) => problem.with_snippet("end the file with this entry", table(legend)),
            Self::InlineLegend => problem.with_snippet(
                "put this entry first in the legend's braces",
                vec![format!("{key} = {{ tile = \"{tile}\" }},")],
            ),
        }
    }
}

/// Parses a TOML level file. Returns `None` for a bare map.
pub fn parse(text: &str) -> Result<Option<Spanned<DeValue<'_>>>, Problems> {
    // Skip lines that cannot hold a key: `;` comments in a bare map, and `#` lines, which are TOML comments or rows
    // that begin with a wall.
    let lines = || text.lines().map(str::trim).filter(|line| !line.starts_with([';', '#']));
    let names_a_key = lines().any(|line| assignment(line).is_some() || opens_table(line));
    // A line with `=` and then a quote is a misspelt key, or a map row in which `=` is a window. Parsing it as TOML
    // tells which.
    let assigns_text =
        |line: &str| line.split_once('=').is_some_and(|(_, value)| value.contains(['\'', '"']));
    let bare = || list_of_rows_error(text).map_or(Ok(None), |problem| Err(problem.into()));
    if !names_a_key && !lines().any(assigns_text) {
        return bare();
    }
    match parse_toml(text) {
        Ok(document) => Ok(Some(document)),
        Err(_) if !names_a_key => bare(),
        // If the map has no quotes, every row is a syntax error, and none of those errors names the cause.
        Err(problems) => Err(missing_or_unquoted_map_error(text).map_or(problems, Problems::from)),
    }
}

/// Whether a file is meant as a level, though it may not load.
pub fn has_a_map(text: &str) -> bool {
    let is_bare = || text.contains('@') && matches!(parse(text), Ok(None));
    text.lines().any(|line| matches!(assignment(line), Some((LevelKey::Map | LevelKey::Maps, _))))
        || is_bare()
}

pub fn no_map(text: &str) -> Problem {
    let quotes = quotes_for(text).unwrap_or("'''");
    let fix = format!("write map = {quotes} above its rows and {quotes} below them, before any [table]");
    Problem::error(0, format!("the level has no map; {fix}"))
}

fn missing_or_unquoted_map_error(text: &str) -> Option<Problem> {
    let mut offset = 0;
    for line in text.split_inclusive('\n') {
        if let Some((LevelKey::Map | LevelKey::Maps, value)) = assignment(line) {
            let is_quoted = |quote: char| value.starts_with(quote) && value.matches(quote).count() > 1;
            // Curly quotes have a message of their own.
            let looks_quoted_or_listed =
                is_quoted('"') || is_quoted('\'') || value.starts_with(['[', '“', '”', '‘', '’']);
            let message = "a map needs three quotes: write map = ''' above its rows and ''' below them";
            return (!looks_quoted_or_listed).then(|| Problem::error(offset, message));
        }
        offset += line.len();
    }
    Some(no_map(text))
}

/// Detects a map pasted from JSON or a program, as a list of quoted rows with commas.
fn list_of_rows_error(text: &str) -> Option<Problem> {
    let is_listed = |line: &&str| {
        let is_quoted = |row: &str, quote| row.len() > 2 && row.starts_with(quote) && row.ends_with(quote);
        let row = line.trim().strip_suffix(',').unwrap_or_default();
        ['"', '\''].into_iter().any(|quote| is_quoted(row, quote) && row.matches(quote).count() == 2)
    };
    let mut rows = text.lines().filter(is_listed);
    let (first, _second) = (rows.next()?, rows.next()?);
    let message = "these rows are a list, as in a program; keep only what is between each row's quotes";
    Some(Problem::error(text.find(first.trim())?, message))
}

fn quotes_for(rows: &str) -> Option<&'static str> {
    if !rows.contains("'''") {
        Some("'''")
    } else {
        (!rows.contains("\"\"\"") && !rows.contains('\\')).then_some("\"\"\"")
    }
}

fn key(word: &str) -> Option<LevelKey> {
    word.trim().trim_matches(['"', '\'']).parse().ok()
}

fn assignment(line: &str) -> Option<(LevelKey, &str)> {
    let (word, value) = line.split_once('=')?;
    Some((key(word)?, value.trim()))
}

fn opens_table(line: &str) -> bool {
    line.starts_with('[') && line.trim_start_matches('[').split(['.', ']']).next().and_then(key).is_some()
}
