//! What a kind of monster does, and how to beat it, from its own fields.

use crate::ai::{Kind, Looks, Routine, Steering};
use crate::level::Bestiary;
use crate::text::capitalised;
use crate::text::list;

pub struct Description {
    pub about: String,
    pub flaw: String,
}

/// Describes a kind of monster. The bestiary's own text is used only if the monster behaves exactly as that entry does.
pub fn describe(kind: &Kind, bestiary: &Bestiary) -> Description {
    match bestiary.of(kind).filter(|species| species.kind.behaves_like(kind)) {
        Some(species) => Description { about: species.about.clone(), flaw: species.flaw.clone() },
        None => Description {
            about: about(kind),
            flaw: flaws(kind).into_iter().take(2).collect::<Vec<_>>().join(" "),
        },
    }
}

/// A monster's hit points, damage, speed and sight, in one line.
pub fn figures(kind: &Kind) -> String {
    let hp = if kind.invulnerable { "invulnerable".into() } else { format!("hp {}", kind.hp) };
    let eyes =
        if kind.sight == 0 { "blind".into() } else { format!("sight {}, cone {}°", kind.sight, kind.cone) };
    let pace = match kind.speed {
        0 => "never moves".into(),
        100 => "as fast as you".into(),
        speed => format!("{speed}% of your speed"),
    };
    format!("{hp}, damage {}, {pace}, {eyes}", kind.damage)
}

fn about(kind: &Kind) -> String {
    let mut deeds: Vec<String> = kind.routines.iter().filter_map(|&routine| deed(kind, routine)).collect();
    if kind.speed == 0 {
        deeds = vec!["never moves".into()];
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
    deeds.extend(extras.into_iter().filter(|extra| extra.0).map(|extra| extra.1.to_owned()));
    if deeds.is_empty() { "Stands where it is.".into() } else { format!("{}.", capitalised(&list(&deeds))) }
}

fn deed(kind: &Kind, routine: Routine) -> Option<String> {
    if routine.is_script() {
        Some(format!("runs the script {routine}"))
    } else {
        (routine.spec().describe)(kind)
    }
}

/// The ways to beat this kind of monster, with the most useful first.
pub(super) fn flaws(kind: &Kind) -> Vec<String> {
    let (it, subject, him) = (kind.pronoun, kind.pronoun.opening(), kind.pronoun.object());
    let (moves, has_eyes) = (kind.speed > 0, kind.sight > 0);
    let steers = |steering| moves && !kind.phasing && kind.steering == steering;
    let flaws = [
        (has_eyes && kind.looks == Looks::AtWaypoints, format!("{subject} is blind between waypoints.")),
        (
            steers(Steering::Terminator),
            format!("Going for you, or from you, {it} never walks round anything."),
        ),
        (steers(Steering::Hints), format!("A U-shaped pocket sends {him} to and fro.")),
        (moves && kind.has(Routine::Track), "Water keeps no scent.".into()),
        (moves && has_eyes && kind.has(Routine::Relight), format!("A dead lamp draws {him} away.")),
        (
            moves && has_eyes && kind.has(Routine::Covet),
            format!("A tossed coin draws {him} away, and blinds {him}."),
        ),
        (
            moves && has_eyes && kind.has(Routine::Latch),
            format!("An open door draws {him} away, and blinds {him}."),
        ),
        (has_eyes && kind.has(Routine::Doze), format!("{subject} sleeps in the dark.")),
        (
            has_eyes && kind.has(Routine::Gossip),
            format!("{subject} is blind while {it} talks to a colleague."),
        ),
        (has_eyes && kind.cone < 360, format!("While calm {it} sees only ahead.")),
        (moves && kind.speed < 100, format!("{subject} is slower than you.")),
        (moves && !kind.opens_doors && !kind.phasing, format!("{subject} cannot open a door.")),
        (moves && kind.has(Routine::Investigate), format!("A noise draws {him} away.")),
        (!has_eyes, format!("{subject} is blind.")),
        (has_eyes && !kind.has(Routine::Search), format!("{subject} never searches.")),
    ];
    flaws.into_iter().filter(|flaw| flaw.0).map(|flaw| flaw.1).collect()
}
