//! The line that a player reads at their first meeting with a monster, a habit, a tile, a tool or pressure.

use super::kinds::flaws;
use super::{Voice, tile};
use crate::ai::{MonsterId, Routine};
use crate::game::Knowledge;
use crate::text::capitalised;
use crate::world::{Item, Tile};

/// A tile or an item is met when it is in sight and this close.
const CLOSE: u32 = 4;
const PRESSURE: &str = "Pressure. As turns pass, and at each alarm, someone here gains a habit or a wider view. A countdown names who is next.";

#[derive(Clone, Copy, PartialEq)]
enum Novelty {
    Monster(MonsterId),
    Habit(Routine),
    Pressure,
    Tile(Tile),
    Item(Item),
}

pub struct Introduction {
    /// The name under which the meeting is stored, such as "habit covet".
    pub name: String,
    pub text: String,
}

/// Introduces the most important thing at hand whose stored name is not yet known.
pub fn first_new_thing(knows: &Knowledge, is_known: impl Fn(&str) -> bool) -> Option<Introduction> {
    let (senses, here) = (knows.senses(), knows.senses().pos());
    let monsters = senses.monsters().map(|it| Novelty::Monster(it.id));
    let theirs = knows.read_minds().filter(|it| senses.sees(it.pos())).flat_map(|it| it.habits());
    let habits = theirs.chain(senses.player().habits.iter().copied()).filter(|it| it.is_built_in_habit());
    let close = Vec::from_iter(senses.tiles_in_sight().filter(|pos| pos.is_near(here, CLOSE)));
    let close = || close.iter().copied();
    let is_dark = |pos| knows.level().is_dark && senses.tile(pos) == Some(Tile::Floor);
    let tiles = close().filter_map(|pos| if is_dark(pos) { Some(Tile::Shadow) } else { senses.tile(pos) });
    let tiles = tiles.filter(|&it| !matches!(it, Tile::Floor | Tile::Wall | Tile::OpenDoor) && !it.is_exit());
    let items = senses.player().carried().map(|it| it.0).chain(close().filter_map(|pos| senses.item(pos)));
    let all = monsters
        .chain(habits.map(Novelty::Habit))
        .chain(knows.next_pressure().map(|_| Novelty::Pressure))
        .chain(tiles.map(Novelty::Tile))
        .chain(items.filter(|&item| item != Item::Relic).map(Novelty::Item));
    let mut distinct = Vec::new();
    for subject in all {
        if !distinct.contains(&subject) {
            distinct.push(subject);
        }
    }
    let (subject, name) =
        distinct.into_iter().map(|it| (it, stored_name(knows, it))).find(|it| !is_known(&it.1))?;
    Some(Introduction { name, text: text(knows, subject) })
}

fn stored_name(knows: &Knowledge, subject: Novelty) -> String {
    match subject {
        Novelty::Monster(id) => format!("monster {}", knows.level().spawn(id).kind.base),
        Novelty::Habit(habit) => format!("habit {habit}"),
        Novelty::Pressure => "pressure".into(),
        Novelty::Tile(ground) => format!("tile {}", tile(ground).0),
        Novelty::Item(item) => format!("item {item}"),
    }
}

fn text(knows: &Knowledge, subject: Novelty) -> String {
    match subject {
        Novelty::Monster(id) => {
            let (kind, bestiary) = (&knows.level().spawn(id).kind, &knows.level().rules.bestiary);
            let name = capitalised(&Voice::of(knows).name(id));
            match bestiary.of(kind).filter(|species| species.kind.behaves_like(kind)) {
                Some(species) => {
                    // Each description in the bestiary begins with a verb.
                    let (initial, rest) = species.about.split_at(1);
                    format!("{name} {}{rest} {}", initial.to_lowercase(), species.flaw)
                }
                None => {
                    // Flaws that would reveal the monster's habits are withheld until its mind is read.
                    let mut outward = (**kind).clone();
                    outward.routines.retain(|it| knows.has_read(id) || !it.is_built_in_habit());
                    let flaw = flaws(&outward).into_iter().next().unwrap_or_default();
                    let sense = if kind.sight > 0 { "sees you on watched tiles" } else { "has no eyes" };
                    format!("{name} {sense}. {flaw}")
                }
            }
        }
        Novelty::Habit(habit) => format!("Whoever has the habit {habit} {}", habit.spec().introduction),
        Novelty::Pressure => PRESSURE.into(),
        Novelty::Tile(ground) => format!("{}. {}", capitalised(tile(ground).0), tile(ground).1),
        Novelty::Item(item) => format!("{}. {}", capitalised(item.kind().name), item.kind().about),
    }
}
