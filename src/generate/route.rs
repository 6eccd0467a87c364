//! Picks the rooms on the way through a job, and the obstacle in each. The way forks once on most storeys.

use super::building::{Function, Stage};
use super::catalogue::{OBSTACLES, Obstacle, Use};
use super::terms::{Terms, Tier};
use crate::dice::Dice;

/// The most people on one storey.
const MAX_PEOPLE: usize = 7;
/// Of this many obstacles drawn at random, the one that the career has met least often is taken.
const CANDIDATES: usize = 4;

/// A place on the way, before its obstacle is picked.
#[derive(Clone, Copy)]
enum Slot {
    Entrance,
    OpenVault,
    One(Use),
    /// Two obstacles side by side, of which the thief must pass one.
    Fork(Use),
}

/// The slots of each storey, from the top.
type Outline = &'static [&'static [Slot]];

/// A storey has six rooms, which leaves space for one fork.
fn outlines(tier: Tier) -> &'static [Outline] {
    use Slot::{Entrance, Fork, One, OpenVault};
    use Use::{Finale, FirstJob, In, Out, Vault};
    match tier.number() {
        1 => &[&[&[Entrance, Fork(FirstJob), OpenVault, One(Out)]]],
        2 | 3 => {
            &[&[&[Entrance, Fork(In), One(Vault), One(Out)]], &[&[Entrance, One(In), One(Vault), Fork(Out)]]]
        }
        4 | 5 => &[&[&[Entrance, Fork(In), One(In)], &[One(Vault), Fork(Out)]]],
        _ => &[&[&[Entrance, Fork(In), One(In)], &[One(Finale), Fork(Out)]]],
    }
}

/// The stages of each storey, in the order in which the thief comes to them. No obstacle or tool is used twice.
/// With `has_pairs`, each obstacle that cannot be avoided has at least two keepers.
pub fn choose(terms: &Terms, has_pairs: bool, dice: &mut Dice) -> Option<Vec<Vec<Stage>>> {
    let outline = dice.pick(outlines(terms.tier))?;
    let mut used = Vec::new();
    outline.iter().map(|slots| fill_storey(slots, terms, has_pairs, &mut used, dice)).collect()
}

fn fill_storey(
    slots: &[Slot],
    terms: &Terms,
    has_pairs: bool,
    used: &mut Vec<&'static Obstacle>,
    dice: &mut Dice,
) -> Option<Vec<Stage>> {
    let (mut stages, mut vacancies) = (vec![Stage::new(); slots.len()], Vec::new());
    for (index, &slot) in slots.iter().enumerate() {
        match slot {
            Slot::Entrance => stages[index].push(Function::Entrance),
            Slot::OpenVault => stages[index].push(Function::OpenVault),
            Slot::One(wanted) => vacancies.push((index, wanted)),
            Slot::Fork(wanted) => vacancies.extend([(index, wanted); 2]),
        }
    }
    // Each room has at least one person. Rooms that cannot be avoided are filled first, so they get any spare people.
    let mut spare_people = MAX_PEOPLE - vacancies.len() - stages.iter().flatten().count();
    dice.shuffle(&mut vacancies);
    let is_a_fork = |index: usize| matches!(slots[index], Slot::Fork(_));
    tiny_sort::stable::sort_by_key(&mut vacancies, |it| is_a_fork(it.0));
    for (index, wanted) in vacancies {
        // In a first job, a distraction is enough to get in, but the way out needs a trade.
        let needs_trade = terms.tier == Tier::FIRST && wanted == Use::Out;
        let ends_in_stairs = index + 1 == slots.len();
        let needs_a_pair = has_pairs && !is_a_fork(index);
        let suits = |it: &&Obstacle| {
            it.uses.contains(&wanted)
                && used.iter().all(|old| old.name != it.name && (it.tool.is_none() || old.tool != it.tool))
                && it.people.len() <= spare_people + 1
                && (it.people.len() > 1 || !needs_a_pair)
                && (it.needs_trade || !needs_trade)
                && !(it.is_locked && ends_in_stairs)
        };
        let mut choices: Vec<&Obstacle> = OBSTACLES.iter().filter(suits).collect();
        dice.shuffle(&mut choices);
        let times_met = |it: &&Obstacle| terms.met.iter().filter(|&name| *name == it.name).count();
        let obstacle = choices.into_iter().take(CANDIDATES).min_by_key(times_met)?;
        spare_people -= obstacle.people.len() - 1;
        used.push(obstacle);
        stages[index].push(Function::Obstacle(obstacle));
    }
    Some(stages)
}
