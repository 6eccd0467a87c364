//! Many steps for one key. A journey stops when anything new appears, and before it would be seen.

use std::collections::BTreeSet;

use super::chart::Chart;
use super::view::View;
use crate::ai::MonsterId;
use crate::game::{Command, Happening, Knowledge, Mood, Outcome, PlayerView};
use crate::grid::{Dir, Flood, Pos, Ways};
use crate::world::Tile;
use crate::world::nodes::only_way_on;

const LONGEST: u32 = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Journey {
    /// Straight on, and round the bends of a corridor.
    Run(Dir),
    Explore,
    To(Pos),
    ToWayUp,
    ToWayDown,
    ToItem,
}

/// What the player could point at.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Sight {
    Monster(MonsterId),
    Thing(Pos),
    Footsteps,
}

fn sights(view: PlayerView) -> BTreeSet<Sight> {
    let is_a_way = |&pos: &Pos| view.tile(pos).is_some_and(Tile::is_way);
    let things = view.items().into_iter().map(|item| item.0).chain(view.tiles_in_sight().filter(is_a_way));
    let footsteps = view.footsteps().first().map(|_| Sight::Footsteps);
    view.monsters().map(|it| Sight::Monster(it.id)).chain(things.map(Sight::Thing)).chain(footsteps).collect()
}

/// A journey under way. An `Err` ends it, with what to tell the player if that is not plain to see.
pub struct Trip {
    journey: Journey,
    chart: Chart,
    flood: Flood,
    known: BTreeSet<Sight>,
    steps: u32,
}

impl Trip {
    pub fn new(journey: Journey, knows: &Knowledge) -> Self {
        let view = knows.senses();
        let chart = if journey == Journey::Explore {
            Chart::of(view)
        } else {
            Chart::drawn(view.layout(), |pos| knows.tile(pos))
        };
        let mut known = sights(view);
        // A monster that walks out of sight is no news.
        known.extend(view.monsters().next().map(|_| Sight::Footsteps));
        let is_known_way = |&pos: &Pos| chart.tile(pos).is_some_and(Tile::is_way);
        known.extend(view.layout().storey(view.pos().z).filter(is_known_way).map(Sight::Thing));
        Self { journey, chart, flood: Flood::default(), known, steps: 0 }
    }

    pub fn next_move(&mut self, knows: &Knowledge) -> Result<Command, Option<&'static str>> {
        let (view, chart) = (knows.senses(), &self.chart);
        let (here, watched) = (view.pos(), view.watched());
        let next = self.journey.next_tile(view, chart, &mut self.flood, &watched, self.steps)?;
        let command = chart.command(here, next);
        let opens_a_door =
            Some(command) != here.way_to(next).map(Command::go) || chart.tile(next) == Some(Tile::ShutDoor);
        if opens_a_door && self.steps > 0 {
            Err(Some("You stop at a shut door: anything may be behind it."))
        } else if watched.contains(if opens_a_door { &here } else { &next }) {
            Err(Some("You stop: the next step would be seen."))
        } else if view.monsters().any(|it| it.pos == next) {
            Err(Some("You stop: a monster is in the way."))
        } else {
            Ok(command)
        }
    }

    pub fn look_round(&mut self, after: &View) -> Result<(), Option<&'static str>> {
        let (turn, view) = (after.knows.turn(), after.knows.senses());
        self.chart.update(view);
        self.steps += 1;
        let has_news =
            after.messages(turn..=turn, None).any(|it| !matches!(it.what, Happening::Changed { .. }));
        let is_hunted = view.monsters().any(|it| !matches!(it.mood, Mood::Calm | Mood::Asleep));
        if after.knows.outcome() != Outcome::Playing || is_hunted || has_news || self.steps == LONGEST {
            return Err(None);
        }
        match sights(view).difference(&self.known).next() {
            Some(Sight::Monster(_)) => Err(Some("You stop: a monster comes into view.")),
            Some(Sight::Thing(_)) => Err(Some("You stop: there is something new in view.")),
            Some(Sight::Footsteps) => Err(Some("You stop: you hear footsteps.")),
            None => Ok(()),
        }
    }
}

impl Journey {
    fn next_tile(
        &mut self,
        view: PlayerView,
        chart: &Chart,
        flood: &mut Flood,
        watched: &BTreeSet<Pos>,
        steps: u32,
    ) -> Result<Pos, Option<&'static str>> {
        let here = view.pos();
        let is = |pos, tiles: [Tile; 2]| chart.tile(pos).is_some_and(|tile| tiles.contains(&tile));
        let (is_goal, lack): (&dyn Fn(Pos) -> bool, _) = match *self {
            Self::Run(dir) => return self.run_on(dir, view, chart, steps).ok_or(None),
            Self::Explore => (
                &|pos| pos != here && chart.is_frontier(pos),
                "There is nothing left to explore on this storey.",
            ),
            Self::To(goal) => (&move |pos| pos == goal, "You know no way there."),
            Self::ToWayUp => {
                (&|pos| is(pos, [Tile::StairsUp, Tile::ExitUp]), "You have not found a way up yet.")
            }
            Self::ToWayDown => {
                (&|pos| is(pos, [Tile::StairsDown, Tile::ExitDown]), "You have not found a way down yet.")
            }
            Self::ToItem => (&|pos| view.item(pos).is_some(), "You know of no item that you can reach."),
        };
        // Nobody should win by accident on the way to somewhere else.
        let is_in_the_way = |pos| {
            chart.tile(pos).is_some_and(Tile::is_exit)
                && view.lock().is_none()
                && (*self == Self::Explore || !is_goal(pos))
        };
        let toll = |pos: Pos| {
            (pos.z == here.z && !is_in_the_way(pos)).then(|| if watched.contains(&pos) { 12 } else { 1 })
        };
        chart.route(flood, here, toll, is_goal).ok_or(Some(lack))?.first().copied().ok_or(None)
    }

    /// It stops at doors, stairs and exits, and where a side passage opens.
    fn run_on(&mut self, mut dir: Dir, view: PlayerView, chart: &Chart, steps: u32) -> Option<Pos> {
        let here = view.pos();
        let is_plain = |pos| matches!(chart.tile(pos), Some(Tile::Floor | Tile::Shadow | Tile::Water));
        if steps > 0 {
            let opens = |side| {
                chart.is_open_at(here.step(side)) && !chart.is_open_at(here.step(side).step(dir.opposite()))
            };
            match only_way_on(chart, here, dir) {
                _ if !is_plain(here) => return None,
                Some(onward) => dir = onward,
                None if dir.sides().into_iter().any(opens) && !dir.is_diagonal() => return None,
                None => {}
            }
            *self = Self::Run(dir);
        }
        let next = here.step(dir);
        let is_wanted =
            steps == 0 || chart.tile(next).is_some_and(|tile| tile != Tile::ShutDoor && !tile.is_exit());
        (is_wanted && chart.exits(here).contains(&next)).then_some(next)
    }
}
