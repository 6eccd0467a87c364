//! Plans a journey's route, and follows it until something known makes it unsafe.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::halt::{Destination, Obstacle, WayRound};
use super::{Halt, Journey, TravelMemory};
use crate::ai::MonsterId;
use crate::game::{Command, Knowledge, Lock};
use crate::grid::{Dir, Flood, Pos, Ways};
use crate::level::Knack;
use crate::session::chart::Chart;
use crate::world::nodes::only_way_on;
use crate::world::{Item, Tile, by_any_door_beside};

/// On a route that may cross watched tiles, each of them costs this many steps.
const WATCHED_TOLL: u32 = 4;
/// The cost of a tile that only the player may decide to cross, such as the exit.
const FORBIDDEN_TOLL: u32 = 40;
/// Travel asks before it takes a safe route that is more than this many steps longer than a watched one.
const LONGEST_DETOUR: u32 = 15;

/// Which tiles a route may cross. The levels are tried in this order.
#[derive(Clone, Copy, PartialEq, Eq)]
enum RiskLevel {
    Safe,
    /// The route may cross watched tiles, which may be clear on arrival, and locks that the player has a key for.
    Watched,
    /// The route may cross anything. It is never walked, and only serves to name what bars the way.
    Anything,
}

/// What lies in the way on one turn.
struct Hindrances<'a> {
    knows: &'a Knowledge<'a>,
    notes: &'a TravelMemory,
    /// The tiles of the monsters in sight.
    taken: BTreeSet<Pos>,
    sentries: BTreeMap<Pos, (MonsterId, Pos)>,
    relics: BTreeSet<Pos>,
}

impl<'a> Hindrances<'a> {
    fn new(knows: &'a Knowledge<'a>, notes: &'a TravelMemory) -> Self {
        let taken = knows.senses().monsters().map(|it| it.pos).collect();
        Self { knows, notes, taken, sentries: notes.barred_by_sentries(knows), relics: knows.relics() }
    }

    fn is_risky(&self, pos: Pos) -> bool {
        self.notes.was_watched(pos) && self.knows.senses().player().invisible == 0
            || self.taken.contains(&pos)
            || self.sentries.contains_key(&pos)
    }
}

struct Route {
    tiles: Vec<Pos>,
    /// How far from the goal the route ends, if it only leads to the edge of the known map.
    short_by: u32,
}

pub struct RoutePlanner {
    journey: Journey,
    chart: Chart,
    flood: Flood,
    route: VecDeque<Pos>,
    /// How far from the goal the route ends.
    short_by: u32,
    /// Where the journey began.
    start: Pos,
    /// The long safe route and its first tile, if a shorter watched route was chosen in its place.
    way_round: Option<(WayRound, Pos)>,
}

impl RoutePlanner {
    pub fn new(journey: Journey, knows: &Knowledge) -> Self {
        let (view, here) = (knows.senses(), knows.senses().pos());
        let chart = match journey {
            Journey::Explore => Chart::of(view),
            _ => Chart::drawn(view.layout(), |pos| knows.tile(pos)),
        };
        // A goal on another storey is sought by the stairs.
        let is_a_relic_below = |pos: &Pos| pos.z > here.z && knows.item(*pos) == Some(Item::Relic);
        let exits =
            view.layout().positions().filter(|&pos| is_destination(Journey::ToExit, pos, &chart, knows));
        let journey = match journey {
            Journey::ToRelic if knows.level().known.iter().any(is_a_relic_below) => Journey::ToWayDown,
            Journey::ToExit => match exits.map(|pos| pos.z - here.z).min_by_key(|storeys| storeys.abs()) {
                Some(..=-1) => Journey::ToWayUp,
                Some(1..) => Journey::ToWayDown,
                _ => journey,
            },
            _ => journey,
        };
        Self {
            journey,
            chart,
            flood: Flood::default(),
            route: VecDeque::new(),
            short_by: 0,
            start: here,
            way_round: None,
        }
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
        // A diagonal step cannot pass a shut door. If travel may not open that one, it goes by the other corner.
        let corner = by_any_door_beside(here, next, |pos| self.chart.tile(pos).is_some_and(Tile::is_shut));
        if corner != next && self.bars(corner, &ahead).is_some() {
            next = next.offset(here.x - corner.x, here.y - corner.y);
            self.forbids(next, &ahead).map_or(Ok(()), Err)?;
        }
        Ok((next, self.chart.command(here, next)))
    }

    /// The long safe route from here, if there is one and it does not begin on the blocked tile.
    pub fn way_round(&mut self, blocked: Pos, knows: &Knowledge, notes: &TravelMemory) -> Option<WayRound> {
        self.way_round.take()?;
        let _ = self.plan(&Hindrances::new(knows, notes));
        self.way_round.filter(|it| it.1 != blocked).map(|it| it.0)
    }

    fn follow_route(&mut self, ahead: &Hindrances) -> Result<Pos, Halt> {
        let (knows, view, notes) = (ahead.knows, ahead.knows.senses(), ahead.notes);
        let is_spoilt = |&pos: &Pos| {
            view.sees(pos) && ahead.is_risky(pos)
                || ahead.sentries.contains_key(&pos)
                || self.forbids(pos, ahead).is_some()
        };
        if self.route.is_empty() || self.route.iter().any(is_spoilt) {
            let route = self.plan(ahead)?;
            (self.route, self.short_by) = (route.tiles.into(), route.short_by);
        }
        let next = self.route.front().copied().ok_or(Halt::Arrived)?;
        let left = self.length(&self.route, self.short_by);
        if notes.is_overdue_on(knows.turn().saturating_add(left)) {
            Err(Halt::Overrun(left))
        } else {
            Ok(next)
        }
    }

    /// The turns that a route takes, with its doors, and a guess at the steps that are left beyond its end.
    fn length<'a>(&self, tiles: impl IntoIterator<Item = &'a Pos>, short_by: u32) -> u32 {
        let turns = |&pos: &Pos| 1 + u32::from(self.chart.tile(pos).is_some_and(Tile::is_shut));
        tiles.into_iter().map(turns).sum::<u32>() + short_by * 3 / 2
    }

    fn takes_any_detour(&self, notes: &TravelMemory) -> bool {
        notes.goes_round || self.journey == Journey::Explore
    }

    fn plan(&mut self, ahead: &Hindrances) -> Result<Route, Halt> {
        self.way_round = None;
        if matches!(self.journey, Journey::To(goal) if goal.z != self.start.z) {
            return Err(Halt::OtherStorey);
        }
        let safe = self.find(RiskLevel::Safe, ahead);
        let is_settled = self.takes_any_detour(ahead.notes) && safe.is_some();
        let watched = if is_settled { None } else { self.find(RiskLevel::Watched, ahead) };
        let (safe, watched) = match (safe, watched) {
            (Some(safe), Some(watched)) => (safe, watched),
            (Some(route), None) | (None, Some(route)) => return Ok(route),
            (None, None) => return Err(self.dead_end(ahead)),
        };
        // If the goal itself is watched, looking for a safe route to it would lead all over the map.
        if safe.short_by > 0 && watched.short_by == 0 {
            return Ok(watched);
        }
        let steps = self.length(&safe.tiles, safe.short_by);
        let extra = steps.saturating_sub(self.length(&watched.tiles, watched.short_by));
        if extra <= LONGEST_DETOUR {
            return Ok(safe);
        }
        let way_round = WayRound { steps, extra };
        self.way_round = Some((way_round, safe.tiles[0]));
        // A sentry will not move away, so the player is asked at the fork, and need not walk back to it.
        match watched.tiles.iter().find_map(|pos| ahead.sentries.get(pos)) {
            Some(&(id, pos)) if safe.tiles[0] != watched.tiles[0] => {
                Err(Halt::Blocked(Obstacle::Sentry(id, pos), Some(way_round)))
            }
            _ => Ok(watched),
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

    fn find(&mut self, risk: RiskLevel, ahead: &Hindrances) -> Option<Route> {
        let (knows, view, journey) = (ahead.knows, ahead.knows.senses(), self.journey);
        let here = view.pos();
        // A stone that the player has thrown is a lure, so exploring does not pick it up again.
        let is_loot = |pos| match view.item(pos) {
            Some(Item::Stone) => knows.level().items.at(pos).any(|it| it == Item::Stone),
            item => item.is_some_and(|item| item != Item::Relic),
        };
        // If the player has a key, the route may lead up to a lock, where travel stops and lets them choose.
        let may_spend_a_key = risk == RiskLevel::Watched
            && view.player().stock(Item::Key) > 0
            && !self.takes_any_detour(ahead.notes);
        self.chart.passes_locks =
            risk == RiskLevel::Anything || may_spend_a_key || knows.level().has(Knack::Lockpick);
        let (mut flood, chart) = (std::mem::take(&mut self.flood), &self.chart);
        let is_goal = |pos| match journey {
            Journey::Explore => {
                pos != here && (chart.is_frontier(pos) || risk == RiskLevel::Safe && is_loot(pos))
            }
            _ => is_destination(journey, pos, chart, knows),
        };
        let toll = |pos: Pos| {
            if pos.z != here.z {
                None
            } else if self.forbids(pos, ahead).is_some() {
                (risk == RiskLevel::Anything).then_some(FORBIDDEN_TOLL)
            } else if ahead.is_risky(pos) {
                (risk != RiskLevel::Safe).then_some(WATCHED_TOLL)
            } else {
                Some(1)
            }
        };
        let found = chart.route(&mut flood, here, toll, is_goal);
        self.flood = flood;
        match found {
            Some(tiles) => Some(Route { tiles, short_by: 0 }),
            None if risk == RiskLevel::Anything => None,
            None => self.route_to_frontier(knows),
        }
    }

    /// If the goal's place is known but no route to it is, this leads to the most promising edge of the known map.
    /// A job's gate is such a goal, for a player who has left by a window. It uses the flood of the last search.
    fn route_to_frontier(&self, knows: &Knowledge) -> Option<Route> {
        let (view, here, journey, chart) = (knows.senses(), knows.senses().pos(), self.journey, &self.chart);
        let (level, layout) = (knows.level(), view.layout());
        let gate = level.known.first().map(|_| &level.start);
        let mut marked = level.known.iter().chain(gate);
        let goal = *marked.find(|pos| pos.z == here.z && is_destination(journey, **pos, chart, knows))?;
        let promise = |pos: Pos| Some((2 * self.flood.steps(layout, pos)? + 3 * pos.span(goal), pos));
        let edges = layout.storey(here.z).filter(|&pos| pos != here && chart.is_frontier(pos));
        let edge = edges.filter_map(promise).min()?.1;
        Some(Route { tiles: self.flood.route(layout, edge), short_by: edge.span(goal) })
    }

    fn dead_end(&mut self, ahead: &Hindrances) -> Halt {
        let (view, here) = (ahead.knows.senses(), ahead.knows.senses().pos());
        let barred_route = self.find(RiskLevel::Anything, ahead).map(|route| route.tiles).unwrap_or_default();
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
        if knows.senses().wins_at(next) || has_set_out && tile(next).is_shut() || !is_free_to_pass(tile(next))
        {
            Err(Halt::RunsInto(tile(next)))
        } else if !chart.exits(here).contains(&next) {
            Err(Halt::RunsIntoACorner)
        } else if has_set_out && knows.item(next) == Some(Item::Relic) {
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
        Journey::ToRelic => knows.item(pos) == Some(Item::Relic),
        Journey::ToWayUp => is([Tile::StairsUp, Tile::ExitUp]),
        Journey::ToWayDown => is([Tile::StairsDown, Tile::ExitDown]),
        Journey::ToExit => is([Tile::ExitUp, Tile::ExitDown]),
        Journey::ToItem => knows.item(pos).is_some(),
    }
}

/// Whether a step into it costs no key, wedge or light.
fn is_free_to_pass(tile: Tile) -> bool {
    !tile.is_solid() && !matches!(tile, Tile::LockedDoor | Tile::WedgedDoor)
}
