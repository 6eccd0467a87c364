//! Fills a storey with its guards, its loot, and the sleeping monsters that the prize or the clock will wake.

use super::ladder::Trick;
use super::placement::{Placement, waypoints};
use super::roster::{Duty, JobMonster, hire};
use super::storey::canvas::xy;
use super::storey::floor::{Floor, niche};
use super::storey::furnish;
use super::storey::room::Zone;
use super::terms::{SecondAct, Terms};
use crate::ai::Wakes;
use crate::dice::Dice;
use crate::grid::Pos;
use crate::level::LegendField::{self, Carries, Cone, Memory, Patrol, Pause, Radar, SecondRound, Speed};
use crate::world::Item;

/// The first tier whose prize is behind a lock.
const LOCKS_FROM: u8 = 2;
/// The first tier whose patrols have a wider cone and a longer memory.
const KEEN_FROM: u8 = 4;

/// One of these lies on each storey, well off the way.
pub const FINDS: [Item; 4] = [Item::Decoy, Item::Smoke, Item::Wedge, Item::Chalk];

pub struct Populator<'a> {
    pub terms: &'a Terms,
    pub is_top: bool,
    pub has_the_prize: bool,
    /// The points to spend on monsters beyond the fixed guards. `None` leaves out the optional guards too.
    pub budget: Option<u32>,
    /// The turns on which an extra guard and a wraith wake up.
    pub wake_turns: [u32; 2],
}

impl Populator<'_> {
    /// Returns the storey's monsters, or `None` if it has no room for something that the terms promise.
    pub fn populate(&self, floor: &mut Floor, dice: &mut Dice) -> Option<Vec<JobMonster>> {
        let rung = |trick| self.terms.learnt.rung(trick);
        let is_locked = self.has_the_prize && self.terms.tier.number() >= LOCKS_FROM && lock_vault(floor);
        if rung(Trick::Dark) >= 1 {
            light_every_room(floor)?;
        }
        if self.is_top && self.terms.act == SecondAct::Barred {
            cut_postern(floor)?;
        }
        let mut roster = vec![(if rung(Trick::Dark) >= 1 { "porter" } else { "guard" }, Duty::Round)];
        roster.extend(self.has_the_prize.then_some(("guard", Duty::Keeper)));
        if let Some(budget) = self.budget {
            if self.is_top {
                roster.extend([("guard", Duty::Round), ("guard", Duty::Stationed)]);
            }
            roster.extend(hire(floor.place, self.terms.tier, budget, dice));
        }
        let has_a_hound = roster.iter().any(|it| it.0 == "hound");
        roster.extend((rung(Trick::Hiding) >= 1 && !has_a_hound).then_some(("hound", Duty::Roam)));
        if roster.iter().any(|it| it.0 == "crier") {
            hang_bell(floor, dice)?;
        }

        let mut placement = Placement::new(floor, dice);
        let mut monsters = vec![placement.assign(roster[0].0, roster[0].1)?];
        monsters[0].set(Carries(if is_locked { Item::Key } else { Item::Gold }));
        // A job that teaches a knack must be harder, and the extra monsters may all be off the player's route.
        if self.has_the_prize && self.terms.teaches.is_some() {
            monsters.push(placement.assign("sentry", Duty::Pacing)?);
        }
        monsters.extend(roster[1..].iter().filter_map(|&(kind, duty)| placement.assign(kind, duty)));
        if rung(Trick::Hiding) >= 1 && monsters.iter().all(|it| it.kind != "hound") {
            return None;
        }
        if rung(Trick::Felling) >= 1 && (self.is_top || self.budget.is_some()) {
            pair_up(&mut monsters, &mut placement);
        }
        self.stage_second_act(&mut monsters, &mut placement)?;
        if self.is_top {
            self.add_timed_monsters(&mut monsters, &mut placement)?;
        }
        // Loot goes at several distances from the main route. Far from it, the only cost may be the time to fetch
        // it.
        for (glyph, detour) in [(b'$', 0..=4), (b'$', 3..=9), (b'$', 5..=99), (b',', 0..=6), (b',', 0..=6)] {
            placement.place_loot(glyph, detour);
        }
        let find = placement.dice.pick(&FINDS)?;
        placement.place_loot(find.glyph() as u8, 4..=99);
        for monster in
            monsters.iter_mut().filter(|it| it.duty == Duty::Round && self.terms.tier.number() >= KEEN_FROM)
        {
            monster.set(Cone(150));
            monster.set(Memory(14));
        }
        monsters.iter_mut().for_each(|it| self.terms.learnt.teach(it, self.terms.tier.number() > 1));
        Some(monsters)
    }

    fn stage_second_act(&self, monsters: &mut Vec<JobMonster>, placement: &mut Placement) -> Option<()> {
        let asleep = LegendField::Wakes(Wakes::WhenARelicIsTaken);
        let (entry, goal) = (placement.floor.entry, placement.floor.goal);
        match self.terms.act {
            SecondAct::Kennels if self.has_the_prize => {
                for _ in 0..if self.terms.tier.number() >= 4 { 2 } else { 1 } {
                    let bed = placement.spot(|it, pos| it.detour(pos) <= 1 && !pos.is_near(goal, 6))?;
                    monsters.push(placement.add_at("hound", Duty::Roam, bed).with([asleep.clone()]));
                }
            }
            SecondAct::Terminator if self.has_the_prize => {
                let plinth = placement
                    .spot(|it, pos| it.detour(pos) <= 3 && !pos.is_near(goal, 7) && !pos.is_near(entry, 3))?;
                monsters.push(placement.add_at("terminator", Duty::Roam, plinth).with([asleep, Radar(99)]));
            }
            SecondAct::Wraith if self.has_the_prize => {
                let grave = placement.spot(|_, pos| (5..=10).contains(&pos.span(goal)))?;
                monsters.push(placement.add_at("wraith", Duty::Roam, grave).with([asleep, Speed(50)]));
            }
            SecondAct::NewRounds => {
                for monster in monsters.iter_mut().filter(|it| it.duty == Duty::Round) {
                    if let Some(round) = placement.round(Some(entry)) {
                        monster.set(SecondRound(waypoints(&round)));
                    }
                }
            }
            _ => {}
        }
        Some(())
    }

    fn add_timed_monsters(&self, monsters: &mut Vec<JobMonster>, placement: &mut Placement) -> Option<()> {
        let [relief, wraith] = self.wake_turns.map(|turn| LegendField::Wakes(Wakes::OnTurn(turn)));
        let round = placement.round(Some(placement.floor.entry))?;
        // A sleeping guard cannot be lured away, so it must not block the way out.
        let bed = placement
            .spot(|it, pos| it.detour(pos) >= 2 && it.floor.postern.is_none_or(|way| !way.is_near(pos, 3)))?;
        let orders = [relief, Patrol(waypoints(&round)), Pause(4)];
        monsters.push(placement.add_at("guard", Duty::Round, bed).with(orders));
        monsters.push(JobMonster::new("wraith", Duty::Roam, xy(0, 0)).with([wraith, Speed(100)]));
        Some(())
    }
}

/// Locks the vault's nearest door, so that the short route needs a key. Returns whether it could.
fn lock_vault(floor: &mut Floor) -> bool {
    let doorways = floor.vault().doorways(&floor.canvas).into_iter();
    let doors = doorways.filter(|&pos| floor.canvas.is_threshold(pos));
    let Some(door) = doors.min_by_key(|&pos| floor.from_entry.steps(pos)) else { return false };
    let before = floor.canvas.clone();
    floor.canvas.set(door, b'L');
    let is_done = floor.remeasure().is_some();
    if !is_done {
        floor.canvas = before;
    }
    is_done
}

fn light_every_room(floor: &mut Floor) -> Option<()> {
    for room in floor.rooms.iter().filter(|room| room.zone != Zone::Gate) {
        furnish::light(&mut floor.canvas, room.area, floor.entry);
    }
    floor.remeasure()
}

fn hang_bell(floor: &mut Floor, dice: &mut Dice) -> Option<()> {
    let rooms = floor.rooms.iter().filter(|room| !matches!(room.zone, Zone::Gate | Zone::Vault | Zone::Cell));
    let mut corners: Vec<Pos> = rooms.flat_map(|room| room.area.corners()).collect();
    dice.shuffle(&mut corners);
    corners.into_iter().find(|&pos| furnish::stand(&mut floor.canvas, pos, b'A', floor.entry))?;
    floor.remeasure()
}

/// Cuts a second exit, far from both the entry and the goal.
fn cut_postern(floor: &mut Floor) -> Option<()> {
    let rooms = floor.rooms.iter().filter(|room| !matches!(room.zone, Zone::Gate | Zone::Vault | Zone::Cell));
    let niches = rooms.filter_map(|room| niche(&floor.canvas, room.area));
    let postern = niches.max_by_key(|pos| pos.span(floor.entry).min(pos.span(floor.goal)))?;
    floor.canvas.cut_gate(postern, b'<');
    floor.postern = Some(postern);
    floor.remeasure()
}

/// Gives up to two patrolling guards a partner, who starts a few steps away and walks the same waypoints.
fn pair_up(monsters: &mut Vec<JobMonster>, placement: &mut Placement) {
    let leaders: Vec<JobMonster> =
        monsters.iter().filter(|it| it.duty == Duty::Round).take(2).cloned().collect();
    for leader in leaders {
        let orders = leader.fields.iter().filter(|it| matches!(it, Patrol(_) | Pause(_)));
        if let Some(pos) = placement.spot(|_, pos| (1..=3).contains(&pos.span(leader.pos))) {
            monsters.push(placement.add_at("guard", Duty::Round, pos).with(orders.cloned()));
        }
    }
}
