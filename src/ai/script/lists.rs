//! Lists, which are Rhai's arrays with a few functions, and tables, which look a value up by a place or a number.
//!
//! Rhai counts one step for using a list of any length. Here each use is charged for by the list's size, so the limit
//! on steps still bounds the time.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rhai::{Array, Dynamic, Engine};
use rustc_hash::FxHashMap;

use super::notes::Note;
use super::operators::are_equal;
use super::run;
use super::stop::{ScriptResult, UNKNOWN_VALUE_MESSAGE, no_such_index, script_error};
use super::version::{MAX_LIST_DEPTH, MAX_LIST_LENGTH, MAX_TABLE_ENTRIES};
use crate::grid::{Dir, Pos};

const VALUES_PER_STEP_CHARGED: usize = 4;
/// A longer list is printed as its length.
const MAX_PRINTED: usize = 4;

pub fn register(engine: &mut Engine) {
    engine.set_max_array_size(MAX_LIST_LENGTH).register_iterator::<Array>();
    #[expect(
        deprecated,
        reason = "Rhai deprecates `on_var` only to mark it unstable, and its version is pinned"
    )]
    engine.on_var(|name, _, context| {
        if let Some(list) = context.scope().get(name).filter(|value| value.is_array()) {
            charge_for(list)?;
        }
        // `None` has Rhai look the variable up as usual.
        Ok(None)
    });
    engine
        .register_fn("len", |list: &mut Array| list.len() as i64)
        .register_get("len", |list: &mut Array| list.len() as i64)
        .register_fn("is_empty", |list: &mut Array| list.is_empty())
        .register_fn("push", |list: &mut Array, value: Dynamic| list.push(value))
        .register_fn("pop", |list: &mut Array| list.pop().unwrap_or_default())
        .register_fn("shift", |list: &mut Array| if list.is_empty() { Dynamic::UNIT } else { list.remove(0) })
        .register_fn("reverse", |list: &mut Array| list.reverse())
        .register_fn("clear", |list: &mut Array| list.clear())
        .register_fn("remove", |list: &mut Array, index: i64| {
            Ok(list.remove(within(index, list.len())?)) as ScriptResult<_>
        })
        .register_fn("insert", |list: &mut Array, index: i64, value: Dynamic| {
            let is_at_the_end = index == list.len() as i64;
            list.insert(if is_at_the_end { list.len() } else { within(index, list.len())? }, value);
            Ok(()) as ScriptResult<_>
        })
        .register_fn("contains", |list: &mut Array, value: Dynamic| {
            index_of(list, &value).map(|index| index >= 0)
        })
        .register_fn("index_of", |list: &mut Array, value: Dynamic| index_of(list, &value))
        .register_fn("+", |mut list: Array, more: Array| {
            list.extend(more);
            list
        })
        .register_fn("to_string", |list: &mut Array| {
            // A short, flat list prints its values, and any other prints its length. An inner list is replaced by `()`,
            // which makes `Note::of` fail.
            let first: Array = list
                .iter()
                .take(MAX_PRINTED)
                .map(|it| if it.is_array() { Dynamic::UNIT } else { it.clone() })
                .collect();
            let values = Note::of(&first.into()).filter(|_| list.len() <= MAX_PRINTED);
            values.map_or(format!("a list of {}", list.len()), |values| values.to_string())
        });
    register_tables(engine);
}

/// Charges the running script for one use of a value.
fn charge_for(value: &Dynamic) -> ScriptResult<()> {
    size(value, MAX_LIST_DEPTH).map(|size| run::charge(size / VALUES_PER_STEP_CHARGED))
}

fn size(value: &Dynamic, depth_left: u32) -> ScriptResult<usize> {
    let Ok(list) = value.as_array_ref() else { return Ok(0) };
    if depth_left == 0 {
        return Err(script_error(format!("its lists are nested more than {MAX_LIST_DEPTH} deep")));
    }
    let inner = list.iter().filter(|value| value.is_array()).map(|value| size(value, depth_left - 1));
    Ok(list.len() + inner.sum::<ScriptResult<usize>>()?)
}

fn within(index: i64, length: usize) -> ScriptResult<usize> {
    usize::try_from(index)
        .ok()
        .filter(|&index| index < length)
        .ok_or_else(|| script_error(no_such_index(index, length)))
}

fn index_of(list: &Array, wanted: &Dynamic) -> ScriptResult<i64> {
    for (value, index) in list.iter().zip(0..) {
        if are_equal(value, wanted)? {
            return Ok(index);
        }
    }
    Ok(-1)
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    Place(Pos),
    Number(i64),
}

impl Key {
    fn of(value: &Dynamic) -> ScriptResult<Self> {
        let place = || value.read_lock::<Pos>().map(|at| Self::Place(*at));
        let why =
            if value.is_unit() { UNKNOWN_VALUE_MESSAGE } else { "the key of a table is a place or a number" };
        value.as_int().ok().map(Self::Number).or_else(place).ok_or_else(|| script_error(why.into()))
    }
}

/// Tables are shared by reference, so passing one is not charged for.
#[derive(Clone, Default)]
struct Table(Arc<Mutex<FxHashMap<Key, Dynamic>>>);

impl Table {
    fn entries(&self) -> MutexGuard<'_, FxHashMap<Key, Dynamic>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn set(&mut self, key: Dynamic, value: Dynamic) -> ScriptResult<()> {
        // Assigning `()` deletes the entry.
        if value.is_unit() {
            self.entries().remove(&Key::of(&key)?);
            return Ok(());
        }
        let is_simple = value.is_int() || value.is_bool() || value.is_string();
        if !(is_simple || value.is::<Pos>() || value.is::<Dir>()) {
            return Err(script_error(
                "a table holds numbers, places, directions, texts, true and false".into(),
            ));
        }
        let is_new = self.entries().insert(Key::of(&key)?, value).is_none();
        let entries = run::with(|run| {
            run.table_insertions += usize::from(is_new);
            run.table_insertions
        });
        if entries > MAX_TABLE_ENTRIES {
            return Err(script_error(format!("it puts more than {MAX_TABLE_ENTRIES} entries into tables")));
        }
        Ok(())
    }
}

fn register_tables(engine: &mut Engine) {
    engine
        .register_type_with_name::<Table>("table")
        .register_fn("table", Table::default)
        .register_indexer_get(|table: &mut Table, key: Dynamic| {
            Key::of(&key).map(|key| table.entries().get(&key).cloned().unwrap_or_default())
        })
        .register_indexer_set(Table::set)
        .register_fn("contains", |table: &mut Table, key: Dynamic| {
            Key::of(&key).map(|key| table.entries().contains_key(&key))
        })
        .register_fn("len", |table: &mut Table| table.entries().len() as i64);
}
