//! What a kind of monster does, and how to beat it, from its own fields.

use super::list;
use crate::ai::{Follows, Kind, Looks, Routine, Steering, any_script};
use crate::level::Bestiary;
use crate::text::{capitalised, count};

pub struct Description {
    pub about: String,
    pub flaw: String,
}

/// The bestiary's prose is used only for a monster that does all as the bestiary's does.
pub fn describe(kind: &Kind, bestiary: &Bestiary) -> Description {
    match bestiary.of(kind).filter(|species| species.kind.behaves_like(kind)) {
        Some(species) => Description { about: species.about.clone(), flaw: species.flaw.clone() },
        None => Description {
            about: about(kind),
            flaw: flaws(kind).into_iter().take(2).collect::<Vec<_>>().join(" "),
        },
    }
}

/// Its numbers, in a line.
pub fn figures(kind: &Kind) -> String {
    let hp = if kind.invulnerable { "invulnerable".into() } else { format!("hp {}", kind.hp) };
    let eyes =
        if kind.sight == 0 { "blind".into() } else { format!("sight {}, cone {}°", kind.sight, kind.cone) };
    format!("{hp}, damage {}, speed {}, {eyes}", kind.damage, kind.speed)
}

fn about(kind: &Kind) -> String {
    let mut habits: Vec<String> = kind.routines.iter().filter_map(|&routine| habit(kind, routine)).collect();
    if kind.speed == 0 {
        habits = vec!["never moves".into()];
    }
    let extras = [
        (kind.calls > 0 && kind.sight > 0, "calls out when it sees you"),
        (kind.phasing && kind.speed > 0, "drifts through walls"),
        (kind.speed > 100, "is faster than you"),
        (kind.lantern > 0, "carries a lantern"),
        (kind.small && kind.speed > 0, "fits through holes"),
        (kind.opens_hiding && kind.has(Routine::Search), "opens hiding places"),
        (kind.fires_moving && kind.range > 0, "fires on the move"),
        (kind.looks_round && kind.has(Routine::Patrol), "looks round at each waypoint"),
        (kind.armour > 0, "wears armour"),
        (kind.invulnerable, "cannot be hurt"),
    ];
    habits.extend(extras.into_iter().filter(|extra| extra.0).map(|extra| extra.1.to_owned()));
    if habits.is_empty() { "Stands where it is.".into() } else { format!("{}.", capitalised(&list(&habits))) }
}

fn habit(kind: &Kind, routine: Routine) -> Option<String> {
    const A_WHOLE_LEVEL: u32 = 2048;
    let has_eyes = kind.sight > 0;
    let habit = match routine {
        Routine::Hunt if kind.radar >= A_WHOLE_LEVEL => "always knows where you are",
        Routine::Hunt if kind.radar > 0 => {
            return Some(format!("senses you through walls from {}", count(kind.radar, "tile")));
        }
        Routine::Chase if has_eyes && kind.range > 0 && kind.ammo != Some(0) => {
            return Some(format!("shoots from {} away", count(kind.range.min(kind.sight), "tile")));
        }
        Routine::Chase if has_eyes => "chases what it sees",
        Routine::Pursue if has_eyes && kind.follows.contains(&Follows::Nodes) => "follows you round bends",
        Routine::Pursue if has_eyes && kind.follows.contains(&Follows::Heading) => "notes which way you ran",
        Routine::Pursue if has_eyes => "runs to where it last saw you",
        Routine::Charge if has_eyes => "charges at the spot where it saw you",
        Routine::Flee if has_eyes && kind.flee_below.is_some_and(|limit| limit <= kind.hp) => {
            "flees when hurt"
        }
        Routine::Flee if has_eyes => "runs from you",
        Routine::Track => "follows your trail",
        Routine::Search if has_eyes => "searches when it has lost you",
        Routine::Investigate => "goes to any noise",
        Routine::Patrol => "keeps a round or a post",
        Routine::Wander => "strolls",
        Routine::Relight if has_eyes => "lights lamps that are out",
        Routine::Rouse if has_eyes => "wakes the fallen",
        Routine::SoundAlarm => "runs to a bell with news of you",
        Routine::CutOff if has_eyes => "runs to cut you off",
        any_script!() => return Some(format!("runs the script {}", kind.script(routine)?.name)),
        // These want senses that it lacks, or say nothing of it.
        Routine::Hunt
        | Routine::Chase
        | Routine::Pursue
        | Routine::Charge
        | Routine::Flee
        | Routine::Search
        | Routine::Relight
        | Routine::Rouse
        | Routine::CutOff
        | Routine::Return
        | Routine::Idle => return None,
    };
    Some(habit.into())
}

/// The most useful first.
fn flaws(kind: &Kind) -> Vec<&'static str> {
    let (moves, has_eyes) = (kind.speed > 0, kind.sight > 0);
    let steers = |steering| moves && !kind.phasing && kind.steering == steering;
    let flaws = [
        (has_eyes && kind.looks == Looks::AtWaypoints, "It is blind between waypoints."),
        (steers(Steering::Terminator), "Going for you, or from you, it never walks round anything."),
        (steers(Steering::Hints), "A U-shaped pocket sends it to and fro."),
        (moves && kind.has(Routine::Track), "Water keeps no scent."),
        (moves && has_eyes && kind.has(Routine::Relight), "A dead lamp draws it away."),
        (has_eyes && kind.cone < 360, "While calm it sees only ahead."),
        (moves && kind.speed < 100, "It is slower than you."),
        (moves && !kind.opens_doors && !kind.phasing, "It cannot open a door."),
        (moves && kind.has(Routine::Investigate), "A noise draws it away."),
        (!has_eyes, "It is blind."),
        (has_eyes && !kind.has(Routine::Search), "It never searches."),
    ];
    flaws.into_iter().filter(|flaw| flaw.0).map(|flaw| flaw.1).collect()
}
