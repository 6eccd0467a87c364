//! Finds misspelt functions and fields as a level is read. Rhai would find them only when they are reached.

use std::collections::BTreeSet;

use rhai::{AST, Position, Token};

use super::inputs;
use super::tokens::Tokens;
use crate::text::{nearest_word, quoted};

/// Each function, with the ways to call it.
const FUNCTIONS: [(&str, &[&str]); 17] = [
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

const FIELDS: [&str; 7] = ["x", "y", "z", "a", "b", "c", "d"];

/// The inputs that are places or directions, which no case of a `switch` ever matches.
const UNMATCHED: [&str; 8] = ["here", "facing", "post", "you", "heading", "last_known", "heard", "trail"];

/// More slips than a report shows, so that it can say that there are more.
const ENOUGH: usize = 21;

pub fn unknown_in(tokens: &Tokens, tree: &AST) -> Vec<(Position, String)> {
    let own: BTreeSet<&str> = tree.iter_functions().map(|own| own.name).collect();
    let (in_functions, mut declared) = (tokens.in_functions(), [BTreeSet::new(), BTreeSet::new()]);
    // The names in `fn f(a, b) {` and `for (a, b) in` are declared, and not used.
    let mut is_declaring = false;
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
        let words = if is_declaring || matches!(before, Token::Let | Token::Const) {
            declared.insert(name);
            None
        } else if let Some(values) = tokens.values_passed(index) {
            slip_in_call(&own, name, values + usize::from(follows_a_dot))
        } else if follows_a_dot {
            (!FIELDS.contains(&name))
                .then(|| format!("unknown field {}; {}", quoted(name), nearest_word(name, &FIELDS)))
        } else if declared.contains(name) {
            None
        } else if in_function {
            inputs::names().any(|input| input == name).then(|| unseen_in_function(name))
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

fn slip_in_call(own: &BTreeSet<&str>, name: &str, values: usize) -> Option<String> {
    // `contains` is Rhai's name for `a in b`.
    if name == "contains" || own.contains(name) {
        return None;
    }
    match FUNCTIONS.iter().find(|function| function.0 == name) {
        Some((_, ways)) if ways.iter().any(|way| way.split(',').count() == values) => None,
        Some(_) => how_to_call(name),
        None => {
            let known: Vec<&str> =
                FUNCTIONS.iter().map(|function| function.0).chain(own.iter().copied()).collect();
            Some(format!("unknown function {}; {}", quoted(name), nearest_word(name, &known)))
        }
    }
}

pub fn how_to_call(name: &str) -> Option<String> {
    let (_, ways) = FUNCTIONS.iter().find(|function| function.0 == name)?;
    let ways: Vec<String> = ways.iter().map(|way| format!("{name}({way})")).collect();
    Some(format!("write {}", ways.join(" or ")))
}
