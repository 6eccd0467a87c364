//! Messages for a script's errors. Run-time messages are stored in the game's state, so they never use Rhai's wording.

use rhai::{EvalAltResult, ParseError, ParseErrorType, Position};

use super::inputs;
use super::names::{self, unseen_in_function};
use super::stop::{Stop, UNKNOWN_VALUE_MESSAGE, no_such_index};
use super::tokens::Tokens;
use super::version::{
    BANNED, LONGEST_TEXT, MAX_CALL_DEPTH, MAX_FUNCTIONS, MAX_LIST_LENGTH, MAX_VARIABLES, ScriptVersion,
};
use crate::text::{clip, near_miss, printable, quoted};

pub const NO_ENDING: &str = "it ran out without `go`, `stand` or `pass`";
pub const NO_SHOT: &str =
    "it has no shot: it needs `range`, and you in sight within it; ask `can_shoot` first";
pub const NO_DOOR: &str = "`shut` takes the place of an open door";
/// The first script version keeps this wording, since its saves contain it.
const UNKNOWN_AT_FIRST: &str = "it uses a place that it does not know now; ask `known(…)` first";

pub fn no_notes(version: ScriptVersion) -> &'static str {
    match version {
        ScriptVersion::First => "`notes` was replaced; set `notes.a` to `notes.d`",
        ScriptVersion::Second => {
            "`notes` or `team` was replaced; set one of its fields, as in `notes.count = 1`"
        }
    }
}

/// Converts a Rhai position to a byte index in the script. A column past the end of its line gives that end.
pub fn index_of(at: Position, text: &str) -> usize {
    let above: usize = text.split_inclusive('\n').take(at.line().unwrap_or(1) - 1).map(str::len).sum();
    let line = text[above..].lines().next().unwrap_or_default();
    above + line.chars().take(at.position().unwrap_or(1) - 1).map(char::len_utf8).sum::<usize>()
}

pub fn of_syntax(error: &ParseError, text: &str, tokens: &Tokens) -> String {
    let (before, rest) = text.split_at(index_of(error.position(), text));
    let is_in_a_fraction = before.ends_with('.') && rest.starts_with(|c: char| c.is_ascii_digit());
    let word = rest.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').next().unwrap_or_default();
    let mut marked = tokens.0.iter().zip(tokens.in_functions());
    let is_in_a_function = marked.any(|(token, is_inside)| token.1 == error.position() && is_inside);
    match error.err_type() {
        ParseErrorType::ExprTooDeep => {
            "this is nested too deeply, or is too long a chain; move a part into a `let` or a function".into()
        }
        ParseErrorType::TooManyFunctions => format!("a script may have {MAX_FUNCTIONS} functions at most"),
        _ if word == "global" || rest.starts_with("::") => {
            "a script has no `global::` and no modules; pass the value to the function".into()
        }
        _ if rest.starts_with('#') => {
            "a script has no maps, but has `table()`; and its comments start with //".into()
        }
        _ if rest.starts_with(['“', '”', '‘', '’']) => {
            "these quotes are curly; they must be straight: \"".into()
        }
        _ if rest.starts_with('\'') => "a text needs double quotes: \"".into(),
        _ if is_in_a_fraction => "a script has only whole numbers".into(),
        _ if ["and", "or", "not"].contains(&word) => "write && for and, || for or, and ! for not".into(),
        _ if word == "goto" => "unknown function `goto`; did you mean `go`?".into(),
        ParseErrorType::MissingToken(token, _) if token == ";" => {
            "a `;` or a `}` is missing before this".into()
        }
        _ if BANNED.contains(&word) => format!("a script may not use `{word}`"),
        ParseErrorType::VariableUndefined(name) if is_in_a_function => {
            format!("{}, or give it a value inside the function", unseen_in_function(name))
        }
        ParseErrorType::VariableUndefined(name) => {
            match near_miss(name, &inputs::names(ScriptVersion::default()).collect::<Vec<_>>()) {
                Some(input) => {
                    format!("unknown name {}; did you mean `{input}`? A new name needs `let`", quoted(name))
                }
                None => format!("unknown name {}; give it a value with `let` first", quoted(name)),
            }
        }
        other => printable(&clip(&other.to_string(), 120)),
    }
}

pub fn in_play(error: &EvalAltResult, version: ScriptVersion, most_steps: u32) -> String {
    let out_of_steps = || format!("it takes more than {most_steps} steps");
    let has_lists = version != ScriptVersion::First;
    let unknown = || if has_lists { UNKNOWN_VALUE_MESSAGE } else { UNKNOWN_AT_FIRST }.to_owned();
    match error.unwrap_inner() {
        EvalAltResult::ErrorTerminated(stop, _) | EvalAltResult::ErrorRuntime(stop, _)
            if let Some(stop) = stop.clone().try_cast() =>
        {
            match stop {
                Stop::OutOfSteps => out_of_steps(),
                Stop::Mistake(words) => words,
            }
        }
        EvalAltResult::ErrorTooManyOperations(_) => out_of_steps(),
        EvalAltResult::ErrorStackOverflow(_) => format!("its calls go more than {MAX_CALL_DEPTH} deep"),
        EvalAltResult::ErrorTooManyVariables(_) => format!("it has more than {MAX_VARIABLES} variables"),
        EvalAltResult::ErrorDataTooLarge(what, _) if what.contains("array") => {
            format!("a list has more than {MAX_LIST_LENGTH} values")
        }
        &EvalAltResult::ErrorArrayBounds(length, index, _) => no_such_index(index, length),
        EvalAltResult::ErrorIndexingType(sort, _) if has_lists && sort.starts_with("()") => {
            UNKNOWN_VALUE_MESSAGE.into()
        }
        EvalAltResult::ErrorIndexingType(..) if has_lists => "only a list or a table takes `[…]`".into(),
        EvalAltResult::ErrorFor(_) if has_lists => {
            "`for` goes through a list, or a range such as 0..9".into()
        }
        EvalAltResult::ErrorDataTooLarge(..) => format!("a text is longer than {LONGEST_TEXT} bytes"),
        EvalAltResult::ErrorVariableNotFound(name, _) => unseen_in_function(name),
        EvalAltResult::ErrorArithmetic(..) => "it divides by zero, or a number is too large".into(),
        EvalAltResult::ErrorMismatchDataType(wanted, given, _)
            if has_lists && wanted == "bool" && given == "i64" =>
        {
            "this must be true or false, and is a number; test a note as `notes.flag == true`".into()
        }
        EvalAltResult::ErrorMismatchDataType(wanted, given, _)
            if has_lists && wanted == "i64" && given == "place" =>
        {
            "a list takes a number in `[…]`; to look up by a place, use `table()`".into()
        }
        EvalAltResult::ErrorMismatchDataType(wanted, ..) if wanted == "bool" => {
            "this must be true or false; to ask of a place, write `known(…)`".into()
        }
        EvalAltResult::ErrorDotExpr(told, _) if told.contains("'()'") => unknown(),
        EvalAltResult::ErrorDotExpr(..) if has_lists => {
            "this value has no such field, or it cannot be set; for a new place, write `place(x, y)`".into()
        }
        EvalAltResult::ErrorDotExpr(..) => {
            "this value has no such field, or it cannot be set so; `notes` holds whole numbers".into()
        }
        EvalAltResult::ErrorFunctionNotFound(call, _) => {
            let (name, values) = call.split_once(' ').unwrap_or((call, ""));
            let is_unknown = values.get(1..).is_some_and(|values| values.contains("()"));
            let how = names::how_to_call(name, version).map(|how| format!("; {how}")).unwrap_or_default();
            if is_unknown {
                unknown()
            } else {
                let may_be_a_note = has_lists && values.starts_with("(i64, &str");
                let hint = if may_be_a_note {
                    ". A note that has not been written is 0; ask `known(…)` first"
                } else {
                    ""
                };
                format!("{} does not take these values{how}{hint}", quoted(name))
            }
        }
        _ => "a value here is of the wrong sort".into(),
    }
}
