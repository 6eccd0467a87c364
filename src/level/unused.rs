//! Warnings of routines and fields that can have no effect.
//!
//! Only what the entry itself says is judged: a guard with `sight = 0` is meant to be blind.

use super::monster::{Field, Recruit};
use crate::ai::{Kind, Need, Preempts, Routine, Steering};
use crate::source::{Entry, Problem, Problems, Value};

pub fn remark(fields: &[Entry<Field>], recruit: &Recruit, remarks: &mut Problems) {
    for &Entry { key, offset, value } in fields {
        if key == Field::Routines {
            remark_on_routines(value, recruit, remarks);
        } else if let Some(need) = lacked_by_field(key, recruit) {
            let message = format!("`{key}` has no effect without {need}; add that, or remove `{key}`");
            remarks.add(Problem::warning(offset, message));
        } else if key == Field::FleeBelow && recruit.kind.flee_below < Some(2) {
            remarks.add(Problem::warning(
                offset,
                "nothing alive has less than 1 hp; make `flee_below` 2 or more",
            ));
        }
    }
}

fn lacked_by_field(key: Field, recruit: &Recruit) -> Option<String> {
    let kind = &recruit.kind;
    let routine = match key {
        // A script may read these.
        Field::Radar | Field::Patrol | Field::SecondRound
            if kind.routines.iter().any(|it| it.is_script()) =>
        {
            return None;
        }
        Field::Ammo if kind.range == 0 => return Some("a `range`".into()),
        Field::Calls if kind.calls > 0 && kind.sight == 0 => return Some("some `sight`".into()),
        Field::Ammo | Field::Range if kind.range > 0 => Routine::Chase,
        Field::FiresMoving if kind.fires_moving && kind.range == 0 => return Some("a `range`".into()),
        Field::OpensHiding if kind.opens_hiding => Routine::Search,
        Field::LooksRound if kind.looks_round => Routine::Patrol,
        Field::SecondRound => Routine::Patrol,
        Field::FleeBelow => Routine::Flee,
        Field::Follows if !kind.follows.is_empty() => Routine::Pursue,
        // Control points are priced by where it senses the player.
        Field::Radar if kind.radar > 0 && kind.steering != Steering::Graph => Routine::Hunt,
        Field::Patrol | Field::Pause if !keeps_a_post(recruit) => Routine::Patrol,
        _ => return None,
    };
    (!kind.has(routine)).then(|| format!("`{routine}` among its routines"))
}

fn remark_on_routines(list: Value, recruit: &Recruit, remarks: &mut Problems) {
    let kind = &recruit.kind;
    for value in list.one_or_many() {
        let Ok(routine) = value.word("routine", &kind.routines) else { continue };
        let mut warn = |why: String| {
            remarks.add(Problem::warning(value.span().start, format!("`{routine}` never runs{why}")));
        };
        let mut earlier = kind.routines.iter().take_while(|&&earlier| earlier != routine);
        if let Some(first) = earlier.find(|&&earlier| leaves_no_turn(earlier, routine, recruit)) {
            let mend = match first {
                Routine::Flee => "give a `flee_below` of at most its hp".into(),
                _ => format!("move it before `{first}`"),
            };
            warn(format!(
                ", since `{first}` comes first and applies whenever it would; {mend}, or remove it"
            ));
        }
        if let Some(field) = lacked_by_routine(routine, kind) {
            warn(format!(" with `{field}` at 0; raise that, or remove the routine"));
        }
    }
}

fn lacked_by_routine(routine: Routine, kind: &Kind) -> Option<Field> {
    match routine.spec().needs? {
        Need::Radar => (kind.radar == 0).then_some(Field::Radar),
        Need::Sight | Need::PlayerInSight => (kind.sight == 0).then_some(Field::Sight),
        Need::Memory => (kind.memory == 0).then_some(Field::Memory),
    }
}

/// Whether `earlier` applies whenever `later` would.
fn leaves_no_turn(earlier: Routine, later: Routine, recruit: &Recruit) -> bool {
    match (earlier.spec().preempts)(&recruit.kind, !keeps_a_post(recruit)) {
        Preempts::Nothing => false,
        Preempts::SightedRoutines => {
            later.spec().needs == Some(Need::PlayerInSight) && recruit.kind.sight > 0
        }
        // Every list comes to `idle` in the end, so naming it last does no harm.
        Preempts::Everything => later != Routine::Idle,
    }
}

fn keeps_a_post(recruit: &Recruit) -> bool {
    recruit.patrol.as_ref().is_some_and(Vec::is_empty)
}
