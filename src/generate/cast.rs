//! The people of a job: their names, their habits, and what pressure will give them.

use super::building::{Building, Chamber, Function};
use super::catalogue::{NAMES, Obstacle, Part, PersonKind};
use super::terms::{Terms, Tier};
use crate::ai::{Gain, Pronoun, Routine, Steering, Wakes};
use crate::dice::Dice;
use crate::grid::{Dir, Pos};
use crate::level::LegendField;

/// The most people on one storey.
const MOST_PEOPLE: usize = 7;
const SERVANT_HABITS: [Routine; 9] = {
    use Routine::*;
    [Covet, Investigate, Latch, Relight, Gossip, Tail, Rouse, Relieve, Doze]
};
/// The second habits that leave a keeper on its post until the thief sets them off.
const SPARE_HABITS: [Routine; 3] = [Routine::Covet, Routine::Investigate, Routine::Relight];
/// The most turns that pressure takes to reach its last step, the wraith.
const TURNS_TO_THE_WRAITH: u32 = 300;

pub struct Person {
    pub name: &'static str,
    pronoun: Pronoun,
    pub pos: Pos,
    /// The index of its room.
    pub chamber: usize,
    /// The letter that stands for it in its obstacle. A servant has none.
    pub letter: Option<char>,
    pub part: Part,
    /// The habit that its part calls for comes first. A second gives the thief a choice of what to take.
    pub habits: Vec<Routine>,
    facing: Dir,
    waypoints: Vec<Pos>,
    is_read: bool,
    /// Whether it sleeps until the relic is taken.
    pub guards_the_way_out: bool,
}

impl Person {
    pub fn glyph(&self) -> char {
        self.name.chars().next().unwrap_or('g')
    }

    pub fn fields(&self, terms: &Terms) -> Vec<LegendField> {
        use LegendField::*;
        use Routine::{Charge, Chase, Hunt, Patrol, Pursue, Return, Search};
        let (part, is_a_keeper) = (&self.part, self.letter.is_some());
        let (about_the_player, traits): (&[Routine], _) = match part.kind {
            PersonKind::Terminator => (&[Hunt], vec![Damage(3)]),
            PersonKind::Hound => (&[], vec![Sight(0), Damage(2), Calls(0), Invulnerable(true)]),
            PersonKind::Sentry => (&[Charge], vec![Cone(90), Steering(self::Steering::Path), Armour(2)]),
            PersonKind::Archer => (&[Chase, Pursue], vec![Armour(2)]),
            _ if is_a_keeper => {
                // A search is short, and opens hiding places, so that sitting it out is neither long nor safe.
                let search = [Memory(6), Patience(10), OpensHiding(true)];
                let arms = [Speed(100), Armour(2), Range(3), Ammo(3), Damage(1), Calls(12)];
                (&[Chase, Pursue, Search], arms.into_iter().chain(search).collect())
            }
            _ => (&[Chase, Pursue], vec![Sight(5), Damage(1), Calls(12), Memory(6)]),
        };
        // These two kinds have a key or a lantern unless told otherwise, so another kind stands in for them.
        let kind = match part.kind {
            PersonKind::Porter if part.carries.is_none() => PersonKind::Guard,
            PersonKind::Jailer => PersonKind::Warden,
            kind => kind,
        };
        let mut fields = vec![Kind(kind.into()), Name(self.name), Pronoun(self.pronoun), Facing(self.facing)];
        if part.kind != PersonKind::Terminator {
            fields.push(Routines([about_the_player, &self.habits, &[Return, Patrol]].concat()));
            fields.push(LegendField::Patrol(self.waypoints.iter().map(|pos| [pos.x, pos.y]).collect()));
        }
        fields.extend(traits);
        fields.extend(
            [part.pause.map(Pause), part.cone.map(Cone), part.sight.map(Sight), part.carries.map(Carries)]
                .into_iter()
                .flatten(),
        );
        fields.extend(self.is_read.then_some(Read(true)));
        fields.extend((is_a_keeper && !self.habits.is_empty()).then(|| Refuses(terms.refused.clone())));
        fields.extend(self.guards_the_way_out.then_some(LegendField::Wakes(self::Wakes::WhenARelicIsTaken)));
        fields
    }
}

pub fn cast(building: &Building, terms: &Terms, dice: &mut Dice) -> Option<Vec<Person>> {
    let (mut people, chambers) = (Vec::<Person>::new(), &building.chambers);
    let keepers_on = |z: i32| -> usize {
        let count = |it: &Chamber| {
            if let Function::Obstacle(obstacle) = it.function { obstacle.people.len() } else { 0 }
        };
        chambers.iter().filter(|it| it.centre.z == z).map(count).sum()
    };
    for (index, chamber) in chambers.iter().enumerate() {
        let servants = people.iter().filter(|it| it.letter.is_none() && it.pos.z == chamber.centre.z).count();
        let parts: Vec<(Option<char>, Part)> = match chamber.function {
            Function::Obstacle(obstacle) => {
                obstacle.people.iter().map(|(&letter, part)| (Some(letter), part.clone())).collect()
            }
            Function::Side | Function::StairsDown => Vec::new(),
            _ if servants + keepers_on(chamber.centre.z) >= MOST_PEOPLE => Vec::new(),
            _ => vec![(None, servant(chamber.function, dice))],
        };
        for (letter, mut part) in parts {
            let guards_the_way_out = index + 1 == chambers.len();
            if terms.tier == Tier::FIRST && !guards_the_way_out && !part.first_habits.is_empty() {
                part.habits = part.first_habits.clone();
            }
            let (name, pronoun) = name_for(part.kind, &people, dice)?;
            let mut waypoints: Vec<Pos> =
                part.patrol.chars().map(|mark| chamber.marks.get(&mark).copied()).collect::<Option<_>>()?;
            if letter.is_none() && matches!(chamber.function, Function::Gate | Function::StairsUp) {
                waypoints[0] = end_of_a_round(&chambers[index + 1..], terms.tier).unwrap_or(waypoints[0]);
            }
            // The brief tells of every obstacle, but in later jobs only the last two have been read.
            let obstacles_ahead = chambers[index + 1..]
                .iter()
                .filter(|it| matches!(it.function, Function::Obstacle(_)))
                .count();
            let is_read = letter.is_some() && (obstacles_ahead < 2 || terms.tier.number() < 4);
            let facing = chamber.turning.dir(part.facing.unwrap_or(Dir::E));
            let pos = *chamber.marks.get(&letter.unwrap_or('1'))?;
            people.push(Person {
                name,
                pronoun,
                pos,
                chamber: index,
                letter,
                part,
                habits: Vec::new(),
                facing,
                waypoints,
                is_read,
                guards_the_way_out,
            });
        }
    }
    deal_habits(&mut people, chambers, terms, dice);
    let is_staffed =
        people.len() >= 4 && (0..2).all(|z| people.iter().filter(|it| it.pos.z == z).count() <= MOST_PEOPLE);
    is_staffed.then_some(people)
}

/// From the third tier, the first servant of a storey walks on into the obstacles, as far as the first lock.
fn end_of_a_round(ahead: &[Chamber], tier: Tier) -> Option<Pos> {
    let rooms = [0, 0, 1, 1, 2, 2][usize::from(tier.number()) - 1];
    let obstacles = ahead.iter().filter_map(|it| {
        if let Function::Obstacle(obstacle) = it.function { Some((it, obstacle)) } else { None }
    });
    let mut end = None;
    for (chamber, obstacle) in obstacles.take(rooms).take_while(|it| it.0.centre.z == ahead[0].centre.z) {
        let door = chamber.way_in?;
        let inward = Dir::STRAIGHT.into_iter().find(|&dir| door.step(dir).is_near(chamber.centre, 3))?;
        end = Some(door.step(inward));
        if obstacle.is_locked || obstacle.tool.is_some() || chamber.centre.z > 0 {
            break;
        }
    }
    end
}

fn servant(room: Function, dice: &mut Dice) -> Part {
    // One who paced behind a door and came to shut it would bar the way.
    let is_behind_a_door = matches!(room, Function::Vault);
    let pause = Some(dice.between(2, 4) as u32);
    let gains = vec![Routine::Investigate, Routine::Rouse];
    Part {
        kind: PersonKind::Porter,
        patrol: "21".into(),
        pause,
        habits: SERVANT_HABITS.into_iter().filter(|&it| !is_behind_a_door || it != Routine::Latch).collect(),
        gains,
        ..Part::default()
    }
}

fn name_for(kind: PersonKind, people: &[Person], dice: &mut Dice) -> Option<(&'static str, Pronoun)> {
    let (names, pronoun) = match kind {
        PersonKind::Hound | PersonKind::Terminator => (&NAMES.it, Pronoun::It),
        _ if dice.chance(50) => (&NAMES.he, Pronoun::He),
        _ => (&NAMES.she, Pronoun::She),
    };
    // The wraith is drawn as W.
    let is_free =
        |name: &&str| !name.starts_with('W') && people.iter().all(|it| !name.starts_with(it.glyph()));
    Some((dice.pick(&names.iter().map(String::as_str).filter(is_free).collect::<Vec<_>>())?, pronoun))
}

/// Gives each person their habits. For each obstacle, habits that open it go to people whom the thief meets before it,
/// with keepers first: a habit that is taken at one obstacle is then the one to give at the next.
fn deal_habits(people: &mut [Person], chambers: &[Chamber], terms: &Terms, dice: &mut Dice) {
    let mut held = terms.habits.clone();
    for (index, chamber) in chambers.iter().enumerate() {
        let Function::Obstacle(Obstacle { opened_by, .. }) = chamber.function else { continue };
        let mut wanted: Vec<Routine> =
            opened_by.iter().copied().filter(|habit| !terms.refused.contains(habit)).collect();
        dice.shuffle(&mut wanted);
        let brought = held.iter().position(|habit| wanted.contains(habit)).map(|place| held.remove(place));
        wanted.retain(|&habit| Some(habit) != brought);
        let mut earlier: Vec<&mut Person> =
            people.iter_mut().filter(|it| it.chamber < index && it.habits.is_empty()).collect();
        earlier.sort_by_key(|it| (it.letter.is_none(), std::cmp::Reverse(it.chamber)));
        let mut missing = if brought.is_some() { 1 } else { 2 };
        for person in earlier {
            if let Some(place) =
                wanted.iter().position(|habit| missing > 0 && person.part.habits.contains(habit))
            {
                person.habits.push(wanted.remove(place));
                missing -= 1;
            }
        }
    }
    for person in people {
        if person.habits.is_empty() {
            person.habits.extend(dice.pick(&person.part.habits));
        }
        let spares: &[Routine] = match person.letter {
            None => &person.part.habits,
            Some('B') if !person.habits.is_empty() && !person.guards_the_way_out => &SPARE_HABITS,
            Some(_) => &[],
        };
        let spares: Vec<Routine> = spares.iter().copied().filter(|it| !person.habits.contains(it)).collect();
        person.habits.extend(dice.pick(&spares));
    }
}

/// The steps of pressure before the wraith. Cones widen by degrees, so that nobody sees all round at once.
pub fn gains(people: &[Person], terms: &Terms, dice: &mut Dice) -> Vec<(String, Gain)> {
    let has_a_narrow_cone = |it: &&Person| {
        it.part.cone.is_none() && !matches!(it.part.kind, PersonKind::Hound | PersonKind::Terminator)
    };
    let widen = |degrees| {
        people.iter().filter(has_a_narrow_cone).map(move |it| (it.name.to_owned(), Gain::Cone(degrees)))
    };
    let new_habit = |it: &Person| {
        let habit = it.part.gains.iter().find(|&&habit| !it.habits.contains(&habit))?;
        Some((it.name.to_owned(), Gain::Habit(*habit)))
    };
    let mut gains: Vec<(String, Gain)> = people.iter().filter_map(new_habit).chain(widen(150)).collect();
    dice.shuffle(&mut gains);
    gains.extend(widen(210).chain(widen(270)));
    gains.truncate((TURNS_TO_THE_WRAITH / terms.turns_of_grace()) as usize - 1);
    gains
}
