//! Compares two futures, to find the monsters that a tool would make act differently.

use crate::ai::{MonsterId, Routine, Steer};
use crate::game::{Game, Inspection, Knowledge};
use crate::grid::Pos;
use crate::text::count;

/// The most steps of a monster's changed route that are drawn.
const STEPS_DRAWN: usize = 20;

/// A monster that would act differently if the tool were used.
pub struct Diversion {
    pub id: MonsterId,
    /// The tiles that the monster would walk, from the first turn that differs.
    pub walk: Vec<Pos>,
    /// What it would do, worded to follow "would".
    pub(super) deed: String,
}

impl Diversion {
    /// `with` and `without` hold the coming turns with the tool and without it.
    pub(super) fn all(knows: &Knowledge, with: &[Game], without: &[Game]) -> Vec<Self> {
        let diversion = |it: Inspection| {
            // For a monster whose mind the player has not read, only the next step is shown.
            let turns = if knows.has_read(it.id()) { with.len() } else { with.len().min(1) };
            Self::of(it, &with[..turns], without)
        };
        knows.imagined().inspect().filter_map(diversion).collect()
    }

    fn of(it: Inspection, with: &[Game], without: &[Game]) -> Option<Self> {
        let id = it.id();
        let course = |game: &Game| {
            game.inspect_one(id).map(|it| (it.pos(), it.routine(), it.target(), it.monster.body.hp))
        };
        let first = with.iter().zip(without).position(|(with, without)| course(with) != course(without))?;
        let deed = match with[first].inspect_one(id) {
            None => "fall".into(),
            Some(then) if then.monster.body.hp < it.monster.body.hp => "be hurt".into(),
            Some(then) if then.monster.mind.is_fooled => "take the decoy for you".into(),
            Some(then) if then.is_lured() => "hunt the lodestone".into(),
            Some(then) if then.monster.decision.steer == Some(Steer::NoRoute) => "find no way through".into(),
            Some(then) if Some(then.routine()) == course(&without[first]).map(|it| it.1) => {
                "go another way".into()
            }
            Some(then) => verb(then.routine()),
        };
        let when = if first > 1 { format!(", in {}", count(first + 1, "turn")) } else { String::new() };
        let walk = with
            .iter()
            .skip(first)
            .take(STEPS_DRAWN)
            .map_while(|game| Some(game.inspect_one(id)?.pos()))
            .collect();
        let is_stuck = with.len() > first + 1 && with.last()?.inspect_one(id).is_some_and(Inspection::bumped);
        Some(Self { id, walk, deed: deed + when.as_str() + if is_stuck { ", and end up stuck" } else { "" } })
    }
}

pub(super) fn verb(routine: Routine) -> String {
    match routine {
        Routine::Script(name) => format!("go by its script {name}"),
        Routine::Idle => "stand still".into(),
        _ => routine.name().replace('_', " "),
    }
}
