//! Where a sneaking bot wants to go, and how far that is from each tile that it knows.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use crate::game::{Knowledge, Lock, Mood};
use crate::grid::{Grid, Pos, Ways};
use crate::level::Knack;
use crate::session::chart::Chart;
use crate::world::{Item, Tile};

pub const FAR: u32 = u32::MAX / 4;
/// A tile that has been watched for this many turns in a row is taken to be always watched.
const ALWAYS_WATCHED_AFTER: u32 = 8;
const WATCHED_TOLL: u32 = 10;
/// The bot goes at most this far out of its way for loot or a backstab.
const LONGEST_DETOUR: u32 = 9;
/// Distances are measured only up to the bot's own distance from the goal, plus this margin.
const MARGIN: u32 = 60;

pub struct GoalMap {
    chart: Chart,
    distances: Grid<u32>,
    measured: Vec<Pos>,
    /// For how many consecutive turns each tile had been watched when it was last in sight.
    watched: BTreeMap<Pos, u32>,
    /// The loot that the bot has given up on, because it took too long.
    abandoned: BTreeSet<Pos>,
    /// The loot or the victim that the bot is making a detour for.
    detour: Option<Pos>,
    /// The lowest storey that the bot has been on.
    deepest: i32,
}

impl GoalMap {
    pub fn new(knows: &Knowledge) -> Self {
        let view = knows.senses();
        let (chart, distances) = (Chart::of(view), Grid::filled(view.layout(), FAR));
        Self {
            chart,
            distances,
            measured: Vec::new(),
            watched: BTreeMap::new(),
            abandoned: BTreeSet::new(),
            detour: None,
            deepest: 0,
        }
    }

    pub fn distance(&self, pos: Pos) -> u32 {
        self.distances[pos]
    }

    pub fn knows(&self, pos: Pos) -> bool {
        self.chart.tile(pos).is_some()
    }

    /// Call after every turn. Returns whether anything new has come into sight.
    pub fn take_in(&mut self, knows: &Knowledge, watched_tiles: &BTreeSet<Pos>) -> bool {
        let view = knows.senses();
        let is_news = view.tiles_in_sight().any(|pos| self.chart.tile(pos).is_none());
        self.chart.update(view);
        self.chart.passes_locks = view.player().stock(Item::Key) > 0 || knows.level().has(Knack::Lockpick);
        self.watched.retain(|pos, _| !view.sees(*pos) || watched_tiles.contains(pos));
        watched_tiles.iter().for_each(|&pos| *self.watched.entry(pos).or_default() += 1);
        is_news
    }

    /// Gives up the current detour for good. Returns whether there was one.
    pub fn abandon_detour(&mut self) -> bool {
        self.detour.take().is_some_and(|pos| self.abandoned.insert(pos))
    }

    /// Chooses the goal and measures distances to it. In order of preference, the goal is nearby loot, a relic,
    /// the stairs down or the exit, and the edge of the known map.
    pub fn measure(&mut self, knows: &Knowledge, stalks: bool, is_hunted: bool) {
        let (view, here) = (knows.senses(), knows.senses().pos());
        let needs_relic = matches!(view.lock(), Some(Lock::Relics { .. }));
        let items = view.items();
        let loot = items
            .iter()
            .filter(|it| {
                it.1 != Item::Relic && (it.1 != Item::Stone || knows.level().items.at(it.0).next().is_some())
            })
            .map(|it| it.0);
        let prey = view
            .monsters()
            .filter(|it| stalks && it.mood == Mood::Calm && !it.kind.invulnerable && it.is_dangerous());
        let is_handy =
            |pos: &Pos| pos.is_near(here, LONGEST_DETOUR) && !self.abandoned.contains(pos) && !is_hunted;
        let detours: Vec<Pos> = prey.map(|it| it.pos).chain(loot).filter(is_handy).collect();
        self.detour = detours.iter().copied().min_by_key(|pos| pos.span(here));
        if self.detour.is_some()
            && self.spread(detours.into_iter().map(|pos| (pos, 0)), knows) <= LONGEST_DETOUR + 4
        {
            return;
        }
        self.detour = None;

        self.deepest = self.deepest.max(here.z);
        let carriers = knows.monsters().filter(|it| it.carries == Some(Item::Relic)).map(|it| it.pos);
        let relics: Vec<Pos> =
            items.iter().filter(|it| it.1 == Item::Relic).map(|it| it.0).chain(carriers).collect();
        let known: Vec<Pos> = view.layout().positions().filter(|&pos| self.chart.is_open_at(pos)).collect();
        let is_a_goal = |pos: &Pos| match needs_relic {
            true => pos.z == self.deepest && self.chart.tile(*pos) == Some(Tile::StairsDown),
            false => view.knows_an_exit_at(*pos),
        };
        let ways: Vec<Pos> = known.iter().copied().filter(is_a_goal).collect();
        // The bot first explores the edges of the known map that lie towards a goal that it knows of.
        let promise = |pos: Pos| {
            relics.iter().chain(&ways).filter(|goal| goal.z == pos.z).map(|goal| 3 * goal.span(pos) / 2).min()
        };
        let frontier = known
            .iter()
            .filter(|&&pos| self.chart.is_frontier(pos))
            .map(|&pos| (pos, 1 + promise(pos).unwrap_or(0)));
        let storey = if needs_relic { self.deepest } else { ways.first().map_or(here.z, |exit| exit.z) };
        let aims: [Vec<(Pos, u32)>; 4] = [
            relics.iter().map(|&pos| (pos, 0)).collect(),
            ways.iter().map(|&pos| (Pos { z: pos.z + i32::from(needs_relic), ..pos }, 0)).collect(),
            frontier.clone().filter(|it| it.0.z == storey).collect(),
            frontier.collect(),
        ];
        aims.into_iter().filter(|aim| !aim.is_empty()).any(|aim| self.spread(aim, knows) < FAR);
    }

    /// Dijkstra's search, from goals that each have a cost of their own. Returns the bot's distance.
    fn spread(&mut self, goals: impl IntoIterator<Item = (Pos, u32)>, knows: &Knowledge) -> u32 {
        self.measured.drain(..).for_each(|pos| self.distances.set(pos, FAR));
        let here = knows.senses().pos();
        let standing: Vec<Pos> = knows
            .monsters()
            .filter(|it| it.mood == Mood::Asleep || it.kind.invulnerable)
            .map(|it| it.pos)
            .collect();
        let mut queue: BinaryHeap<Reverse<(u32, Pos)>> =
            goals.into_iter().map(|(pos, cost)| Reverse((cost, pos))).collect();
        while let Some(Reverse((distance, pos))) =
            queue.pop().filter(|it| it.0.0 < self.distances[here] + MARGIN)
        {
            if self.distances[pos] < FAR {
                continue;
            }
            self.distances.set(pos, distance);
            self.measured.push(pos);
            let is_barred = self.watched.get(&pos).is_some_and(|&turns| turns >= ALWAYS_WATCHED_AFTER)
                || standing.contains(&pos);
            let toll = 1 + if is_barred { WATCHED_TOLL } else { 0 };
            // The tile at the foot of unexplored stairs is not on the chart yet, so its only neighbour
            // is the tile above.
            let ways = if self.knows(pos) {
                self.chart.exits(pos).to_vec()
            } else {
                vec![Pos { z: pos.z - 1, ..pos }]
            };
            queue.extend(
                ways.into_iter()
                    .filter(|&next| self.distances[next] == FAR)
                    .map(|next| Reverse((distance + toll, next))),
            );
        }
        self.distances[here]
    }
}
