//! Many steps for one key. A journey stops when anything new appears, and before it would be seen.

use std::collections::BTreeSet;

use super::session::Session;
use crate::ai::MonsterId;
use crate::game::{Command, Happening, Mood, Outcome, PlayerView};
use crate::grid::{Dir, Flood, Pos, Ways};
use crate::session::chart::Chart;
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

impl Journey {
    /// Returns what to tell the player of why it stopped, if that is not plain to see.
    /// With `has_plans`, as when the inspector shows them, it can go where the player has not been.
    pub fn make(mut self, session: &mut Session, has_plans: bool) -> Option<&'static str> {
        let (game, mut flood) = (session.game(), Flood::default());
        let mut chart = if has_plans && self != Self::Explore {
            Chart::complete(game.ground())
        } else {
            Chart::of(game.view())
        };
        let mut known = sights(game.view());
        // A monster that walks out of sight is no news.
        known.extend(game.view().monsters().next().map(|_| Sight::Footsteps));
        let layout = chart.layout();
        let is_known_way = |&pos: &Pos| chart.tile(pos).is_some_and(Tile::is_way);
        known.extend(layout.storey(session.game().view().pos().z).filter(is_known_way).map(Sight::Thing));
        for steps in 0..LONGEST {
            let view = session.game().view();
            let (here, watched) = (view.pos(), view.watched());
            let next = match self.next_tile(view, &chart, &mut flood, &watched, steps) {
                Ok(next) => next,
                Err(why) => return why,
            };
            let command = chart.command(here, next);
            let opens_a_door =
                command != Command::go(here.way_to(next)?) || chart.tile(next) == Some(Tile::ShutDoor);
            if opens_a_door && steps > 0 {
                return Some("You stop at a shut door: anything may be behind it.");
            }
            if watched.contains(if opens_a_door { &here } else { &next }) {
                return Some("You stop: the next step would be seen.");
            }
            if view.monsters().any(|it| it.pos == next) {
                return Some("You stop: a monster is in the way.");
            }
            session.step(command).ok()?;
            let (game, view) = (session.game(), session.game().view());
            chart.update(view);
            let is_news = |what| !matches!(what, Happening::Changed { .. });
            let mut events = session.playthrough.timeline.events(game.turn()..=game.turn());
            let is_hunted = view.monsters().any(|it| !matches!(it.mood, Mood::Calm | Mood::Asleep));
            if game.outcome() != Outcome::Playing
                || is_hunted
                || events.any(|(_, event)| event.witnessed && is_news(event.what))
            {
                return None;
            }
            match sights(view).difference(&known).next() {
                Some(Sight::Monster(_)) => return Some("You stop: a monster comes into view."),
                Some(Sight::Thing(_)) => return Some("You stop: there is something new in view."),
                Some(Sight::Footsteps) => return Some("You stop: you hear footsteps."),
                None => {}
            }
        }
        None
    }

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
