//! Comparisons that refuse values of unlike types, and `+` between a text and another value.
//!
//! By itself, Rhai finds values of unlike types unequal, so a slip such as `hp == "3"` would be false for ever.

use std::cmp::Ordering;

use rhai::{Dynamic, Engine, EvalAltResult, ImmutableString};

use super::notes::is_unknown;
use super::run;
use super::stop::{ScriptResult, UNKNOWN_VALUE_MESSAGE, script_error};
use crate::grid::{Dir, Pos};
use crate::text::quoted;

pub fn register(engine: &mut Engine) {
    // Otherwise Rhai's own operators would be tried before these.
    engine.set_fast_operators(false);
    engine.register_fn("==", |a: Dynamic, b: Dynamic| are_equal(&a, &b));
    engine.register_fn("!=", |a: Dynamic, b: Dynamic| are_equal(&a, &b).map(|are_equal| !are_equal));
    let is_less: fn(Ordering) -> bool = Ordering::is_lt;
    for (name, holds) in
        [("<", is_less), ("<=", Ordering::is_le), (">", Ordering::is_gt), (">=", Ordering::is_ge)]
    {
        engine.register_fn(name, move |a: Dynamic, b: Dynamic| order(&a, &b).map(holds));
    }
    register_joins(engine, |number: i64| number.to_string());
    register_joins(engine, |truth: bool| truth.to_string());
    register_joins(engine, |at: Pos| at.without_storey().to_string());
    register_joins(engine, |dir: Dir| dir.name().to_owned());
}

fn register_joins<T: Clone + Send + Sync + 'static>(engine: &mut Engine, spell: fn(T) -> String) {
    engine.register_fn("+", move |text: ImmutableString, value: T| format!("{text}{}", spell(value)));
    engine.register_fn("+", move |value: T, text: ImmutableString| format!("{}{text}", spell(value)));
}

pub fn are_equal(a: &Dynamic, b: &Dynamic) -> ScriptResult<bool> {
    // An unknown value equals only another unknown value, except that an unwritten note compares as 0 with a number.
    if (is_unknown(a) || is_unknown(b)) && !(a.is_int() && b.is_int()) {
        return Ok(is_unknown(a) && is_unknown(b));
    }
    if let (Ok(a), Ok(b)) = (a.as_array_ref(), b.as_array_ref()) {
        let mut pairs = a.iter().zip(b.iter()).take_while(|_| a.len() == b.len());
        return pairs.try_fold(a.len() == b.len(), |so_far, (a, b)| Ok(so_far && are_equal(a, b)?));
    }
    if let Some((a, b)) = a.read_lock::<Pos>().zip(b.read_lock::<Pos>()) {
        return Ok(*a == *b);
    }
    if a.is::<Dir>() || b.is::<Dir>() {
        run::charge(usize::from(a.is_string() || b.is_string()));
        let pair = direction(a)?.zip(direction(b)?);
        return pair.map(|(a, b)| a == b).ok_or_else(|| unlike(a, b));
    }
    order(a, b).map(Ordering::is_eq)
}

fn order(a: &Dynamic, b: &Dynamic) -> ScriptResult<Ordering> {
    let numbers = || Some(a.as_int().ok()?.cmp(&b.as_int().ok()?));
    let truths = || Some(a.as_bool().ok()?.cmp(&b.as_bool().ok()?));
    let texts = || Some(text(a)?.cmp(&text(b)?));
    numbers().or_else(truths).or_else(texts).ok_or_else(|| unlike(a, b))
}

fn text(value: &Dynamic) -> Option<ImmutableString> {
    let letter = || Some(value.as_char().ok()?.to_string().into());
    value.as_immutable_string_ref().ok().map(|text| text.clone()).or_else(letter)
}

/// A text stands for the direction that it names, in full or as a level writes it.
fn direction(value: &Dynamic) -> ScriptResult<Option<Dir>> {
    let Some(name) = text(value) else { return Ok(value.read_lock::<Dir>().map(|dir| *dir)) };
    let named = Dir::ALL.into_iter().find(|dir| dir.name() == name.as_str()).or_else(|| name.parse().ok());
    let no_such =
        || format!("{} names no direction; write one such as \"west\" or \"north-east\"", quoted(&name));
    named.map(Some).ok_or_else(|| script_error(no_such()))
}

fn unlike(a: &Dynamic, b: &Dynamic) -> Box<EvalAltResult> {
    script_error(match (sort_of(a), sort_of(b)) {
        _ if a.is_unit() || b.is_unit() => UNKNOWN_VALUE_MESSAGE.into(),
        (a, b) if a == b => {
            format!("{a} is neither less nor more than another; compare numbers, such as its `.x`")
        }
        (a, b) => format!("it compares {a} with {b}; both sides must be of one sort"),
    })
}

fn sort_of(value: &Dynamic) -> &'static str {
    let sorts = [
        (value.is_int(), "a number"),
        (value.is_bool(), "true or false"),
        (value.is_string() || value.is_char(), "a text"),
        (value.is_array(), "a list"),
        (value.is::<Pos>(), "a place"),
        (value.is::<Dir>(), "a direction"),
    ];
    sorts.into_iter().find(|sort| sort.0).map_or("a value such as `map` or `notes`", |sort| sort.1)
}
