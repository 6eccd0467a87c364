//! One try at a job: picks its obstacles, lays out its rooms, casts its people and writes its level file. Nothing is proved yet.

use super::building::{Building, Chamber, Function, LOCKED_DOOR};
use super::cast::{self, Person};
use super::catalogue::{OBSTACLES, Obstacle, Use};
use super::terms::{Terms, Tier};
use crate::ai::{Gain, Routine, Wakes};
use crate::dice::{Dice, Purpose};
use crate::level::{
    Blueprint, Chime, Drawing, Edition, Knack, LegendField, Minds, Objective, Pressure, Room, TileName,
};
use crate::text::capitalised;
use crate::world::Item;

/// This many drafts in a row have the same obstacles, so that one which is hard to prove is not passed over.
const DRAFTS_OF_ONE_CHOICE: u32 = 4;
const LAYOUTS_TRIED: usize = 200;
/// The thief starts every job with these coins.
const PURSE: usize = 2;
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
    /// The names of the obstacles, with the one on the way out last.
    pub obstacles: Vec<&'static str>,
    /// A sentence for each obstacle.
    pub sentences: Vec<String>,
    /// The name of each person who keeps an obstacle, with their habits.
    pub keepers: Vec<(&'static str, Vec<Routine>)>,
    pub blueprint: Blueprint,
}

type NamedObstacle = (&'static str, &'static Obstacle);

impl Draft {
    pub fn new(terms: &Terms, attempt: u32) -> Option<Self> {
        let roll = |keys: &[u32]| {
            Dice::new(terms.seed, Purpose::Generate, &[&[terms.tier.number().into()], keys].concat())
        };
        let obstacles = choose_obstacles(terms.tier, &mut roll(&[attempt / DRAFTS_OF_ONE_CHOICE, 0]))?;
        let (storeys, dice) = (rooms_on_the_way(terms.tier, &obstacles), &mut roll(&[attempt, 1]));
        let mut building = (0..LAYOUTS_TRIED).find_map(|_| Building::lay_out(&storeys, dice))?;
        let people = cast::cast(&building, terms, dice)?;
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
        let sentences = sentences(&building, &people);
        let (way_out, way_in) = sentences.split_last()?;
        let sleepers: Vec<String> =
            people.iter().filter(|it| it.guards_the_way_out).map(|it| it.name.into()).collect();
        let wakes =
            format!("{} {}", sleepers.join(" and "), if sleepers.len() == 1 { "wakes" } else { "wake" });
        let gate = *building.tiles.iter().find(|tile| *tile.1 == '@')?.0;
        let mut steps = cast::gains(&people, terms, dice);
        steps.push(("wraith".into(), Gain::Wakes));
        let blueprint = Blueprint {
            rules: Some(Edition::NEWEST),
            name: Some((*title).into()),
            brief: Some(format!("Take {relic} (*). {} On the way out, {way_out}", way_in.join(" "))),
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
            pressure: Pressure { every: terms.turns_of_grace(), steps },
            barred: vec![gate],
            storeys: drawings,
            player_items: vec![Item::Gold; PURSE],
            knacks: vec![Knack::Plans],
            habits: terms.habits.clone(),
            legend,
            monsters: vec![wraith(&building)?],
            ..Blueprint::default()
        };
        let keepers =
            people.iter().filter(|it| it.letter.is_some()).map(|it| (it.name, it.habits.clone())).collect();
        Some(Self {
            title,
            relic,
            obstacles: obstacles.iter().map(|it| it.0).collect(),
            sentences,
            keepers,
            blueprint,
        })
    }

    /// Drops steps of pressure until the wraith's is at most this one, and tells of it in the brief.
    pub fn wake_wraith_by(&mut self, step: u32) {
        let Pressure { every, steps } = &mut self.blueprint.pressure;
        let wraith = steps.pop();
        steps.truncate(step as usize - 1);
        steps.extend(wraith);
        let turn = *every * steps.len() as u32;
        let warning = format!(" A deadly wraith wakes on turn {turn}, or sooner after an alarm.");
        self.blueprint.brief.get_or_insert_default().push_str(&warning);
    }
}

/// Picks different obstacles for the way in, and last one for the way out.
fn choose_obstacles(tier: Tier, dice: &mut Dice) -> Option<Vec<NamedObstacle>> {
    let mut uses = vec![if tier == Tier::FIRST { Use::FirstJob } else { Use::In }; tier.obstacles()];
    if tier == Tier::LAST {
        uses[tier.obstacles() - 1] = Use::Finale;
    }
    // A first job is entered by a lever, and left by a trade. From the second, the way in needs a trade.
    let needs_trade_at = [Use::Out, Use::In].get(usize::from(tier.number()) - 1).copied();
    let mut chosen: Vec<NamedObstacle> = Vec::new();
    for wanted in uses.into_iter().chain([Use::Out]) {
        let suits = |&(name, obstacle): &NamedObstacle| {
            obstacle.uses.contains(&wanted)
                && chosen.iter().all(|it| it.0 != name)
                && (obstacle.needs_trade || Some(wanted) != needs_trade_at)
        };
        let choices: Vec<NamedObstacle> =
            OBSTACLES.iter().map(|(name, it)| (name.as_str(), it)).filter(suits).collect();
        chosen.push(dice.pick(&choices)?);
    }
    Some(chosen)
}

fn rooms_on_the_way(tier: Tier, obstacles: &[NamedObstacle]) -> Vec<Vec<Function>> {
    use Function::{Gate, StairsDown, StairsUp, Vault};
    let at = |index: usize| Function::Obstacle(obstacles[index].1);
    match (tier.storeys(), tier.obstacles()) {
        (1, 1) => vec![vec![Gate, at(0), Vault, at(1)]],
        (1, 2) => vec![vec![Gate, at(0), at(1), Vault, at(2)]],
        (1, _) => vec![vec![Gate, at(0), at(1), at(2), Vault, at(3)]],
        _ => vec![vec![Gate, at(0), at(1), StairsDown], vec![StairsUp, at(2), Vault, at(3)]],
    }
}

/// Puts the people and the obstacles' tools on the map, and returns their entries in the legend.
fn furnish(building: &mut Building, people: &[Person], terms: &Terms) -> Vec<(char, Vec<LegendField>)> {
    let mut legend: Vec<(char, Vec<LegendField>)> =
        people.iter().map(|it| (it.glyph(), it.fields(terms))).collect();
    building.tiles.extend(people.iter().map(|it| (it.pos, it.glyph())));
    for chamber in &building.chambers {
        if let (Function::Obstacle(Obstacle { tool: Some(tool), .. }), Some(&pos)) =
            (chamber.function, chamber.marks.get(&'t'))
        {
            building.tiles.insert(pos, tool.glyph());
            legend.push((tool.glyph(), vec![LegendField::Item(*tool)]));
        }
    }
    legend
}

fn sentences(building: &Building, people: &[Person]) -> Vec<String> {
    let sentence = |(index, chamber): (usize, &Chamber)| {
        let Function::Obstacle(obstacle) = chamber.function else { return None };
        let keepers =
            people.iter().filter(|it| it.chamber == index).filter_map(|it| Some((it.letter?, it.name)));
        Some(capitalised(&keepers.fold(obstacle.brief.clone(), |text, (letter, name)| {
            text.replace(&format!("{{{letter}}}"), name)
        })))
    };
    building.chambers.iter().enumerate().filter_map(sentence).collect()
}

fn name_rooms(building: &Building, terms: &Terms, dice: &mut Dice) -> Vec<Room> {
    let spec = terms.place.spec();
    let mut names: Vec<&String> = spec.rooms.iter().collect();
    dice.shuffle(&mut names);
    let room = |(chamber, name): (&Chamber, &String)| {
        let name = match chamber.function {
            Function::Gate => &spec.gates[terms.seed as usize % spec.gates.len()],
            Function::Vault => &spec.vaults[terms.seed as usize % spec.vaults.len()],
            _ => name,
        };
        Room { name: format!("the {name}"), corners: chamber.corners() }
    };
    building.chambers.iter().zip(names.into_iter().cycle()).map(room).collect()
}

/// The wraith sleeps in a corner of the outer wall until the last step of pressure. It shoots, since a thief who keeps
/// walking would dodge announced blows for ever, and one shot kills, so that there is no long and hopeless fight. It has
/// no eyes, so it raises no alarm, and the exit stays open for a last run.
fn wraith(building: &Building) -> Option<Vec<LegendField>> {
    use LegendField::{At, Damage, Kind, Range, Speed};
    let corner = *building.tiles.keys().next()?;
    let asleep = LegendField::Wakes(Wakes::OnTurn(NEVER));
    Some(vec![At(corner), Kind("wraith"), Speed(400), Range(3), Damage(9), asleep])
}
