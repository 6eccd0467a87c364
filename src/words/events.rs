//! Turns the events of a turn into sentences for the message log and the debrief.

use super::Voice;
use super::clock::step_of_pressure;
use crate::ai::{Noise, Reason, Routine};
use crate::game::{Blow, Event, Happening, Lock, Targeting};
use crate::level::Objective;
use crate::text::{capitalised, count};
use crate::world::PropKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Good,
    Warning,
    Bad,
}

pub fn tone(what: Happening) -> Tone {
    match what {
        Happening::Hit { .. } | Happening::Died { .. } | Happening::ArmourBroke => Tone::Bad,
        Happening::Sighted { .. }
        | Happening::RanInto { .. }
        | Happening::Called { .. }
        | Happening::Woke { .. }
        | Happening::Rang { .. }
        | Happening::Suspected { .. }
        | Happening::WoundUp { .. }
        | Happening::GotUp { .. }
        | Happening::Roused { .. }
        | Happening::Hid { witness: Some(_) }
        | Happening::ExitShut(_)
        | Happening::Chimed { .. }
        | Happening::Pressed { .. }
        | Happening::Reappeared => Tone::Warning,
        Happening::PickedUp(_)
        | Happening::Stole { .. }
        | Happening::Traded { .. }
        | Happening::CaughtBreath
        | Happening::Read { .. }
        | Happening::Fooled { .. }
        | Happening::Won => Tone::Good,
        _ => Tone::Plain,
    }
}

/// The sentence for the message log, if the event is worth one.
pub fn message(voice: Voice, event: Event, minds: bool) -> Option<String> {
    let is_unremarkable = matches!(event.what, Happening::Changed { from, to, .. }
        if to.spec().begins_with_noticing && to != Routine::SoundAlarm || from.is_duty() && to.is_duty() || to == Routine::Investigate);
    // The chore that the monster begins in the same turn has a message of its own.
    let is_unremarkable = is_unremarkable
        || matches!(event.what, Happening::Changed { to, reason: Reason::StaysAt { .. }, .. } if to.spec().chore_turns > 0);
    // A change of mind is reported only if the listener can tell which monster it is.
    let is_inward = matches!(
        event.what,
        Happening::Changed { .. }
            | Happening::Heard { .. }
            | Happening::Fooled { .. }
            | Happening::Suspected { .. }
    );
    if is_unremarkable || !(event.witnessed || minds) || is_inward && !may_name(voice, event) {
        return None;
    }
    let (subject, predicate) = did(voice, event);
    Some(format!("{} {predicate}.", capitalised(&subject)))
}

/// Whether the listener can tell which monster the event is about.
fn may_name(voice: Voice, event: Event) -> bool {
    // Reading and chalking apply only to a monster that is already on the player's map.
    let is_on_the_map = matches!(event.what, Happening::Read { .. } | Happening::Chalked { .. });
    voice.sees_all() || event.is_monster_seen || is_on_the_map
}

/// An event as a subject and a predicate, kept apart so that several events can share a sentence.
pub fn did(voice: Voice, event: Event) -> (String, String) {
    let (Event { what, player, .. }, is_named) = (event, may_name(voice, event));
    let name = |id| if is_named { voice.name(id) } else { "something".into() };
    let place = |at| voice.place(at, player);
    let you = |predicate: &str| ("you".to_owned(), predicate.to_owned());
    let it = |id, predicate: &str| (name(id), predicate.to_owned());
    match what {
        Happening::PickedUp(thing) => you(&format!("picked up {}", voice.item(thing))),
        Happening::Reappeared => you("can be seen again"),
        Happening::Used { item, at } => {
            you(&match item.tool().and_then(|tool| Some((tool.done?, tool.targeting))) {
                Some((done, Targeting::Oneself)) => done.into(),
                Some((done, _)) => format!("{done}{}", place(at)),
                None => format!("used {}", item.kind().name),
            })
        }
        Happening::Dashed => you("dashed, loudly"),
        Happening::Unlocked => you("unlocked the door"),
        Happening::Doused => you("put out the lamp"),
        Happening::Hid { witness: None } => you("hid"),
        Happening::Hid { witness: Some(id) } => you(&format!("hid, but {} saw you go in", name(id))),
        Happening::Stole { id, item } => you(&format!("stole {} from {}", voice.item(item), name(id))),
        Happening::Read { id } => you(&format!("have read {}", name(id))),
        Happening::Chalked { id } => you(&format!("chalked a new waypoint for {}", name(id))),
        Happening::Whispered { id, routine } => {
            it(id, &format!("heard your whisper, and forgot how to {}", routine.name().replace('_', " ")))
        }
        Happening::Knocked => you("knocked"),
        Happening::Traded { id, given, taken } => {
            you(&format!("gave {} {given}, and took {taken}", name(id)))
        }
        Happening::BeganChore { id, routine } => it(
            id,
            &format!(
                "{}, and is blind for {}",
                routine.spec().began_chore,
                count(routine.spec().chore_turns, "turn")
            ),
        ),
        Happening::Latched { id } if is_named => it(id, "shut a door"),
        Happening::Latched { .. } => ("a door".into(), "shut".into()),
        Happening::Suspected { id, trigger } => {
            it(id, &format!("grew suspicious at a second {}", trigger.noun()))
        }
        Happening::WoundUp { id } => it(id, "drew back to strike"),
        Happening::Missed { id } => it(id, "missed"),
        Happening::CaughtBreath => you("are out of sight, and can dash again"),
        Happening::WoreOut(kind) => {
            let (subject, deed) = match kind {
                PropKind::Decoy => ("the decoy", "fell apart"),
                PropKind::Smoke => ("the smoke", "cleared"),
                PropKind::Lodestone => ("the lodestone", "went dead"),
                PropKind::Wedge => ("the wedge", "gave way"),
            };
            (subject.into(), deed.into())
        }
        Happening::Fooled { id } => it(id, "took the decoy for you"),
        Happening::BrokeDecoy { id } => it(id, "broke the decoy"),
        Happening::ShotDecoy { id } => it(id, "shot at the decoy"),
        Happening::Relit { id } => it(id, "lit the lamp"),
        Happening::Rang { id } if is_named => it(id, "rang the bell"),
        Happening::Rang { .. } => ("a bell".into(), "rang".into()),
        Happening::Roused { id, other } if voice.sees_all() => {
            it(id, &format!("roused {}", voice.name(other)))
        }
        Happening::Roused { id, .. } => it(id, "woke a colleague"),
        Happening::GotUp { id } => it(id, "got up"),
        Happening::Shut => you("shut the door"),
        Happening::TookStairs { to } => you(&format!("took the stairs to storey {}", to.z + 1)),
        Happening::ExitShut(why) => ("the exit".into(), format!("is shut: {}", why_shut(why))),
        Happening::Struck { id, blow } => you(&match (blow, name(id)) {
            (Blow::Felled, name) => format!("felled {name}"),
            (Blow::Hurt, name) => format!("hurt {name}"),
            (Blow::Absorbed, name) => format!("dented the armour of {name}"),
            (Blow::Shrugged, name) => format!("struck {name}, which nothing can hurt"),
        }),
        Happening::Dropped { id, item: thing } => it(id, &format!("dropped {}", voice.item(thing))),
        Happening::Sighted { id, at } => it(id, &format!("saw you{}", place(at))),
        Happening::RanInto { id, at } => it(id, &format!("walked into you{}", place(at))),
        Happening::Called { id } => it(id, "called out"),
        Happening::Heard { id, noise: Noise::Call(_), .. } if !voice.sees_all() => it(id, "heard a call"),
        Happening::Heard { id, noise, .. } => it(id, &format!("heard {}", sound(voice, noise))),
        Happening::Woke { id } => it(id, "woke"),
        Happening::Changed { id, reason: Reason::SmellsTrail { at }, .. }
        | Happening::Changed { id, reason: Reason::OnTrail { .. }, at, .. } => {
            it(id, &format!("found your trail{}", place(at)))
        }
        Happening::Changed { id, to, .. } if to.is_script() => it(id, &format!("went by its script {to}")),
        Happening::Changed { id, from, to, reason, is_fooled, .. } => {
            let phrase = change(from, to, reason);
            it(id, &if is_fooled { phrase.replace("you", "the decoy") } else { phrase.into() })
        }
        Happening::Opened { id } if is_named => it(id, "opened a door"),
        Happening::Opened { .. } => ("a door".into(), "opened".into()),
        Happening::Took { id, item: thing } => it(id, &format!("picked up {}", voice.item(thing))),
        Happening::Hit { id, shot, damage } => it(
            id,
            &match (if shot { "shot" } else { "hit" }, damage) {
                (verb, None) => format!("{verb} your armour"),
                (verb, Some(0)) => format!("{verb} you, harmlessly"),
                (verb, Some(damage)) => format!("{verb} you for {damage}"),
            },
        ),
        Happening::ArmourBroke => ("your armour".into(), "broke".into()),
        Happening::Chimed { index } => ("now".into(), voice.level.clock[index].says.clone()),
        Happening::Pressed { index } => ("now".into(), step_of_pressure(voice.level, index)),
        Happening::Won => you("got away"),
        Happening::Died { id } => it(id, "killed you"),
    }
}

pub(super) fn sound(voice: Voice, noise: Noise) -> String {
    match noise {
        Noise::Dash => "your dash".into(),
        Noise::Fight => "fighting".into(),
        Noise::Knock => "your knock".into(),
        Noise::Stone => "a stone".into(),
        Noise::Call(caller) if voice.number(caller).is_some() => format!("{} call", voice.name(caller)),
        Noise::Call(_) => "a call".into(),
        Noise::Bell(_) => "the bell".into(),
    }
}

fn change(from: Routine, to: Routine, reason: Reason) -> &'static str {
    match to {
        Routine::Pursue if matches!(reason, Reason::Sees { .. }) => "came for you",
        Routine::Pursue if from.is_duty() => "went after you",
        Routine::Investigate if from == Routine::Patrol => "left the patrol",
        _ if to.is_duty() && !from.is_duty() => from.spec().stopped,
        _ => to.spec().started,
    }
}

fn why_shut(lock: Lock) -> String {
    match lock {
        Lock::Relics { missing } => format!("you need {}", count(missing, "more relic")),
        Lock::Failed(Objective::NoKills) => "you felled a monster".into(),
        Lock::Failed(_) => "you were seen".into(),
        Lock::Barred => "it is barred, and you need another".into(),
        Lock::Alarm => "a monster is still alert".into(),
    }
}

pub fn lock(lock: Lock) -> String {
    format!("The exit is shut: {}.", why_shut(lock))
}

/// The last line of a debrief.
pub fn way_out(is_found: bool) -> &'static str {
    if is_found {
        "the latest turn from which the game finds a way to win."
    } else {
        "the game finds no way to win, from here or before."
    }
}
