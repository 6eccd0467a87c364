//! The people of a job: their names, their habits, and what pressure will give them.

use super::building::{Building, Chamber, Function};
use super::catalogue::{NAMES, Part, PersonKind};
use super::terms::{Terms, Tier};
use crate::ai::{Gain, Pronoun, Routine, Steering, Wakes};
use crate::dice::Dice;
use crate::grid::{Dir, Pos};
use crate::level::LegendField;

const SERVANT_HABITS: [Routine; 9] = {
    use Routine::*;
    [Covet, Investigate, Latch, Relight, Gossip, Tail, Rouse, Relieve, Doze]
};
/// A keeper gets a random refusal only if at least this many other habits would still get the thief past its obstacle.
const OPENERS_LEFT: usize = 2;
const MAX_STEPS_OF_PRESSURE: usize = 8;

pub struct Person {
    pub name: &'static str,
    pronoun: Pronoun,
    pub pos: Pos,
    /// The index of its room.
    pub chamber: usize,
    /// The letter that marks this person in the obstacle's map. A servant has none.
    pub letter: Option<char>,
    pub part: Part,
    /// One habit from each of the part's lists. The second gives the thief a choice of what to take.
    pub habits: Vec<Routine>,
    /// The habit that this person refuses, besides those in `Terms::refused`, which every keeper refuses.
    pub refuses: Option<Routine>,
    facing: Dir,
    waypoints: Vec<Pos>,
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
                // Keepers search only briefly. A warden opens hiding places, so hiding from a search is not always
                // safe.
                let search = [Memory(6), Patience(6), OpensHiding(part.kind == PersonKind::Warden)];
                let arms = [Speed(100), Armour(2), Range(3), Ammo(3), Damage(1), Calls(12)];
                (&[Chase, Pursue, Search], arms.into_iter().chain(search).collect())
            }
            _ => (&[Chase, Pursue], vec![Sight(5), Damage(1), Calls(12), Memory(6)]),
        };
        // The porter kind carries a key by default, so a porter who carries nothing is made a guard instead.
        let kind = match part.kind {
            PersonKind::Porter if part.carries.is_none() => PersonKind::Guard,
            kind => kind,
        };
        let mut fields = vec![Kind(kind.into()), Name(self.name), Pronoun(self.pronoun), Facing(self.facing)];
        if part.kind != PersonKind::Terminator {
            fields.push(Routines([about_the_player, &self.habits, &[Return, Patrol]].concat()));
            fields.push(LegendField::Patrol(self.waypoints.iter().map(|pos| [pos.x, pos.y]).collect()));
        }
        fields.extend(traits);
        let numbers =
            [part.pause.map(Pause), part.cone.map(Cone), part.sight.map(Sight), part.lantern.map(Lantern)];
        fields.extend(numbers.into_iter().flatten().chain(part.carries.map(Carries)));
        fields.extend(is_a_keeper.then_some(Read(true)));
        let own = self.refuses.filter(|habit| !terms.refused.contains(habit));
        let refused: Vec<Routine> = terms.refused.iter().copied().chain(own).collect();
        if is_a_keeper && !self.habits.is_empty() {
            fields.extend([Refuses(refused), KeepsUsedHabit(true)]);
        }
        fields.extend(self.guards_the_way_out.then_some(LegendField::Wakes(self::Wakes::WhenARelicIsTaken)));
        fields
    }
}

pub fn cast(building: &Building, terms: &Terms, dice: &mut Dice) -> Option<Vec<Person>> {
    let (mut people, chambers) = (Vec::<Person>::new(), &building.chambers);
    for (index, chamber) in chambers.iter().enumerate() {
        let parts: Vec<(Option<char>, Part)> = match chamber.obstacle() {
            Some(obstacle) => {
                obstacle.people.iter().map(|(&letter, part)| (Some(letter), part.clone())).collect()
            }
            None => vec![(None, servant(chamber.function, terms.tier, dice))],
        };
        let guards_the_way_out = chamber.stage == building.last_stage();
        for (letter, mut part) in parts {
            if terms.tier == Tier::FIRST && !guards_the_way_out && !part.first_habits.is_empty() {
                part.habits[0] = part.first_habits.clone();
            }
            let (name, pronoun) = name_for(part.kind, &people, dice)?;
            let mut waypoints: Vec<Pos> =
                part.patrol.chars().map(|mark| chamber.marks.get(&mark).copied()).collect::<Option<_>>()?;
            if letter.is_none() && terms.tier.number() >= 3 {
                waypoints[0] = end_of_a_round(&chambers[index + 1]).unwrap_or(waypoints[0]);
            }
            let facing = chamber.turning.dir(part.facing.unwrap_or(Dir::E));
            let pos = *chamber.marks.get(&letter.unwrap_or('1'))?;
            let refuses =
                part.refuses.or_else(|| refusal(chamber, terms, dice).filter(|_| letter == Some('A')));
            people.push(Person {
                name,
                pronoun,
                pos,
                chamber: index,
                letter,
                part,
                habits: Vec::new(),
                refuses,
                facing,
                waypoints,
                guards_the_way_out,
            });
        }
    }
    deal_habits(&mut people, chambers, terms, dice);
    Some(people)
}

/// In later jobs a servant walks on into the next room, and so becomes a colleague to its keepers.
fn end_of_a_round(next: &Chamber) -> Option<Pos> {
    let door = *next.ways_in.first()?;
    Some(door.step(next.inward(door)?))
}

/// The room's openers: the habits that get the thief past its obstacle, less those that every keeper refuses.
fn openers(chamber: &Chamber, terms: &Terms) -> Vec<Routine> {
    let all = chamber.obstacle().into_iter().flat_map(|it| &it.opened_by);
    all.copied().filter(|habit| !terms.refused.contains(habit)).collect()
}

/// Picks an opener for keeper `A` to refuse, so that no single habit gets past every obstacle.
fn refusal(chamber: &Chamber, terms: &Terms, dice: &mut Dice) -> Option<Routine> {
    let openers = openers(chamber, terms);
    dice.pick(&openers).filter(|_| terms.tier.has_refusals() && openers.len() > OPENERS_LEFT)
}

fn servant(room: Function, tier: Tier, dice: &mut Dice) -> Part {
    // A servant with `latch` in the open vault would come to shut its door, and bar the way.
    let is_behind_a_door = matches!(room, Function::OpenVault);
    let mut habits = SERVANT_HABITS.to_vec();
    habits.retain(|&it| !is_behind_a_door || it != Routine::Latch);
    // A servant who tailed a keeper would never cross the thief's trail, and so could not track it.
    habits.retain(|&it| !tier.has_a_tracker() || it != Routine::Tail);
    Part {
        kind: PersonKind::Porter,
        patrol: "21".into(),
        pause: Some(dice.between(2, 4) as u32),
        habits: vec![habits; 2],
        gains: vec![Routine::Investigate, Routine::Rouse],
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

/// Gives each person their habits. Two openers of each obstacle go to people whom the thief meets before it, keepers
/// first, so that a habit taken at one obstacle can be given at the next. An opener that the thief brings counts as one
/// of the two.
fn deal_habits(people: &mut [Person], chambers: &[Chamber], terms: &Terms, dice: &mut Dice) {
    let mut dealt: Vec<Vec<Option<Routine>>> =
        people.iter().map(|it| vec![None; it.part.habits.len()]).collect();
    let mut held = terms.habits.clone();
    for (index, chamber) in chambers.iter().enumerate() {
        let mut wanted = openers(chamber, terms);
        wanted.retain(|&habit| people.iter().all(|it| it.chamber != index || it.refuses != Some(habit)));
        dice.shuffle(&mut wanted);
        let brought = held.iter().position(|habit| wanted.contains(habit)).map(|place| held.remove(place));
        wanted.retain(|&habit| Some(habit) != brought);
        let mut earlier: Vec<_> =
            people.iter().zip(&mut dealt).filter(|it| chambers[it.0.chamber].stage < chamber.stage).collect();
        tiny_sort::stable::sort_by_key(&mut earlier, |(it, _)| {
            (it.letter.is_none(), std::cmp::Reverse(chambers[it.chamber].stage))
        });
        let dealt_one = |(person, slots): &mut (&Person, &mut Vec<Option<Routine>>)| {
            let place = wanted.iter().position(|&habit| deal(habit, person, slots));
            place.map(|place| wanted.remove(place))
        };
        earlier.iter_mut().filter_map(dealt_one).take(2 - usize::from(brought.is_some())).for_each(drop);
    }
    for (person, mut slots) in people.iter_mut().zip(dealt) {
        let mut any = person.part.habits.concat();
        dice.shuffle(&mut any);
        any.into_iter().for_each(|habit| _ = deal(habit, person, &mut slots));
        person.habits = slots.into_iter().flatten().collect();
    }
}

/// Gives each servant the habits that open most obstacles, and one keeper of each obstacle a further habit, which is
/// likely to open an obstacle of the next stage.
pub fn add_openers(people: &mut [Person], chambers: &[Chamber], terms: &Terms, dice: &mut Dice) {
    let mut strongest = vec![Routine::Covet, Routine::Investigate, Routine::Gossip, Routine::Doze];
    strongest.retain(|habit| !terms.refused.contains(habit));
    for servant in people.iter_mut().filter(|it| it.letter.is_none()) {
        servant.habits = strongest.iter().copied().take(2).collect();
    }
    for (index, chamber) in chambers.iter().enumerate() {
        let next = chambers.iter().filter(|it| it.stage == chamber.stage + 1);
        let or_any = |habits: Vec<Routine>| if habits.is_empty() { strongest.clone() } else { habits };
        let mut wanted: Vec<Routine> = next.flat_map(|it| or_any(openers(it, terms))).collect();
        let mut keepers = people.iter_mut().rev().filter(|it| it.chamber == index && it.letter.is_some());
        if let Some(keeper) = keepers.find(|it| it.part.kind != PersonKind::Hound && !it.habits.is_empty()) {
            wanted.retain(|&habit| !keeper.habits.contains(&habit) && keeper.refuses != Some(habit));
            keeper.habits.extend(dice.pick(&wanted));
        }
    }
}

/// Puts the habit in an empty slot whose list has it, and returns whether there was one.
fn deal(habit: Routine, person: &Person, slots: &mut [Option<Routine>]) -> bool {
    let is_barred = slots.contains(&Some(habit)) || person.refuses == Some(habit);
    let mut empty = slots.iter_mut().zip(&person.part.habits).filter(|it| it.0.is_none() && !is_barred);
    empty.find(|it| it.1.contains(&habit)).map(|it| *it.0 = Some(habit)).is_some()
}

/// The steps of pressure. From the third job, the first sets a servant on the thief's trail. The next strengthen the
/// vault's keepers, who cannot be avoided, and then those on the ways out. Vision cones widen in stages, and always
/// leave room to trade from straight behind.
pub fn gains(people: &[Person], building: &Building, terms: &Terms, dice: &mut Dice) -> Vec<(String, Gain)> {
    let stages_to_go = |it: &Person| building.last_stage() - building.chambers[it.chamber].stage;
    let widen = |it: &Person, degrees| {
        let has_a_narrow_cone =
            it.part.cone.is_none() && !matches!(it.part.kind, PersonKind::Hound | PersonKind::Terminator);
        has_a_narrow_cone.then(|| (it.name.to_owned(), Gain::Cone(degrees)))
    };
    let new_habit = |it: &Person| {
        let habit = it.part.gains.iter().find(|&&habit| !it.habits.contains(&habit))?;
        Some((it.name.to_owned(), Gain::Habit(*habit)))
    };
    let tracker = people.iter().find(|it| it.letter.is_none() && terms.tier.has_a_tracker());
    let mut gains = Vec::from_iter(tracker.map(|it| (it.name.to_owned(), Gain::Habit(Routine::Track))));
    for stage in [1, 0] {
        let keepers = people.iter().filter(|it| stages_to_go(it) == stage);
        let mut steps: Vec<_> = keepers.flat_map(|it| [new_habit(it), widen(it, 200)]).flatten().collect();
        dice.shuffle(&mut steps);
        gains.extend(steps);
    }
    gains.extend(people.iter().filter(|it| stages_to_go(it) <= 1).filter_map(|it| widen(it, 280)));
    gains.truncate(MAX_STEPS_OF_PRESSURE);
    gains
}
