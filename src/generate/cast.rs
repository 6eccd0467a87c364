//! Peoples a storey: its watch, its loot, and whoever the second act and the clock will wake.

use super::canvas::xy;
use super::duties::{Duties, waypoints};
use super::floor::{Floor, Zone, niche};
use super::folk::{Duty, Member, hire};
use super::furnish;
use super::ladder::Trick;
use super::terms::{Act, Terms};
use crate::ai::Wakes;
use crate::dice::Dice;
use crate::grid::Pos;
use crate::level::Setting;
use crate::world::Item;

/// The first tier whose prize is behind a lock.
const LOCKS_FROM: u8 = 2;
/// The first whose rounds look wider, and remember longer.
const KEEN_FROM: u8 = 4;

/// One of these lies on each storey, well off the way.
pub const FINDS: [Item; 4] = [Item::Decoy, Item::Smoke, Item::Wedge, Item::Chalk];

pub struct Casting<'a> {
    pub terms: &'a Terms,
    pub is_top: bool,
    pub has_the_prize: bool,
    /// What it may spend on monsters beyond its guards. `None` is thinner still: it has one round, which has
    /// a partner only on the top storey.
    pub budget: Option<u32>,
    /// The turns on which the relief wakes and the wraith rises.
    pub troubles: [u32; 2],
}

impl Casting<'_> {
    /// `None` if this storey has no room for something that the terms promise.
    pub fn populate(&self, floor: &mut Floor, dice: &mut Dice) -> Option<Vec<Member>> {
        let rung = |trick| self.terms.learnt.rung(trick);
        let is_locked = self.has_the_prize && self.terms.tier.number() >= LOCKS_FROM && lock_vault(floor);
        if rung(Trick::Dark) >= 1 {
            light_every_room(floor)?;
        }
        if self.is_top && self.terms.act == Act::Barred {
            cut_postern(floor)?;
        }
        let mut roster = vec![(if rung(Trick::Dark) >= 1 { "porter" } else { "guard" }, Duty::Round)];
        roster.extend(self.has_the_prize.then_some(("guard", Duty::Keeper)));
        if let Some(budget) = self.budget {
            if self.is_top {
                roster.extend([("guard", Duty::Round), ("guard", Duty::Post)]);
            }
            roster.extend(hire(floor.place, self.terms.tier, budget, dice));
        }
        let has_a_hound = roster.iter().any(|it| it.0 == "hound");
        roster.extend((rung(Trick::Hiding) >= 1 && !has_a_hound).then_some(("hound", Duty::Prowl)));
        if roster.iter().any(|it| it.0 == "crier") {
            hang_bell(floor, dice)?;
        }

        let mut duties = Duties::new(floor, dice);
        let mut members = vec![duties.assign(roster[0].0, roster[0].1)?];
        members[0].set(Setting::Carries(if is_locked { Item::Key } else { Item::Gold }));
        // Hired monsters may all be off the route, and a hot job must be felt.
        if self.has_the_prize && self.terms.teaches.is_some() {
            members.push(duties.assign("sentry", Duty::Beat)?);
        }
        members.extend(roster[1..].iter().filter_map(|&(kind, duty)| duties.assign(kind, duty)));
        if rung(Trick::Hiding) >= 1 && members.iter().all(|it| it.kind != "hound") {
            return None;
        }
        if rung(Trick::Felling) >= 1 && (self.is_top || self.budget.is_some()) {
            pair_up(&mut members, &mut duties);
        }
        self.stage_second_act(&mut members, &mut duties)?;
        if self.is_top {
            self.wind_clock(&mut members, &mut duties)?;
        }
        // The farther off the way, the likelier it is that only time guards it.
        for (glyph, detour) in [(b'$', 0..=4), (b'$', 3..=9), (b'$', 5..=99), (b',', 0..=6), (b',', 0..=6)] {
            duties.shelve(glyph, detour);
        }
        let find = duties.dice.pick(&FINDS)?;
        duties.shelve(find.glyph() as u8, 4..=99);
        for member in
            members.iter_mut().filter(|it| it.duty == Duty::Round && self.terms.tier.number() >= KEEN_FROM)
        {
            member.set(Setting::Cone(150));
            member.set(Setting::Memory(14));
        }
        members.iter_mut().for_each(|it| self.terms.learnt.teach(it, self.terms.tier.number() > 1));
        Some(members)
    }

    fn stage_second_act(&self, members: &mut Vec<Member>, duties: &mut Duties) -> Option<()> {
        let asleep = Setting::Wakes(Wakes::WhenARelicIsTaken);
        let (entry, goal) = (duties.floor.entry, duties.floor.goal);
        match self.terms.act {
            Act::Kennels if self.has_the_prize => {
                for _ in 0..if self.terms.tier.number() >= 4 { 2 } else { 1 } {
                    let bed = duties.spot(|it, pos| it.detour(pos) <= 1 && !pos.is_near(goal, 6))?;
                    members.push(duties.enlist("hound", Duty::Prowl, bed).with([asleep.clone()]));
                }
            }
            Act::Terminator if self.has_the_prize => {
                let plinth = duties
                    .spot(|it, pos| it.detour(pos) <= 3 && !pos.is_near(goal, 7) && !pos.is_near(entry, 3))?;
                members.push(
                    duties.enlist("terminator", Duty::Prowl, plinth).with([asleep, Setting::Radar(99)]),
                );
            }
            Act::Wraith if self.has_the_prize => {
                let grave = duties.spot(|_, pos| (5..=10).contains(&pos.span(goal)))?;
                members.push(duties.enlist("wraith", Duty::Prowl, grave).with([asleep, Setting::Speed(50)]));
            }
            Act::NewRounds => {
                for member in members.iter_mut().filter(|it| it.duty == Duty::Round) {
                    if let Some(round) = duties.round(Some(entry)) {
                        member.set(Setting::SecondRound(waypoints(&round)));
                    }
                }
            }
            _ => {}
        }
        Some(())
    }

    fn wind_clock(&self, members: &mut Vec<Member>, duties: &mut Duties) -> Option<()> {
        let [relief, wraith] = self.troubles.map(|turn| Setting::Wakes(Wakes::OnTurn(turn)));
        let round = duties.round(Some(duties.floor.entry))?;
        // A sleeper cannot be drawn off, so it must not lie in the way out.
        let bed = duties
            .spot(|it, pos| it.detour(pos) >= 2 && it.floor.postern.is_none_or(|way| !way.is_near(pos, 3)))?;
        let orders = [relief, Setting::Patrol(waypoints(&round)), Setting::Pause(4)];
        members.push(duties.enlist("guard", Duty::Round, bed).with(orders));
        members.push(Member::new("wraith", Duty::Prowl, xy(0, 0)).with([wraith, Setting::Speed(100)]));
        Some(())
    }
}

/// The near way in is locked, so the short way needs a key and the long way needs timing.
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

/// A way out that is far from both the gate and the goal.
fn cut_postern(floor: &mut Floor) -> Option<()> {
    let rooms = floor.rooms.iter().filter(|room| !matches!(room.zone, Zone::Gate | Zone::Vault | Zone::Cell));
    let niches = rooms.filter_map(|room| niche(&floor.canvas, room.area));
    let postern = niches.max_by_key(|pos| pos.span(floor.entry).min(pos.span(floor.goal)))?;
    floor.canvas.cut_gate(postern, b'<');
    floor.postern = Some(postern);
    floor.remeasure()
}

/// The second of each pair starts a few steps off, and so follows the first round its round.
fn pair_up(members: &mut Vec<Member>, duties: &mut Duties) {
    let leaders: Vec<Member> = members.iter().filter(|it| it.duty == Duty::Round).take(2).cloned().collect();
    for leader in leaders {
        let orders = leader.settings.iter().filter(|it| matches!(it, Setting::Patrol(_) | Setting::Pause(_)));
        if let Some(pos) = duties.spot(|_, pos| (1..=3).contains(&pos.span(leader.pos))) {
            members.push(duties.enlist("guard", Duty::Round, pos).with(orders.cloned()));
        }
    }
}
