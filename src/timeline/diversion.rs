//! Compares two futures, to find the monsters that a move would make act differently.

use serde::{Deserialize, Serialize};

use super::errand::{Errand, habit_in_hand};
use crate::ai::{MonsterId, Routine, Steer};
use crate::game::{Game, Inspection};
use crate::grid::Pos;
use crate::text::count;

/// The most steps of a monster's changed route that are drawn.
const STEPS_DRAWN: usize = 20;
/// A minor difference is left out if it starts more than this many turns ahead.
const SOON: usize = 2;

/// A monster that would act differently if the move were made.
#[derive(Serialize, Deserialize)]
pub struct Diversion {
    pub id: MonsterId,
    /// The tiles that the monster would walk, from the first turn that differs.
    pub walk: Vec<Pos>,
    /// What it would do by its habits, in order, if that is the difference.
    pub errands: Vec<Errand>,
    /// The number of turns before it would first act differently.
    pub(super) start: usize,
    /// What it would do, worded to follow "would".
    pub(super) deed: String,
    /// A sentence on how long that would keep it from its duty.
    pub(super) absence: Option<String>,
}

impl Diversion {
    /// `with` and `without` hold the turns that follow `now`, with the move and without it.
    pub(super) fn all(now: &Game, with: &[Game], without: &[Game]) -> Vec<Self> {
        let mut all: Vec<Self> = now.inspect().filter_map(|it| Self::of(it, with, without)).collect();
        tiny_sort::stable::sort_by_key(&mut all, |it| it.start);
        all
    }

    fn of(it: Inspection, with: &[Game], without: &[Game]) -> Option<Self> {
        let id = it.id();
        let course = |game: &Game| {
            let it = game.inspect_one(id)?;
            Some((it.pos(), it.routine(), it.target(), it.monster.body.hp, habit_in_hand(it)))
        };
        let mut changes =
            (0..with.len().min(without.len())).filter(|&n| course(&with[n]) != course(&without[n]));
        let first = changes.next()?;
        let turns: Vec<Inspection> = with.iter().map_while(|game| game.inspect_one(id)).collect();
        let is_calm = |&turn: &usize| turns.get(turn).is_some_and(|then| !then.monster.mind.is_alert());
        let takes_up_a_habit = |&turn: &usize| {
            let (habit, otherwise) = (habit_in_hand(turns[turn]), without[turn].inspect_one(id));
            habit.is_some() && habit != otherwise.and_then(habit_in_hand)
        };
        // Taking up a habit is reported in preference to any earlier difference, as long as the monster stays calm.
        let start = [first].into_iter().chain(changes).take_while(is_calm).find(takes_up_a_habit);
        if let Some(start) = start {
            // A recurring habit, such as a nap or a chat, is left out if it starts late and would happen anyway.
            let habit = habit_in_hand(turns[start]);
            let comes_anyway =
                without.iter().filter_map(|game| game.inspect_one(id)).any(|it| habit_in_hand(it) == habit);
            let is_timetabled = habit.is_some_and(|habit| habit.spec().rest_turns > 0);
            return (start <= SOON || !(is_timetabled && comes_anyway))
                .then(|| Self::by_habit(it, &turns[start..], start));
        }
        let (then, otherwise) = (with[first].inspect_one(id), without[first].inspect_one(id));
        let lost = otherwise.and_then(habit_in_hand).filter(|&habit| then.is_some_and(|it| !it.runs(habit)));
        let is_only_its_duty = then.is_some_and(|it| {
            it.routine().is_duty() && it.monster.body.hp == otherwise.map_or(0, |it| it.monster.body.hp)
        });
        if is_only_its_duty
            && lost.is_none()
            && first > SOON
            && otherwise.is_some_and(|it| it.routine().is_duty() || habit_in_hand(it).is_some())
            && it.monster.mind.overrides == then?.monster.mind.overrides
        {
            return None;
        }
        let deed = match lost {
            Some(habit) => format!("no longer {}", verb(habit)),
            None => deed(it, then, otherwise) + delay(first, ", in").as_str(),
        };
        let is_stuck = with.len() > first + 1 && with.last()?.inspect_one(id).is_some_and(Inspection::bumped);
        Some(Self {
            id,
            walk: turns.iter().skip(first).take(STEPS_DRAWN).map(|then| then.pos()).collect(),
            errands: Vec::new(),
            start: first,
            deed: deed + if is_stuck { ", and end up stuck" } else { "" },
            absence: None,
        })
    }

    /// `turns` holds the monster's states from the turn in which it takes up a habit, which is `start` turns from now.
    fn by_habit(it: Inspection, turns: &[Inspection], start: usize) -> Self {
        let (errands, mut from, mut deeds) = (Errand::chain(turns), it.pos(), Vec::new());
        for errand in &errands {
            let wait = if deeds.is_empty() { delay(start, ", starting in") } else { String::new() };
            deeds.push(errand.deed(from, turns[0].runs(errand.habit)) + wait.as_str());
            from = if errand.is_overtaken { from } else { errand.stand };
        }
        Self {
            id: it.id(),
            walk: errands.iter().flat_map(|errand| errand.walk.clone()).collect(),
            deed: deeds.join(&format!(". Then {} would ", it.kind().pronoun)),
            start,
            absence: absence(it, &errands, start, turns.len()),
            errands,
        }
    }
}

/// Says when the monster would turn back, and so could see the player again. Returns `None` if it would never leave its
/// tile.
fn absence(it: Inspection, errands: &[Errand], start: usize, turns_seen: usize) -> Option<String> {
    let walk = || errands.iter().flat_map(|errand| &errand.walk);
    let (subject, turns) = (it.kind().pronoun.opening(), walk().count());
    walk().any(|&pos| pos != it.pos()).then(|| match turns == turns_seen {
        true => format!("{subject} would stay away."),
        false => format!("{subject} would turn back {} from now.", count(start + turns + 1, "turn")),
    })
}

fn delay(turn: usize, lead: &str) -> String {
    if turn > 1 { format!("{lead} {}", count(turn + 1, "turn")) } else { String::new() }
}

/// Describes the first difference in a monster's behaviour. `now` is its present state, `then` its state with the move,
/// and `otherwise` its state without the move.
fn deed(now: Inspection, then: Option<Inspection>, otherwise: Option<Inspection>) -> String {
    let Some(then) = then else { return "fall".into() };
    let dropped = otherwise.and_then(habit_in_hand).filter(|_| then.routine().is_duty());
    match (then.monster.mind.suspicion, dropped) {
        _ if then.monster.body.hp < now.monster.body.hp => "be hurt".into(),
        _ if then.monster.mind.is_fooled => "take the decoy for you".into(),
        _ if then.is_lured() => "hunt the lodestone".into(),
        (Some(it), _) if now.monster.mind.suspicion.is_none() => {
            format!("grow suspicious at a second {}, and search", it.trigger.noun())
        }
        _ if then.monster.decision.steer == Some(Steer::NoRoute) => "find no way through".into(),
        (_, Some(habit)) => format!("no longer {}", verb(habit)),
        _ if Some(then.routine()) == otherwise.map(Inspection::routine) => "go another way".into(),
        _ => verb(then.routine()),
    }
}

pub(super) fn verb(routine: Routine) -> String {
    match routine {
        Routine::Script(name) => format!("go by its script {name}"),
        Routine::Idle => "stand still".into(),
        _ => routine.name().replace('_', " "),
    }
}
