//! "Why was I caught?": the chain of causes, from the recorded events alone.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::Timeline;
use crate::ai::{MonsterId, Noise, Routine};
use crate::game::{Event, Happening};
use crate::text::list;
use crate::words::{self, Voice};
use crate::world::Item;

const MAX_LINES: usize = 14;
/// A slow monster acts on what it sensed up to this many turns before.
const REACTION_TURNS: u32 = 3;
/// Blows this close to the last one belong to the same fight.
const FIGHT_TURNS: u32 = 15;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cause {
    pub turn: u32,
    pub monster: Option<MonsterId>,
    pub sentence: String,
}

impl std::fmt::Display for Cause {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Turn {}: {}", self.turn, self.sentence)
    }
}

/// Explains the latest sighting or blow, oldest cause first. The list is empty if there has been neither.
pub fn debrief(timeline: &Timeline) -> Vec<Cause> {
    let whole: Vec<(u32, Event)> = timeline.events(0..=timeline.now().turn()).collect();
    let events: Vec<(u32, Happening)> = whole.iter().map(|&(turn, event)| (turn, event.what)).collect();
    let is_catch =
        |what| matches!(what, Happening::Sighted { .. } | Happening::RanInto { .. } | Happening::Hit { .. });
    let Some(&(last, _)) = events.iter().rfind(|event| is_catch(event.1)) else { return Vec::new() };
    let in_the_fight = |&&(turn, what): &&(u32, Happening)| {
        is_catch(what)
            && (turn == last || matches!(what, Happening::Hit { .. }) && turn + FIGHT_TURNS >= last)
    };
    let mut suspects: Vec<(MonsterId, u32)> = events
        .iter()
        .filter(in_the_fight)
        .filter_map(|&(turn, what)| Some((what.monster()?, turn)))
        .collect();
    let (mut chain, mut followed) = (BTreeSet::new(), FxHashSet::default());
    while let Some((id, until)) = suspects.pop() {
        if !followed.insert(id) {
            continue;
        }
        for index in episode(&events, id, until) {
            chain.insert(index);
            match events[index] {
                (turn, Happening::Heard { noise: Noise::Call(caller) | Noise::Bell(caller), .. }) => {
                    suspects.insert(0, (caller, turn))
                }
                (turn, Happening::Heard { noise, .. }) => {
                    chain.extend(source_of(&events[..index], noise, turn))
                }
                (turn, Happening::Changed { to: Routine::Relight, .. }) => {
                    chain.extend(last_before(&events, turn, |what| what == Happening::Doused))
                }
                (turn, Happening::Changed { to: Routine::Covet, .. }) => {
                    let is_a_toss = |what| matches!(what, Happening::Used { item: Item::Gold, .. });
                    chain.extend(last_before(&events, turn, is_a_toss))
                }
                _ => {}
            }
            // If the player gave the monster this routine in a trade, that trade is a cause too.
            if let (turn, Happening::Changed { to, .. }) = events[index] {
                let gave_it =
                    |what| matches!(what, Happening::Traded { id: it, given, .. } if (it, given) == (id, to));
                chain.extend(last_before(&events, turn, gave_it));
            }
        }
    }
    // Being seen to hide, or a felled monster getting up, explains a capture though neither changes a routine.
    let explains = |what| matches!(what, Happening::Hid { witness: Some(id) } | Happening::GotUp { id } if followed.contains(&id));
    chain.extend(last_before(&events, last, explains).filter(|&index| events[index].0 + FIGHT_TURNS >= last));
    // The killer's change of routine is recorded after its blow, and adds nothing.
    let death = events.iter().position(|event| matches!(event.1, Happening::Died { .. }));
    chain.retain(|&index| death.is_none_or(|death| index <= death));
    shorten(narrate(timeline, chain.into_iter().map(|index| whole[index])))
}

/// The indices of what one monster sensed and did, from when it left its duty up to `until`.
fn episode(events: &[(u32, Happening)], id: MonsterId, until: u32) -> Vec<usize> {
    let own =
        || events.iter().enumerate().filter(|(_, event)| event.0 <= until && event.1.monster() == Some(id));
    let stirred =
        |what| matches!(what, Happening::Changed { from, to, .. } if from.is_duty() != to.is_duty());
    let began = match own().rfind(|(_, event)| stirred(event.1)) {
        Some((_, &(turn, Happening::Changed { from, .. }))) if from.is_duty() => turn,
        _ => until,
    };
    let matters = |what| match what {
        Happening::Changed { to, .. } => !to.is_duty(),
        Happening::Opened { .. }
        | Happening::Took { .. }
        | Happening::WoundUp { .. }
        | Happening::Missed { .. } => false,
        _ => true,
    };
    own()
        .filter(|(_, event)| event.0 + REACTION_TURNS >= began && matters(event.1))
        .map(|(index, _)| index)
        .collect()
}

fn last_before(events: &[(u32, Happening)], turn: u32, is_it: impl Fn(Happening) -> bool) -> Option<usize> {
    events.iter().rposition(|event| event.0 <= turn && is_it(event.1))
}

/// Returns the index of the player's action that made this noise in this turn.
fn source_of(before: &[(u32, Happening)], noise: Noise, turn: u32) -> Option<usize> {
    let made_it = |what| {
        matches!(
            (noise, what),
            (Noise::Dash, Happening::Dashed)
                | (Noise::Knock, Happening::Knocked)
                | (Noise::Stone, Happening::Used { item: Item::Stone, .. })
                | (Noise::Fight, Happening::Struck { .. } | Happening::Hit { .. })
        )
    };
    before.iter().rposition(|event| event.0 == turn && made_it(event.1))
}

/// One sentence for each subject in each turn.
fn narrate(timeline: &Timeline, chain: impl Iterator<Item = (u32, Event)>) -> Vec<Cause> {
    let mut clauses: Vec<(Cause, Vec<String>)> = Vec::new();
    for (turn, event) in chain {
        let (subject, deed) = words::did(Voice::for_onlooker(timeline.now()), event);
        let this_turn = clauses.iter_mut().rev().take_while(|clause| clause.0.turn == turn);
        match this_turn.into_iter().find(|clause| clause.0.sentence == subject) {
            Some((_, deeds)) => deeds.push(deed),
            None => {
                clauses.push((Cause { turn, monster: event.what.monster(), sentence: subject }, vec![deed]))
            }
        }
    }
    let finish = |(cause, deeds): (Cause, Vec<String>)| Cause {
        sentence: format!("{} {}.", cause.sentence, list(&deeds)),
        ..cause
    };
    clauses.into_iter().map(finish).collect()
}

/// Cuts the middle out of a long list, since the start and the end of a chase explain the most.
fn shorten(mut causes: Vec<Cause>) -> Vec<Cause> {
    if causes.len() > MAX_LINES {
        causes.drain(MAX_LINES / 2..causes.len() - MAX_LINES / 2);
    }
    causes
}
