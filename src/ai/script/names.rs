//! Finds misspelt functions and fields as a level is read. Rhai would find them only when they are reached.

use std::collections::BTreeSet;

use rhai::{Position, Token};

use super::inputs;
use super::tokens::Tokens;
use super::version::ScriptVersion;
use crate::text::{nearest_word, quoted};

/// Each function of the first version of scripting, with the ways to call it.
const FIRST_FUNCTIONS: [(&str, &[&str]); 17] = [
    ("go", &["x, y, \"reason\"", "place, \"reason\""]),
    ("flee", &["x, y, \"reason\"", "place, \"reason\""]),
    ("step", &["dx, dy, \"reason\""]),
    ("face", &["dx, dy, \"reason\""]),
    ("stand", &["\"reason\""]),
    ("pass", &["\"why not\""]),
    ("known", &["place"]),
    ("distance", &["place, place"]),
    ("is_open", &["map, x, y"]),
    ("is_shadow", &["map, x, y"]),
    ("is_taken", &["map, x, y"]),
    ("waypoint", &["round, number"]),
    ("roll", &["dice, sides"]),
    ("abs", &["number"]),
    ("sign", &["number"]),
    ("min", &["number, number"]),
    ("max", &["number, number"]),
];

/// The functions, and the ways to call them, that the second version adds.
const LATER_FUNCTIONS: [(&str, &[&str]); 29] = [
    ("step", &["direction, \"reason\""]),
    ("face", &["direction, \"reason\""]),
    ("shoot", &["\"reason\""]),
    ("shut", &["place, \"reason\""]),
    ("shout", &["place"]),
    ("say", &["\"words\""]),
    ("mark", &["place, \"label\""]),
    ("place", &["x, y"]),
    ("is_open", &["map, place"]),
    ("is_shadow", &["map, place"]),
    ("is_taken", &["map, place"]),
    ("is_open_door", &["map, x, y", "map, place"]),
    ("neighbours", &["map, place"]),
    ("can_see", &["map, place, place"]),
    ("points", &["map"]),
    ("links", &["map, place"]),
    ("cost", &["map, place, place"]),
    ("table", &[""]),
    ("len", &["list"]),
    ("is_empty", &["list"]),
    ("push", &["list, value"]),
    ("pop", &["list"]),
    ("shift", &["list"]),
    ("reverse", &["list"]),
    ("clear", &["list"]),
    ("remove", &["list, index"]),
    ("insert", &["list, index, value"]),
    ("index_of", &["list, value"]),
    ("contains", &["list, value"]),
];

const FIELDS: [&str; 7] = ["x", "y", "z", "name", "pos", "facing", "len"];
/// The inputs whose fields have whatever names the script likes.
const NOTEBOOKS: [&str; 2] = ["notes", "team"];

/// The inputs that are places or directions, which no case of a `switch` ever matches.
const UNMATCHED: [&str; 8] = ["here", "facing", "post", "you", "heading", "last_known", "heard", "trail"];

/// The most mistakes to collect. It is more than a report shows, so that the report can say that there are more.
const ENOUGH: usize = 21;

/// `own` has the names of the functions that the level defines for this script.
pub fn unknown_in(tokens: &Tokens, own: &BTreeSet<&str>) -> Vec<(Position, String)> {
    let (in_functions, mut declared) = (tokens.in_functions(), [BTreeSet::new(), BTreeSet::new()]);
    // The names in `fn f(a, b) {` and `for (a, b) in` are declared, and not used.
    let mut is_declaring = false;
    let has_an_alias = (0..tokens.0.len()).any(|index| {
        tokens.name(index).is_some_and(|name| NOTEBOOKS.contains(&name))
            && *tokens.get(index + 1) != Token::Period
    });
    let slip = |index: usize| {
        let (before, in_function) = (tokens.get(index.wrapping_sub(1)), in_functions[index]);
        let declared = &mut declared[usize::from(in_function)];
        match tokens.get(index) {
            Token::Fn => (is_declaring, *declared) = (true, BTreeSet::new()),
            Token::For => is_declaring = true,
            Token::LeftBrace | Token::In => is_declaring = false,
            _ => {}
        }
        let (name, follows_a_dot) = (tokens.name(index)?, matches!(before, Token::Period | Token::Elvis));
        let is_switched_on = *before == Token::Switch && *tokens.get(index + 1) == Token::LeftBrace;
        let words = if name == "this" {
            Some("a function has no `this`; pass the value in, and return the new one".into())
        } else if is_declaring || matches!(before, Token::Let | Token::Const) {
            declared.insert(name);
            None
        } else if let Some(values) = tokens.argument_count(index) {
            slip_in_call(own, name, values + usize::from(follows_a_dot))
        } else if follows_a_dot {
            let owner = tokens.name(index.wrapping_sub(2));
            // One of the script's own variables may be an alias of `notes` or `team`.
            let may_be_notes = |owner: &str| {
                NOTEBOOKS.contains(&owner) || declared.contains(owner) && (in_function || has_an_alias)
            };
            if owner.is_some_and(may_be_notes) { None } else { slip_in_field(name) }
        } else if declared.contains(name) {
            None
        } else if in_function {
            inputs::names(ScriptVersion::default())
                .any(|input| input == name)
                .then(|| unseen_in_function(name))
        } else {
            (is_switched_on && UNMATCHED.contains(&name)).then(|| {
                format!(
                    "no case matches a place or a direction; switch on its text, as in switch `${{{name}}}`"
                )
            })
        };
        Some((tokens.0[index].1, words?))
    };
    (0..tokens.0.len()).filter_map(slip).take(ENOUGH).collect()
}

pub fn unseen_in_function(name: &str) -> String {
    format!("a function cannot see {}; pass it in", quoted(name))
}

fn slip_in_field(name: &str) -> Option<String> {
    let fields: Vec<&str> = FIELDS.into_iter().chain(inputs::TRIGGERS.map(|trigger| trigger.0)).collect();
    let mend = || how_to_call(name, ScriptVersion::default()).unwrap_or_else(|| nearest_word(name, &fields));
    (!fields.contains(&name)).then(|| format!("unknown field {}; {}", quoted(name), mend()))
}

fn functions(version: ScriptVersion) -> impl Iterator<Item = (&'static str, &'static [&'static str])> {
    FIRST_FUNCTIONS
        .into_iter()
        .chain(LATER_FUNCTIONS.into_iter().filter(move |_| version != ScriptVersion::First))
}

fn ways_to_call(name: &str, version: ScriptVersion) -> impl Iterator<Item = &'static str> {
    functions(version).filter(move |function| function.0 == name).flat_map(|function| function.1).copied()
}

fn slip_in_call(own: &BTreeSet<&str>, name: &str, values: usize) -> Option<String> {
    let version = ScriptVersion::default();
    if own.contains(name)
        || ways_to_call(name, version).any(|way| way.split_terminator(',').count() == values)
    {
        return None;
    }
    how_to_call(name, version).or_else(|| {
        let known: BTreeSet<&str> =
            functions(version).map(|function| function.0).chain(own.iter().copied()).collect();
        Some(format!("unknown function {}; {}", quoted(name), nearest_word(name, &Vec::from_iter(known))))
    })
}

pub fn how_to_call(name: &str, version: ScriptVersion) -> Option<String> {
    let ways: Vec<String> = ways_to_call(name, version).map(|way| format!("{name}({way})")).collect();
    (!ways.is_empty()).then(|| format!("write {}", ways.join(" or ")))
}
