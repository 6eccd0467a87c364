//! Warnings of routines and fields that can have no effect.
//!
//! Only the fields written in the entry are checked, and not inherited ones: a guard with `sight = 0` is meant to be
//! blind.

use crate::ai::{Kind, Need, Preempts, Routine, Steering};
use crate::level::model::LegendKey;
use crate::level::read::monster::MonsterSpec;
use crate::source::{Entry, Problem, Problems, Value};

pub fn warn_of_unused(fields: &[Entry<LegendKey>], monster: &MonsterSpec, warnings: &mut Problems) {
    for &Entry { key, offset, value } in fields {
        if key == LegendKey::Routines {
            warn_of_unused_routines(value, monster, warnings);
        } else if let Some(need) = lacked_by_field(key, monster) {
            let message = format!("`{key}` has no effect without {need}; add that, or remove `{key}`");
            warnings.add(Problem::warning(offset, message));
        } else if key == LegendKey::FleeBelow && monster.kind.flee_below < Some(2) {
            warnings.add(Problem::warning(
                offset,
                "nothing alive has less than 1 hp; make `flee_below` 2 or more",
            ));
        }
    }
}

fn lacked_by_field(key: LegendKey, monster: &MonsterSpec) -> Option<String> {
    let kind = &monster.kind;
    let routine = match key {
        // A script may read these fields, so they are never unused on a scripted monster.
        LegendKey::Radar | LegendKey::Patrol | LegendKey::SecondRound if kind.has_scripts() => {
            return None;
        }
        LegendKey::Ammo if kind.range == 0 => return Some("a `range`".into()),
        LegendKey::Calls if kind.calls > 0 && kind.sight == 0 => return Some("some `sight`".into()),
        LegendKey::Ammo | LegendKey::Range if kind.range > 0 && kind.sight == 0 => Routine::Hunt,
        LegendKey::Ammo | LegendKey::Range if kind.range > 0 => Routine::Chase,
        LegendKey::FiresMoving if kind.fires_moving && kind.range == 0 => return Some("a `range`".into()),
        LegendKey::OpensHiding if kind.opens_hiding => Routine::Search,
        LegendKey::Patience => Routine::Search,
        LegendKey::LooksRound if kind.looks_round => Routine::Patrol,
        LegendKey::SecondRound => Routine::Patrol,
        LegendKey::FleeBelow => Routine::Flee,
        LegendKey::Follows if !kind.follows.is_empty() => Routine::Pursue,
        // `graph` steering also uses radar, to price its control points.
        LegendKey::Radar if kind.radar > 0 && kind.steering != Steering::Graph => Routine::Hunt,
        LegendKey::Patrol | LegendKey::Pause if !keeps_a_post(monster) => Routine::Patrol,
        _ => return None,
    };
    (!kind.has(routine)).then(|| format!("`{routine}` among its routines"))
}

fn warn_of_unused_routines(list: Value, monster: &MonsterSpec, warnings: &mut Problems) {
    let kind = &monster.kind;
    for value in list.one_or_many() {
        let Ok(routine) = value.word("routine", &kind.routines) else { continue };
        let mut warn = |why: String| {
            warnings.add(Problem::warning(value.span().start, format!("`{routine}` never runs{why}")));
        };
        let mut earlier = kind.routines.iter().take_while(|&&earlier| earlier != routine);
        if let Some(first) = earlier.find(|&&earlier| leaves_no_turn(earlier, routine, monster)) {
            let fix = match first {
                Routine::Flee => "give a `flee_below` of at most its hp".into(),
                _ => format!("move it before `{first}`"),
            };
            warn(format!(", since `{first}` comes first and applies whenever it would; {fix}, or remove it"));
        }
        if let Some(field) = lacked_by_routine(routine, kind) {
            warn(format!(" with `{field}` at 0; raise that, or remove the routine"));
        }
    }
}

fn lacked_by_routine(routine: Routine, kind: &Kind) -> Option<LegendKey> {
    match routine.spec().needs? {
        Need::Radar => (kind.radar == 0).then_some(LegendKey::Radar),
        Need::Sight | Need::PlayerInSight => (kind.sight == 0).then_some(LegendKey::Sight),
        Need::Memory => (kind.memory == 0).then_some(LegendKey::Memory),
    }
}

/// Whether `earlier` applies whenever `later` would.
fn leaves_no_turn(earlier: Routine, later: Routine, monster: &MonsterSpec) -> bool {
    match (earlier.spec().preempts)(&monster.kind, !keeps_a_post(monster)) {
        Preempts::Nothing => false,
        Preempts::SightedRoutines => {
            later.spec().needs == Some(Need::PlayerInSight) && monster.kind.sight > 0
        }
        // A monster idles when no routine applies, so listing `idle` last does no harm.
        Preempts::Everything => later != Routine::Idle,
    }
}

fn keeps_a_post(monster: &MonsterSpec) -> bool {
    monster.patrol.as_ref().is_some_and(Vec::is_empty)
}
