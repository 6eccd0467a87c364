//! What a script is given. All of it comes from the monster's `Context` and `Mind`, as a built-in routine's does.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rhai::{Array, Dynamic, Engine, Scope};

use super::map::Map;
use super::notes::{COUNTERS, Notes, is_unknown};
use super::run;
use super::stop::{ScriptResult, UNKNOWN_VALUE_MESSAGE, script_error};
use super::version::ScriptVersion;
use crate::ai::{Ally, Context, Mind, Trigger};
use crate::dice::{Dice, Purpose};
use crate::grid::{Dir, Pos, Way};

#[derive(Clone)]
struct Round(Arc<[Pos]>);

#[derive(Clone)]
struct Noticed(Arc<BTreeMap<Trigger, Pos>>);

/// A script's handle on the dice or the notes. Rhai clones what it passes to a function, so clones share one value. In
/// the first script version, a clone is a separate copy.
struct Handle<T> {
    value: Arc<Mutex<T>>,
    version: ScriptVersion,
}

impl<T: Clone + Send + 'static> Handle<T> {
    fn new(value: T, version: ScriptVersion) -> Self {
        Self { value: Arc::new(Mutex::new(value)), version }
    }

    fn get(&self) -> MutexGuard<'_, T> {
        self.value.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<T: Clone + Send + 'static> Clone for Handle<T> {
    fn clone(&self) -> Self {
        match self.version {
            ScriptVersion::First => Self::new(self.get().clone(), self.version),
            ScriptVersion::Second => Self { value: self.value.clone(), version: self.version },
        }
    }
}

type Reading = fn(&Context, &Mind, ScriptVersion) -> Dynamic;

/// The inputs that change from turn to turn by themselves.
pub const CLOCKS: [&str; 2] = ["turn", "dice"];

/// The fields of `noticed`.
pub const TRIGGERS: [(&str, Trigger); 7] = [
    ("coin", Trigger::Coin),
    ("dead_lamp", Trigger::DeadLamp),
    ("open_door", Trigger::OpenDoor),
    ("sleeper", Trigger::Fallen),
    ("colleague", Trigger::Leader),
    ("empty_post", Trigger::EmptyPost),
    ("darkness", Trigger::Dark),
];

/// The first script version has only this many inputs, from the start of `INPUTS`.
const INPUTS_AT_FIRST: usize = 18;
const INPUTS: [(&str, Reading); 22] = [
    ("here", |cx, _, _| Dynamic::from(cx.pos())),
    ("facing", |cx, _, _| arrow(Some(cx.body.facing))),
    ("hp", |cx, _, _| number(cx.body.hp)),
    ("id", |cx, _, _| number(cx.id.0)),
    ("post", |cx, mind, _| Dynamic::from(mind.overrides.post(cx.spawn))),
    ("round", |cx, mind, _| Dynamic::from(Round(round(cx, mind)))),
    ("you", |cx, _, _| place(cx.percept.player())),
    ("sees_you", |cx, _, _| cx.percept.sees.is_some().into()),
    ("heading", |cx, _, _| arrow(cx.percept.heading)),
    ("ally_nearer", |cx, _, _| cx.percept.player().is_some_and(cx.percept.is_ally_nearer).into()),
    ("last_known", |_, mind, _| place(mind.last_known)),
    ("countdown", |_, mind, _| number(mind.countdown)),
    ("heard", |_, mind, _| place(mind.heard.map(|heard| heard.at))),
    ("trail", |cx, _, _| arrow(trail_underfoot(cx))),
    ("map", |cx, _, _| Dynamic::from(Map::of(cx))),
    ("turn", |cx, _, _| number(cx.turn)),
    ("dice", |cx, _, version| Dynamic::from(Handle::new(cx.dice(Purpose::Script), version))),
    ("notes", |_, mind, version| Dynamic::from(Handle::new(mind.notes.clone(), version))),
    ("team", |cx, _, version| {
        Dynamic::from(Handle::new(cx.team_notes.get(cx.kind.team()).cloned().unwrap_or_default(), version))
    }),
    ("allies", |cx, _, _| cx.percept.allies.iter().cloned().map(Dynamic::from).collect::<Array>().into()),
    ("noticed", |_, mind, _| Dynamic::from(Noticed(Arc::new(mind.noticed.clone())))),
    ("can_shoot", |cx, _, _| cx.target_in_range().is_some().into()),
];

pub fn names(version: ScriptVersion) -> impl Iterator<Item = &'static str> {
    let number = if version == ScriptVersion::First { INPUTS_AT_FIRST } else { INPUTS.len() };
    INPUTS.into_iter().take(number).map(|input| input.0)
}

/// Only the inputs that a script mentions are worked out. `is_mentioned` says which, in the order of [`names`].
pub fn of(cx: &Context, mind: &Mind, version: ScriptVersion, is_mentioned: &[bool]) -> Scope<'static> {
    let input = |(&(name, read), &is_mentioned): (&(&'static str, Reading), &bool)| {
        (name, if is_mentioned { read(cx, mind, version) } else { Dynamic::UNIT })
    };
    INPUTS.iter().zip(is_mentioned).map(input).collect()
}

/// The names alone, for the compiler.
pub fn blank(version: ScriptVersion) -> Scope<'static> {
    names(version).map(|name| (name, Dynamic::UNIT)).collect()
}

/// Takes the notes out of the input of this name. Returns `None` if the script has replaced that input.
pub fn notes_in(scope: &Scope, name: &str) -> Option<Notes> {
    scope.get_value(name).map(|notes: Handle<Notes>| std::mem::take(&mut *notes.get()))
}

fn number(count: u32) -> Dynamic {
    i64::from(count).into()
}

/// A value that the monster does not know is given to the script as `()`.
fn place(pos: Option<Pos>) -> Dynamic {
    pos.map_or(Dynamic::UNIT, Dynamic::from)
}

fn arrow(dir: Option<Dir>) -> Dynamic {
    dir.map_or(Dynamic::UNIT, Dynamic::from)
}

fn round(cx: &Context, mind: &Mind) -> Arc<[Pos]> {
    // A round may be long, so it is copied only once chalk has moved some of it.
    if mind.overrides.chalked.is_empty() && !cx.spawn.waypoints.is_empty() {
        cx.spawn.waypoints.clone()
    } else {
        mind.overrides.round(cx.spawn).collect()
    }
}

fn trail_underfoot(cx: &Context) -> Option<Dir> {
    match cx.trail.around(cx.pos()).find(|mark| mark.pos == cx.pos())?.way {
        Way::Flat(dir) => Some(dir),
        Way::Up | Way::Down => None,
    }
}

pub fn register(engine: &mut Engine, version: ScriptVersion) {
    engine.register_fn("known", |it: Dynamic| !is_unknown(&it));
    engine
        .register_type_with_name::<Round>("round")
        .register_fn("waypoint", |round: &mut Round, index: i64| {
            round.0[index.rem_euclid(round.0.len() as i64) as usize]
        });
    engine.register_type_with_name::<Handle<Dice>>("dice").register_fn(
        "roll",
        |dice: &mut Handle<Dice>, sides: i64| {
            1 + i64::from(dice.get().below(sides.clamp(1, u32::MAX.into()) as u32))
        },
    );
    engine.register_type_with_name::<Handle<Notes>>("notes");
    match version {
        ScriptVersion::First => register_counters(engine),
        ScriptVersion::Second => {
            register_notes(engine);
            register_allies_and_noticed(engine);
        }
    }
}

fn register_counters(engine: &mut Engine) {
    for name in COUNTERS {
        engine.register_get(name, move |notes: &mut Handle<Notes>| notes.get().read(name));
        engine.register_set(name, move |notes: &mut Handle<Notes>, number: i64| {
            notes.get().write(name, &number.into()).map_err(script_error)
        });
    }
}

/// Rhai looks `notes.name` up as `notes["name"]` when it finds no field of that name.
fn register_notes(engine: &mut Engine) {
    engine.register_indexer_get(|notes: &mut Handle<Notes>, name: &str| {
        let value = notes.get().read(name);
        run::charge(value.as_array_ref().map_or(0, |list| list.len() / 2));
        value
    });
    engine.register_indexer_set(|notes: &mut Handle<Notes>, name: &str, value: Dynamic| {
        run::charge(1 + value.as_array_ref().map_or(0, |list| list.len() / 2));
        notes.get().write(name, &value).map_err(script_error)
    });
    // A note that has not been written also acts as an empty list, or as an unknown place.
    let if_blank = |value: &Dynamic| -> ScriptResult<()> {
        if is_unknown(value) && !value.is_unit() {
            Ok(())
        } else {
            Err(script_error("only a list has this function".into()))
        }
    };
    engine.register_fn("len", move |list: Dynamic| if_blank(&list).map(|()| 0_i64));
    engine.register_fn("is_empty", move |list: Dynamic| if_blank(&list).map(|()| true));
    engine.register_fn("contains", move |list: Dynamic, _: Dynamic| if_blank(&list).map(|()| false));
    engine.register_fn("push", move |list: &mut Dynamic, value: Dynamic| {
        if_blank(list).map(|()| *list = vec![value].into())
    });
    engine.register_fn("!", |flag: Dynamic| match flag.as_bool() {
        Ok(truth) => Ok(!truth),
        Err(_) if is_unknown(&flag) && !flag.is_unit() => Ok(true),
        Err(_) => Err(script_error("`!` takes true or false; to ask of a place, write `!known(…)`".into())),
    });
    for field in ["x", "y"] {
        engine.register_get(field, |_: &mut i64| {
            Err(script_error(UNKNOWN_VALUE_MESSAGE.into())) as ScriptResult<i64>
        });
    }
}

fn register_allies_and_noticed(engine: &mut Engine) {
    engine
        .register_type_with_name::<Ally>("ally")
        .register_get("name", |ally: &mut Ally| ally.kind.name.clone())
        .register_get("pos", |ally: &mut Ally| ally.pos)
        .register_get("facing", |ally: &mut Ally| ally.facing)
        .register_fn("len", |round: &mut Round| round.0.len() as i64)
        .register_type_with_name::<Noticed>("noticed");
    for (name, trigger) in TRIGGERS {
        engine.register_get(name, move |noticed: &mut Noticed| place(noticed.0.get(&trigger).copied()));
    }
}
