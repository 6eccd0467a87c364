//! One try at a job: picks its obstacles, lays out its rooms, casts its people and writes its level file. Nothing is proved yet.

use super::brief;
use super::building::{Building, Chamber, Function, LOCKED_DOOR, Stage};
use super::cast::{self, Person};
use super::route;
use super::terms::Terms;
use crate::ai::Wakes;
use crate::dice::{Dice, Purpose};
use crate::grid::Pos;
use crate::level::{
    Blueprint, Chime, Drawing, Edition, Knack, LegendField, Minds, Objective, Pressure, Room, TileName,
};
use crate::text::list;
use crate::world::Item;

/// This many drafts in a row have the same obstacles, so that obstacles which are hard to prove still get used.
const DRAFTS_OF_ONE_CHOICE: u32 = 4;
/// Keepers who refuse habits can make a job hard to prove. After this many drafts, more useful habits are put within
/// the thief's reach. After twice as many, the obstacles that cannot be avoided may have a single keeper.
const DRAFTS_BEFORE_EASING: u32 = 6;
const LAYOUTS_TRIED: usize = 600;
const NEVER: u32 = 1_000_000;
const GLYPHS: [(char, TileName); 4] = [
    ('@', TileName::Up),
    ('&', TileName::Lamp),
    ('%', TileName::Hiding),
    (LOCKED_DOOR, TileName::LockedDoor),
];

#[derive(Clone)]
pub struct Draft {
    pub title: &'static str,
    pub relic: &'static str,
    /// The names of the obstacles, in the order in which the thief comes to them.
    pub obstacles: Vec<&'static str>,
    /// A sentence for each obstacle, which gives the habits of its keepers.
    pub sentences: Vec<String>,
    pub roster: Vec<String>,
    /// The place in solid rock where the wraith sleeps.
    wraiths_lair: Pos,
    /// The names of the keepers, who guard the obstacles.
    pub keepers: Vec<&'static str>,
    /// A tile of the vault, beside the door to a way out.
    pub in_the_vault: Pos,
    pub blueprint: Blueprint,
}

fn dice_of(terms: &Terms, keys: &[u32]) -> Dice {
    Dice::new(terms.seed, Purpose::Generate, &[&[terms.tier.number().into()], keys].concat())
}

/// How much easier a job is made after failed drafts. Only a job whose keepers refuse habits is eased.
#[derive(PartialEq, PartialOrd)]
enum Easing {
    None,
    MoreHabitsInReach,
    NoKeepersInPairs,
}

fn easing(terms: &Terms, attempt: u32) -> Easing {
    match attempt / DRAFTS_BEFORE_EASING {
        _ if terms.refused.is_empty() => Easing::None,
        0 => Easing::None,
        1 => Easing::MoreHabitsInReach,
        _ => Easing::NoKeepersInPairs,
    }
}

impl Draft {
    pub fn new(terms: &Terms, attempt: u32) -> Option<Self> {
        let has_pairs =
            terms.tier.has_keepers_in_pairs() && easing(terms, attempt) < Easing::NoKeepersInPairs;
        let storeys =
            route::choose(terms, has_pairs, &mut dice_of(terms, &[attempt / DRAFTS_OF_ONE_CHOICE, 0]))?;
        Self::of_route(terms, &storeys, attempt)
    }

    pub fn of_route(terms: &Terms, storeys: &[Vec<Stage>], attempt: u32) -> Option<Self> {
        let (roll, dice) = (|keys: &[u32]| dice_of(terms, keys), &mut dice_of(terms, &[attempt, 1]));
        let mut building = (0..LAYOUTS_TRIED).find_map(|_| Building::lay_out(storeys, dice))?;
        let mut people = cast::cast(&building, terms, dice)?;
        if easing(terms, attempt) >= Easing::MoreHabitsInReach {
            cast::add_openers(&mut people, &building.chambers, terms, dice);
        }
        let mut legend = furnish(&mut building, &people, terms);
        let drawings: Vec<Drawing> =
            (0..storeys.len() as i32).map(|z| Drawing { title: None, rows: building.rows(z) }).collect();
        let is_used = |glyph: char| drawings.iter().flat_map(|it| &it.rows).any(|row| row.contains(glyph));
        legend.extend(
            GLYPHS
                .into_iter()
                .filter(|it| is_used(it.0))
                .map(|(glyph, tile)| (glyph, vec![LegendField::Tile(tile)])),
        );

        let spec = terms.place.spec();
        let mut titles: Vec<&str> = spec.titles.iter().map(String::as_str).collect();
        roll(&[]).shuffle(&mut titles);
        let title = titles.iter().find(|&&it| terms.robbed.iter().all(|old| old != it)).or(titles.first())?;
        let relic = roll(&[2]).pick(&spec.relics.iter().map(String::as_str).collect::<Vec<_>>())?;
        let guards = brief::in_short(&building, &people);
        let sleepers: Vec<String> =
            people.iter().filter(|it| it.guards_the_way_out).map(|it| it.name.into()).collect();
        let wakes = format!("{} {}", list(&sleepers), if sleepers.len() == 1 { "wakes" } else { "wake" });
        let gate = *building.tiles.iter().find(|tile| *tile.1 == '@')?.0;
        let wraiths_lair = building.unbuilt_room()?;
        let steps = cast::gains(&people, &building, terms, dice);
        let blueprint = Blueprint {
            rules: Some(Edition::NEWEST),
            name: Some((*title).into()),
            brief: Some(format!("Take {relic} (*). {guards}")),
            relic: Some(relic.into()),
            seed: Some(terms.seed),
            goals: vec![Objective::Calm],
            minds: Minds::Earned,
            is_dark: true,
            rooms: name_rooms(&building, terms, dice),
            clock: vec![Chime {
                when: Wakes::WhenARelicIsTaken,
                says: format!("the way in is barred, and {wakes}"),
            }],
            pressure: Pressure { every: terms.pressure_interval(), first: terms.head_start(), steps },
            barred: vec![gate],
            storeys: drawings,
            player_items: vec![Item::Gold],
            knacks: vec![Knack::Plans],
            habits: terms.habits.clone(),
            legend,
            // The wraith is present but never wakes while the job is proved, so that every monster keeps its number.
            monsters: vec![wraith(wraiths_lair, NEVER)],
            ..Blueprint::default()
        };
        let door_out = *building.chambers.last()?.ways_in.first()?;
        let vault = building.chambers.iter().find(|it| it.is_the_vault())?;
        Some(Self {
            title,
            relic,
            obstacles: building.chambers.iter().filter_map(|it| Some(it.obstacle()?.name.as_str())).collect(),
            wraiths_lair,
            roster: brief::roster(&building, &people),
            sentences: brief::in_full(&building, &people),
            keepers: people.iter().filter(|it| it.letter.is_some()).map(|it| it.name).collect(),
            in_the_vault: door_out.step(vault.inward(door_out)?),
            blueprint,
        })
    }

    /// Sets the turn on which the wraith wakes, and announces it in the brief and on the clock.
    pub fn wake_wraith_on(&mut self, turn: u32) {
        let blueprint = &mut self.blueprint;
        blueprint.monsters = vec![wraith(self.wraiths_lair, turn)];
        blueprint.clock.push(Chime { when: Wakes::OnTurn(turn), says: "the deadly wraith wakes".into() });
        blueprint.brief.get_or_insert_default().push_str(&format!(" A deadly wraith wakes on turn {turn}."));
    }
}

/// Puts the people and the obstacles' tools on the map, and returns their entries in the legend.
fn furnish(building: &mut Building, people: &[Person], terms: &Terms) -> Vec<(char, Vec<LegendField>)> {
    let mut legend: Vec<(char, Vec<LegendField>)> =
        people.iter().map(|it| (it.glyph(), it.fields(terms))).collect();
    building.tiles.extend(people.iter().map(|it| (it.pos, it.glyph())));
    for chamber in &building.chambers {
        if let Some((tool, &pos)) = chamber.obstacle().and_then(|it| it.tool).zip(chamber.marks.get(&'t')) {
            building.tiles.insert(pos, tool.glyph());
            legend.push((tool.glyph(), vec![LegendField::Item(tool)]));
        }
    }
    legend
}

fn name_rooms(building: &Building, terms: &Terms, dice: &mut Dice) -> Vec<Room> {
    let spec = terms.place.spec();
    let mut names: Vec<&String> = spec.rooms.iter().collect();
    dice.shuffle(&mut names);
    let room = |(chamber, name): (&Chamber, &String)| {
        let name = match chamber.function {
            Function::Entrance => &spec.gates[terms.seed as usize % spec.gates.len()],
            _ if chamber.is_the_vault() => &spec.vaults[terms.seed as usize % spec.vaults.len()],
            _ => name,
        };
        Room { name: format!("the {name}"), corners: chamber.corners() }
    };
    building.chambers.iter().zip(names.into_iter().cycle()).map(room).collect()
}

/// The wraith sleeps out of sight until the deadline. It shoots, since a thief who keeps walking would dodge announced
/// blows for ever, and one shot kills, so that there is no long and hopeless fight. It has no eyes, so it raises no
/// alarm, and the exit stays open for a last run.
fn wraith(lair: Pos, wakes_on: u32) -> Vec<LegendField> {
    use LegendField::{At, Damage, Kind, Range, Speed};
    vec![
        At(lair),
        Kind("wraith"),
        Speed(400),
        Range(3),
        Damage(9),
        LegendField::Wakes(Wakes::OnTurn(wakes_on)),
    ]
}
