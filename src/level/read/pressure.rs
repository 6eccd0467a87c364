//! Reads a level's `[pressure]` table, and finds the monsters that it names.

use strum::VariantArray;

use super::texts::read_name;
use crate::ai::{Gain, MonsterId, Routine, Spawn};
use crate::level::model::{MAX_NUMBER, Pressure, PressureKey, StepKey};
use crate::source::{Problem, Problems, Value};
use crate::text::quoted;

const MAX_STEPS: usize = 100;

/// A monster's name as a step gives it, with its offset in the file.
pub type Named = (String, usize);

pub fn read_habit(value: Value) -> Result<Routine, Problem> {
    value.word("habit", &Routine::habits().collect::<Vec<_>>())
}

pub fn read(table: Value, problems: &mut Problems) -> Result<Pressure<Named>, Problem> {
    let mut pressure = Pressure::default();
    for field in table.fields(PressureKey::VARIANTS, problems) {
        match field.key {
            PressureKey::Every => pressure.every = field.value.number(field.key, 1..=MAX_NUMBER)?,
            PressureKey::First => pressure.first = Some(field.value.number(field.key, 1..=MAX_NUMBER)?),
            PressureKey::Steps => {
                let steps = field.value.one_or_many();
                if let Some(extra) = steps.get(MAX_STEPS) {
                    return Err(
                        extra.error(format!("this step is past the limit of {MAX_STEPS} steps of pressure"))
                    );
                }
                for step in steps {
                    let step = read_step(step, problems);
                    pressure.steps.extend(problems.keep(step));
                }
            }
        }
    }
    Ok(pressure)
}

fn read_step(table: Value, problems: &mut Problems) -> Result<(Named, Gain), Problem> {
    let (mut who, mut gains) = (None, Vec::new());
    for field in table.fields(StepKey::VARIANTS, problems) {
        match field.key {
            StepKey::Who => who = Some((read_name(field.value)?, field.value.span().start)),
            StepKey::Habit => gains.push(Gain::Habit(read_habit(field.value)?)),
            StepKey::Cone => gains.push(Gain::Cone(field.value.number(field.key, 0..=360)?)),
        }
    }
    match (who, &gains[..]) {
        (Some(who), &[gain]) => Ok((who, gain)),
        _ => Err(table.error("a step of pressure needs `who`, and just one of `habit` and `cone`")),
    }
}

pub fn find_monsters(pressure: &Pressure<Named>, spawns: &[Spawn], problems: &mut Problems) -> Pressure {
    let find = |((name, offset), gain): &(Named, Gain)| {
        let mut bearers = spawns.iter().zip(1..).filter(|it| it.0.kind.name == *name);
        match (bearers.next(), bearers.next()) {
            (Some((_, id)), None) => Ok((MonsterId(id), *gain)),
            (None, _) => Err(Problem::error(*offset, format!("no monster is named {}", quoted(name)))),
            _ => Err(Problem::error(
                *offset,
                format!("several monsters are named {}; give this one a `name` of its own", quoted(name)),
            )),
        }
    };
    Pressure {
        every: pressure.every,
        first: pressure.first,
        steps: pressure.steps.iter().filter_map(|step| problems.keep(find(step))).collect(),
    }
}
