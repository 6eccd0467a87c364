//! Plans and follows a journey's route. The route is the shortest way, and does not avoid monsters that are awake.

use std::collections::{BTreeSet, VecDeque};

use super::halt::Destination;
use super::{Halt, Journey, TravelMemory};
use crate::game::{Command, Knowledge, Lock, Mood};
use crate::grid::{Dir, Flood, Pos, Ways};
use crate::level::Knack;
use crate::session::chart::Chart;
use crate::world::nodes::only_way_on;
use crate::world::{Item, Tile, by_any_door_beside};

/// The cost in steps of a sleeper's tile, so that a route makes a short detour round it.
const SLEEPER_TOLL: u32 = 4;
/// The cost of a tile that only the player may decide to cross, such as the exit.
const FORBIDDEN_TOLL: u32 = 40;

/// Which tiles a route may cross. They are tried in this order.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Passage {
    /// Open ground, shut doors, and locks that the player has a key for.
    Allowed,
    /// Anything. Such a route is never walked, and only serves to name what bars the way.
    Any,
}

/// What lies in the way on one turn.
struct Hindrances<'a> {
    knows: &'a Knowledge<'a>,
    notes: &'a TravelMemory,
    /// The tiles of the sleepers in sight. A route goes round these, and takes no account of anyone who is awake.
    sleepers: BTreeSet<Pos>,
    relics: BTreeSet<Pos>,
}

impl<'a> Hindrances<'a> {
    fn new(knows: &'a Knowledge<'a>, notes: &'a TravelMemory) -> Self {
        let sleepers =
            knows.senses().monsters().filter(|it| it.mood == Mood::Asleep).map(|it| it.pos).collect();
        Self { knows, notes, sleepers, relics: knows.relics() }
    }
}

pub struct RoutePlanner {
    journey: Journey,
    chart: Chart,
    flood: Flood,
    route: VecDeque<Pos>,
    /// Where the journey began.
    start: Pos,
}

impl RoutePlanner {
    pub fn new(journey: Journey, knows: &Knowledge) -> Self {
        let (view, here) = (knows.senses(), knows.senses().pos());
        let chart = match journey {
            Journey::Explore => Chart::of(view),
            _ => Chart::drawn(view.layout(), |pos| knows.tile(pos)),
        };
        // If the goal is on another storey, the journey goes to the stairs instead.
        let nearest_relic_storey = || {
            let storeys = knows.relics().into_iter().chain(knows.relic_carriers()).map(|pos| pos.z - here.z);
            storeys.min_by_key(|storeys| storeys.abs())
        };
        let exits =
            view.layout().positions().filter(|&pos| is_destination(Journey::ToExit, pos, &chart, knows));
        let journey = match journey {
            Journey::ToRelic if nearest_relic_storey() > Some(0) => Journey::ToWayDown,
            Journey::ToExit => match exits.map(|pos| pos.z - here.z).min_by_key(|storeys| storeys.abs()) {
                Some(..=-1) => Journey::ToWayUp,
                Some(1..) => Journey::ToWayDown,
                _ => journey,
            },
            _ => journey,
        };
        Self { journey, chart, flood: Flood::default(), route: VecDeque::new(), start: here }
    }

    /// Call after each step, with the tiles that it has shown for the first time.
    pub fn take_in(&mut self, knows: &Knowledge, fresh: &[Pos]) {
        let here = knows.senses().pos();
        self.chart.update(knows.senses());
        self.route.pop_front_if(|next| *next == here);
        if self.journey == Journey::Explore && !fresh.is_empty() {
            self.route.clear();
        }
        if self.journey == Journey::ToItem
            && self.route.is_empty()
            && (fresh.is_empty() || knows.level().known.is_empty())
        {
            self.journey = Journey::To(here);
        }
    }

    /// The next tile, and the move that goes there or opens the door on the way.
    pub fn next_step(&mut self, knows: &Knowledge, notes: &TravelMemory) -> Result<(Pos, Command), Halt> {
        let (here, ahead) = (knows.senses().pos(), Hindrances::new(knows, notes));
        let mut next = match self.journey {
            Journey::Run(dir) => self.run_on(dir, knows)?,
            _ => self.follow_route(&ahead)?,
        };
        // A diagonal step cannot cut the corner of a shut door. If travel may not open the door, it goes round by the
        // other corner.
        let corner = by_any_door_beside(here, next, |pos| self.chart.tile(pos).is_some_and(Tile::is_shut));
        if corner != next && self.bars(corner, &ahead).is_some() {
            next = next.offset(here.x - corner.x, here.y - corner.y);
            self.forbids(next, &ahead).map_or(Ok(()), Err)?;
        }
        Ok((next, self.chart.command(here, next)))
    }

    fn follow_route(&mut self, ahead: &Hindrances) -> Result<Pos, Halt> {
        let is_spoilt = |&pos: &Pos| ahead.sleepers.contains(&pos) || self.forbids(pos, ahead).is_some();
        if self.route.is_empty() || self.route.iter().any(is_spoilt) {
            if matches!(self.journey, Journey::To(goal) if goal.z != ahead.knows.senses().pos().z) {
                return Err(Halt::OtherStorey);
            }
            self.route = self.find(Passage::Allowed, ahead).ok_or_else(|| self.dead_end(ahead))?.into();
        }
        match self.route.front() {
            Some(next) if ahead.relics.contains(next) => Err(Halt::RelicAtHand),
            next => next.copied().ok_or(Halt::Arrived),
        }
    }

    /// The reason why travel may not enter this tile unasked. Locks are checked by the chart instead.
    fn forbids(&self, pos: Pos, ahead: &Hindrances) -> Option<Halt> {
        let (journey, knows) = (self.journey, ahead.knows);
        let is_for_the_exit = || {
            !matches!(journey, Journey::ToItem | Journey::ToRelic)
                && is_destination(journey, pos, &self.chart, knows)
        };
        if ahead.relics.contains(&pos) && !is_destination(journey, pos, &self.chart, knows) {
            Some(Halt::RelicInTheWay)
        } else if knows.senses().wins_at(pos) && !is_for_the_exit() {
            Some(Halt::ExitInTheWay)
        } else if self.chart.tile(pos) == Some(Tile::WedgedDoor) {
            Some(Halt::LockInTheWay)
        } else {
            ahead.notes.hunter_behind(pos).map(Halt::ShutOn)
        }
    }

    /// As [`Self::forbids`], but it also refuses a locked door.
    fn bars(&self, pos: Pos, ahead: &Hindrances) -> Option<Halt> {
        let is_locked =
            self.chart.tile(pos) == Some(Tile::LockedDoor) && !ahead.knows.level().has(Knack::Lockpick);
        is_locked.then_some(Halt::LockInTheWay).or_else(|| self.forbids(pos, ahead))
    }

    fn find(&mut self, passage: Passage, ahead: &Hindrances) -> Option<Vec<Pos>> {
        let (knows, view, journey) = (ahead.knows, ahead.knows.senses(), self.journey);
        let here = view.pos();
        // A stone that the player has thrown is a lure, so exploring does not pick it up again.
        let is_loot = |pos| match view.item(pos) {
            Some(Item::Stone) => knows.level().items.at(pos).any(|it| it == Item::Stone),
            item => item.is_some_and(|item| item != Item::Relic),
        };
        // If the player has a key, the route may lead up to a lock, where travel stops and lets them choose.
        let has_a_key = view.player().stock(Item::Key) > 0 && journey != Journey::Explore;
        self.chart.passes_locks = passage == Passage::Any || has_a_key || knows.level().has(Knack::Lockpick);
        let (mut flood, chart, watched) = (std::mem::take(&mut self.flood), &self.chart, view.watched());
        let is_goal = |pos| match journey {
            Journey::Explore => {
                pos != here
                    && (chart.is_frontier(pos)
                        || passage == Passage::Allowed && is_loot(pos) && !watched.contains(&pos))
            }
            _ => is_destination(journey, pos, chart, knows),
        };
        let toll = |pos: Pos| {
            if pos.z != here.z {
                None
            } else if self.forbids(pos, ahead).is_some() {
                (passage == Passage::Any).then_some(FORBIDDEN_TOLL)
            } else {
                Some(if ahead.sleepers.contains(&pos) { SLEEPER_TOLL } else { 1 })
            }
        };
        let found = chart.route(&mut flood, here, toll, is_goal);
        self.flood = flood;
        found.or_else(|| self.route_to_frontier(knows).filter(|_| passage == Passage::Allowed))
    }

    /// If the goal's place is known but no route to it is, returns a route to the most promising edge of the known map.
    /// One such goal is a job's gate, for a player who has left by a window. This reuses the last search's flood fill.
    fn route_to_frontier(&self, knows: &Knowledge) -> Option<Vec<Pos>> {
        let (view, here, journey, chart) = (knows.senses(), knows.senses().pos(), self.journey, &self.chart);
        let (level, layout) = (knows.level(), view.layout());
        let gate = level.known.first().map(|_| &level.start);
        let mut marked = level.known.iter().chain(gate);
        let goal = *marked.find(|pos| pos.z == here.z && is_destination(journey, **pos, chart, knows))?;
        let promise = |pos: Pos| Some((2 * self.flood.steps(layout, pos)? + 3 * pos.span(goal), pos));
        let edges = layout.storey(here.z).filter(|&pos| pos != here && chart.is_frontier(pos));
        let edge = edges.filter_map(promise).min()?.1;
        Some(self.flood.route(layout, edge))
    }

    fn dead_end(&mut self, ahead: &Hindrances) -> Halt {
        let (view, here) = (ahead.knows.senses(), ahead.knows.senses().pos());
        let barred_route = self.find(Passage::Any, ahead).unwrap_or_default();
        if let Some(halt) = barred_route.into_iter().find_map(|pos| self.bars(pos, ahead)) {
            return halt;
        }
        let is_unfinished = |pos| self.chart.is_open_at(pos) && self.chart.is_frontier(pos);
        match self.journey {
            Journey::Explore if view.layout().storey(here.z).any(is_unfinished) => Halt::RestOutOfReach,
            Journey::Explore => Halt::Explored,
            Journey::ToWayUp => Halt::NoGoal(Destination::WayUp),
            Journey::ToWayDown => Halt::NoGoal(Destination::WayDown),
            Journey::ToExit => Halt::NoGoal(Destination::Exit),
            Journey::ToItem => Halt::NoGoal(Destination::Item),
            Journey::ToRelic => Halt::NoGoal(Destination::Relic),
            Journey::To(_) | Journey::Run(_) | Journey::Bide | Journey::Watch => Halt::NoWay,
        }
    }

    /// The next tile of a run. A run stops at doors, stairs and exits, and where a side passage opens.
    fn run_on(&mut self, mut dir: Dir, knows: &Knowledge) -> Result<Pos, Halt> {
        let (chart, here) = (&self.chart, knows.senses().pos());
        let tile = |pos| chart.tile(pos).unwrap_or(Tile::Wall);
        let has_set_out = here != self.start;
        if has_set_out {
            let opens = |side| {
                chart.is_open_at(here.step(side)) && !chart.is_open_at(here.step(side).step(dir.opposite()))
            };
            match only_way_on(chart, here, dir) {
                _ if tile(here).is_door() || tile(here).is_way() => return Err(Halt::RunsInto(tile(here))),
                Some(onward) => dir = onward,
                None if dir.sides().into_iter().any(opens) && !dir.is_diagonal() => {
                    return Err(Halt::SidePassage);
                }
                None => {}
            }
            self.journey = Journey::Run(dir);
        }
        let next = here.step(dir);
        if knows.senses().wins_at(next)
            || has_set_out && tile(next).is_shut()
            || !costs_nothing_to_enter(tile(next))
        {
            Err(Halt::RunsInto(tile(next)))
        } else if !chart.exits(here).contains(&next) {
            Err(Halt::RunsIntoACorner)
        } else if knows.item(next) == Some(Item::Relic) {
            Err(Halt::RelicInTheWay)
        } else {
            Ok(next)
        }
    }
}

fn is_destination(journey: Journey, pos: Pos, chart: &Chart, knows: &Knowledge) -> bool {
    let view = knows.senses();
    let is = |tiles: [Tile; 2]| {
        chart.tile(pos).is_some_and(|tile| tiles.contains(&tile)) && view.lock_at(pos) != Some(Lock::Barred)
    };
    match journey {
        Journey::Explore | Journey::Run(_) | Journey::Bide | Journey::Watch => false,
        Journey::To(goal) => pos == goal,
        Journey::ToRelic => {
            knows.item(pos) == Some(Item::Relic) || knows.relic_carriers().any(|it| it == pos)
        }
        Journey::ToWayUp => is([Tile::StairsUp, Tile::ExitUp]),
        Journey::ToWayDown => is([Tile::StairsDown, Tile::ExitDown]),
        Journey::ToExit => is([Tile::ExitUp, Tile::ExitDown]),
        Journey::ToItem => knows.item(pos).is_some(),
    }
}

/// Whether a step into this tile uses no key, removes no wedge and puts out no lamp.
fn costs_nothing_to_enter(tile: Tile) -> bool {
    !tile.is_solid() && !matches!(tile, Tile::LockedDoor | Tile::WedgedDoor)
}
