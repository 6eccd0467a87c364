//! What a script is given. All of it comes from the monster's `Context` and `Mind`, as a built-in routine's does.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use arrayvec::ArrayVec;
use rhai::{Dynamic, Engine, Scope};

use super::notes::Notes;
use super::version::ScriptVersion;
use crate::ai::{Context, Mind};
use crate::dice::{Dice, Purpose};
use crate::grid::{Dir, Pos, Way, Ways};
use crate::world::{Gait, Ground, Overlay, Terrain, Tile};

/// The ground and the monster's round. A script's values cannot borrow, so this one shares.
#[derive(Clone)]
struct Map {
    terrain: Arc<Terrain>,
    overlay: Overlay,
    gait: Gait,
    storey: i32,
    fellows_beside: ArrayVec<Pos, 8>,
}

#[derive(Clone)]
struct Round(Arc<[Pos]>);

/// The dice or the notes. Rhai clones what it passes to a function, so a clone must stand for the same thing.
struct Handle<T> {
    value: Arc<Mutex<T>>,
    version: ScriptVersion,
}

impl<T> Handle<T> {
    fn new(value: T, version: ScriptVersion) -> Self {
        Self { value: Arc::new(Mutex::new(value)), version }
    }

    fn get(&self) -> MutexGuard<'_, T> {
        self.value.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<T: Clone> Clone for Handle<T> {
    fn clone(&self) -> Self {
        match self.version {
            ScriptVersion::First => Self::new(self.get().clone(), self.version),
            ScriptVersion::Second => Self { value: self.value.clone(), version: self.version },
        }
    }
}

type Reading = fn(&Context, &Mind) -> Dynamic;

/// The inputs that change from turn to turn by themselves.
pub const CLOCKS: [&str; 2] = ["turn", "dice"];

const INPUTS: [(&str, Reading); 16] = [
    ("here", |cx, _| Dynamic::from(cx.pos())),
    ("facing", |cx, _| arrow(Some(cx.body.facing))),
    ("hp", |cx, _| number(cx.body.hp)),
    ("id", |cx, _| number(cx.id.0)),
    ("post", |cx, mind| Dynamic::from(mind.overrides.post(cx.spawn))),
    ("round", |cx, mind| Dynamic::from(Round(round(cx, mind)))),
    ("you", |cx, _| place(cx.percept.player())),
    ("sees_you", |cx, _| cx.percept.sees.is_some().into()),
    ("heading", |cx, _| arrow(cx.percept.heading)),
    ("ally_nearer", |cx, _| cx.percept.player().is_some_and(cx.percept.is_ally_nearer).into()),
    ("last_known", |_, mind| place(mind.last_known)),
    ("countdown", |_, mind| number(mind.countdown)),
    ("heard", |_, mind| place(mind.heard.map(|heard| heard.at))),
    ("trail", |cx, _| arrow(trail_underfoot(cx))),
    ("map", |cx, _| Dynamic::from(Map::of(cx))),
    ("turn", |cx, _| number(cx.turn)),
];

pub fn names() -> impl Iterator<Item = &'static str> {
    INPUTS.into_iter().map(|input| input.0).chain(["dice", "notes"])
}

pub fn of(cx: &Context, mind: &Mind, version: ScriptVersion) -> Scope<'static> {
    let mut scope: Scope = INPUTS.into_iter().map(|(name, read)| (name, read(cx, mind))).collect();
    scope.push("dice", Handle::new(cx.dice(Purpose::Script), version));
    scope.push("notes", Handle::new(mind.notes, version));
    scope
}

/// The names alone, for the compiler.
pub fn blank() -> Scope<'static> {
    names().map(|name| (name, Dynamic::UNIT)).collect()
}

pub fn notes_in(scope: &Scope) -> Option<Notes> {
    scope.get_value("notes").map(|notes: Handle<Notes>| *notes.get())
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

impl Map {
    fn of(cx: &Context) -> Self {
        let beside = Dir::ALL.map(|dir| cx.pos().step(dir));
        Self {
            terrain: cx.terrain.clone(),
            overlay: cx.ground.overlay.clone(),
            gait: cx.kind.gait(),
            storey: cx.pos().z,
            fellows_beside: beside.into_iter().filter(|&pos| (cx.percept.is_taken)(pos)).collect(),
        }
    }

    fn ground(&self) -> Ground<'_> {
        Ground::new(&self.terrain, &self.overlay)
    }

    /// A number too large to be on any map is off this one.
    fn pos(&self, x: i64, y: i64) -> Pos {
        Pos::new(x.try_into().unwrap_or(-1), y.try_into().unwrap_or(-1), self.storey)
    }
}

pub fn register(engine: &mut Engine) {
    engine
        .register_type_with_name::<Pos>("place")
        .register_get("x", |at: &mut Pos| i64::from(at.x))
        .register_get("y", |at: &mut Pos| i64::from(at.y))
        .register_get("z", |at: &mut Pos| i64::from(at.z))
        .register_fn("==", |a: Pos, b: Pos| a == b)
        .register_fn("!=", |a: Pos, b: Pos| a != b)
        .register_fn("to_string", |at: Pos| at.on_its_storey().to_string())
        .register_fn("distance", |a: Pos, b: Pos| i64::from(a.span(b)))
        .register_fn("known", |it: Dynamic| !it.is_unit());
    engine
        .register_type_with_name::<Dir>("direction")
        .register_get("x", |dir: &mut Dir| i64::from(dir.delta().0))
        .register_get("y", |dir: &mut Dir| i64::from(dir.delta().1))
        .register_fn("==", |a: Dir, b: Dir| a == b)
        .register_fn("!=", |a: Dir, b: Dir| a != b)
        .register_fn("to_string", |dir: Dir| dir.name().to_owned());
    engine
        .register_type_with_name::<Map>("map")
        .register_fn("is_open", |map: &mut Map, x: i64, y: i64| {
            map.ground().walker(map.gait).is_open_at(map.pos(x, y))
        })
        .register_fn("is_shadow", |map: &mut Map, x: i64, y: i64| {
            map.ground().tile(map.pos(x, y)) == Tile::Shadow
        })
        .register_fn("is_taken", |map: &mut Map, x: i64, y: i64| map.fellows_beside.contains(&map.pos(x, y)));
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
    for (index, name) in Notes::NAMES.into_iter().enumerate() {
        engine.register_get_set(
            name,
            move |notes: &mut Handle<Notes>| notes.get().0[index],
            move |notes: &mut Handle<Notes>, number: i64| notes.get().0[index] = number,
        );
    }
}
