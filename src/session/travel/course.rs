//! Which way a journey goes. It keeps to a route for as long as that stays good.

use std::collections::{BTreeSet, VecDeque};

use super::{Halt, Journey, Notes};
use crate::ai::Wakes;
use crate::game::{Command, Knowledge, Lock};
use crate::grid::{Dir, Flood, Pos, Ways};
use crate::level::Knack;
use crate::session::chart::Chart;
use crate::world::nodes::only_way_on;
use crate::world::{Item, Tile};

/// On a route that dares them, a watched tile counts as so many steps.
const WATCHED_TOLL: u32 = 4;
/// To go farther than this round the watch is for the player to decide.
const LONGEST_DETOUR: u32 = 15;

/// What a route may cross, in the order in which they are tried.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Daring {
    Safe,
    /// It leads up to what was watched, which may not be by then, or to a lock that they have a key for.
    Watched,
    /// These two only to learn what bars the way. Travel spends no key.
    Lock,
    Exit,
}

struct Route {
    tiles: Vec<Pos>,
    /// How far from the goal it ends, if it only seeks a way there.
    short_by: u32,
}

impl Route {
    /// Its steps, with a guess at those that are left beyond its end.
    fn length(&self) -> u32 {
        self.tiles.len() as u32 + self.short_by * 3 / 2
    }
}

pub struct Course {
    journey: Journey,
    chart: Chart,
    flood: Flood,
    route: VecDeque<Pos>,
    /// Where the journey began.
    start: Pos,
    /// If its route leads up to the watch though there is a safe one: how many more steps that takes.
    pub detour: Option<u32>,
}

impl Course {
    pub fn new(journey: Journey, knows: &Knowledge) -> Self {
        let view = knows.senses();
        let is_a_relic_below = |pos: &Pos| pos.z > view.pos().z && knows.item(*pos) == Some(Item::Relic);
        let journey = match journey {
            Journey::ToRelic if knows.level().known.iter().any(is_a_relic_below) => Journey::ToWayDown,
            _ => journey,
        };
        let chart = match journey {
            Journey::Explore => Chart::of(view),
            _ => Chart::drawn(view.layout(), |pos| view.tile(pos).or_else(|| knows.tile_on_plans(pos))),
        };
        Self {
            journey,
            chart,
            flood: Flood::default(),
            route: VecDeque::new(),
            start: view.pos(),
            detour: None,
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
    pub fn next_step(&mut self, knows: &Knowledge, notes: &Notes) -> Result<(Pos, Command), Halt> {
        let next = match self.journey {
            Journey::Run(dir) => self.run_on(dir, knows)?,
            _ => self.follow_route(knows, notes)?,
        };
        Ok((next, self.chart.command(knows.senses().pos(), next)))
    }

    fn follow_route(&mut self, knows: &Knowledge, notes: &Notes) -> Result<Pos, Halt> {
        let view = knows.senses();
        let taken: BTreeSet<Pos> = knows.monsters().map(|it| it.pos).filter(|&pos| view.sees(pos)).collect();
        let is_spoilt = |&pos: &Pos| {
            view.sees(pos) && (notes.was_watched(pos) || taken.contains(&pos) || view.wins_at(pos))
        };
        if self.route.is_empty() || self.route.iter().any(is_spoilt) {
            self.route = self.plan(knows, notes, &taken)?.into();
        }
        self.route.front().copied().ok_or(Halt::Arrived)
    }

    fn takes_any_detour(&self, notes: &Notes) -> bool {
        notes.goes_round || self.journey == Journey::Explore
    }

    fn plan(&mut self, knows: &Knowledge, notes: &Notes, taken: &BTreeSet<Pos>) -> Result<Vec<Pos>, Halt> {
        let takes_any_detour = self.takes_any_detour(notes);
        let mut find = |daring| self.find(daring, knows, notes, taken);
        let safe = find(Daring::Safe);
        let watched = if takes_any_detour && safe.is_some() { None } else { find(Daring::Watched) };
        let (route, detour) = match (safe, watched) {
            // Where the goal itself is watched, to seek a safe way would lead all over the map.
            (Some(safe), Some(watched)) if safe.short_by > 0 && watched.short_by == 0 => (watched, None),
            (Some(safe), Some(watched)) if safe.length() > watched.length() + LONGEST_DETOUR => {
                let detour = safe.length() - watched.length();
                (watched, Some(detour))
            }
            (Some(route), _) | (None, Some(route)) => (route, None),
            _ if find(Daring::Lock).is_some() => return Err(Halt::LockInTheWay),
            _ if find(Daring::Exit).is_some() => return Err(Halt::ExitInTheWay),
            _ => return Err(self.dead_end(knows)),
        };
        self.detour = detour;
        Ok(route.tiles)
    }

    fn find(
        &mut self,
        daring: Daring,
        knows: &Knowledge,
        notes: &Notes,
        taken: &BTreeSet<Pos>,
    ) -> Option<Route> {
        let (view, journey) = (knows.senses(), self.journey);
        let here = view.pos();
        // A stone that has been thrown is a lure, and no loot.
        let is_loot = |pos| {
            view.item(pos)
                .is_some_and(|item| item != Item::Stone || knows.level().items.at(pos).any(|it| it == item))
        };
        // To take a prize that starts a second act is for the player to decide.
        let has_a_second_act = knows.level().clock.iter().any(|chime| chime.when == Wakes::WhenARelicIsTaken);
        let is_left_alone = |pos| {
            has_a_second_act
                && view.item(pos) == Some(Item::Relic)
                && ![Journey::To(pos), Journey::ToItem, Journey::ToRelic].contains(&journey)
        };
        let is_for_the_exit = matches!(journey, Journey::To(_) | Journey::ToWayUp | Journey::ToWayDown);
        // With a key it leads up to a lock as it does to the watch, and leaves the choice to the player.
        let may_spend_a_key =
            daring == Daring::Watched && view.player().stock(Item::Key) > 0 && !self.takes_any_detour(notes);
        self.chart.passes_locks =
            daring >= Daring::Lock || may_spend_a_key || knows.level().has(Knack::Lockpick);
        let chart = &self.chart;
        let is_goal = |pos| match journey {
            Journey::Explore => {
                pos != here && (chart.is_frontier(pos) || daring == Daring::Safe && is_loot(pos))
            }
            _ => is_the_end(journey, pos, chart, knows),
        };
        let toll = |pos: Pos| {
            let leaves_by_accident = view.wins_at(pos) && !(is_for_the_exit && is_goal(pos));
            let is_held = chart.tile(pos) == Some(Tile::WedgedDoor) && daring < Daring::Lock;
            if pos.z != here.z || is_held || is_left_alone(pos) || leaves_by_accident && daring < Daring::Exit
            {
                None
            } else if notes.was_watched(pos) && view.player().invisible == 0 || taken.contains(&pos) {
                (daring >= Daring::Watched).then_some(WATCHED_TOLL)
            } else {
                Some(1)
            }
        };
        if let Some(tiles) = chart.route(&mut self.flood, here, toll, is_goal) {
            return Some(Route { tiles, short_by: 0 });
        }
        // Of a goal that is known with no way to it, the way is sought from the nearest edge of the unknown.
        // A job's gate is such a goal too, for one who has left it by a window.
        let (level, layout) = (knows.level(), view.layout());
        let gate = level.known.first().map(|_| &level.start);
        let mut marked = level.known.iter().chain(gate).filter(|_| daring <= Daring::Watched);
        let beacon = *marked.find(|pos| pos.z == here.z && is_the_end(journey, **pos, chart, knows))?;
        let promise = |pos: Pos| Some((2 * self.flood.steps(layout, pos)? + 3 * pos.span(beacon), pos));
        let edges = layout.storey(here.z).filter(|&pos| pos != here && chart.is_frontier(pos));
        let edge = edges.filter_map(promise).min()?.1;
        Some(Route { tiles: self.flood.route(layout, edge), short_by: edge.span(beacon) })
    }

    fn dead_end(&self, knows: &Knowledge) -> Halt {
        let (view, here) = (knows.senses(), knows.senses().pos());
        let is_unfinished = |pos| self.chart.is_open_at(pos) && self.chart.is_frontier(pos);
        match self.journey {
            Journey::Explore if view.layout().storey(here.z).any(is_unfinished) => Halt::RestOutOfReach,
            Journey::Explore => Halt::Explored,
            Journey::ToWayUp => Halt::NoWayUp,
            Journey::ToWayDown => Halt::NoWayDown,
            Journey::ToItem => Halt::NoItem,
            Journey::ToRelic => Halt::NoRelic,
            Journey::To(_) | Journey::Run(_) | Journey::Bide => Halt::NoWay,
        }
    }

    /// It stops at doors, stairs and exits, and where a side passage opens.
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
        } else if chart.exits(here).contains(&next) {
            Ok(next)
        } else {
            Err(Halt::RunsInto(Tile::Wall))
        }
    }
}

fn is_the_end(journey: Journey, pos: Pos, chart: &Chart, knows: &Knowledge) -> bool {
    let view = knows.senses();
    let is = |tiles: [Tile; 2]| {
        chart.tile(pos).is_some_and(|tile| tiles.contains(&tile)) && view.lock_at(pos) != Some(Lock::Barred)
    };
    match journey {
        Journey::Explore | Journey::Bide => false,
        Journey::To(goal) => pos == goal,
        Journey::ToRelic => view.item(pos) == Some(Item::Relic),
        Journey::ToWayUp => is([Tile::StairsUp, Tile::ExitUp]),
        Journey::ToWayDown => is([Tile::StairsDown, Tile::ExitDown]),
        Journey::ToItem | Journey::Run(_) => view.item(pos).is_some(),
    }
}

/// Whether a step into it costs no key, wedge or light.
fn is_free_to_pass(tile: Tile) -> bool {
    !tile.is_solid() && !matches!(tile, Tile::LockedDoor | Tile::WedgedDoor)
}
