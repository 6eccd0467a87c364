//! Plans a sneaking bot's next turns by playing them on a copy of the game that has only the monsters it knows of.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use rustc_hash::FxHashSet;

use super::goal_map::{FAR, GoalMap};
use crate::game::{Blow, Command, Game, Happening, Mood, Outcome};
use crate::grid::Pos;
use crate::world::Item;

const TURNS: usize = 12;
/// These costs are measured in steps of walking.
const HIT_POINT_COST: i64 = 30;
const DEATH_COST: i64 = 600;
const DASH_COST: i64 = 3;
const THEFT_COST: i64 = -8;
/// A tile that an unseen monster watches is avoided for this many turns ahead.
const SUSPECT_TILE_TURNS: usize = 3;

pub struct Planner<'a> {
    pub goal_map: &'a GoalMap,
    /// The tiles that the screen shows as watched, but that no known monster watches.
    pub suspect: &'a BTreeSet<Pos>,
    /// First moves that the screen marks as a hazard.
    pub marked: &'a [Command],
    pub sighting_cost: i64,
    pub felling_cost: i64,
    /// The most states that are expanded at each depth.
    pub breadth: u32,
}

#[derive(Clone, Default)]
pub struct MovePlan {
    pub moves: Vec<Command>,
    /// The total cost, including the distance that is left after the last move.
    pub cost: i64,
    /// The part of the cost that is for sightings, wounds and the like, and not for walking.
    pub trouble: i64,
}

struct PlanNode {
    game: Game,
    from: Option<(usize, Command)>,
    depth: usize,
    trouble: i64,
    /// The depth at which this line of play reached the goal, if it has.
    arrival: Option<usize>,
}

/// An entry of the search's queue.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Pending {
    /// Queue the moves that can be made from the node with this index.
    Expand(usize),
    /// Play the untried move with this index.
    Play(usize),
}

impl Planner<'_> {
    /// Runs A* over place and time, beginning with `first` if that is given. A move is queued by an estimate, and is
    /// only simulated when it reaches the front of the queue, so a clear route needs few simulated turns.
    pub fn plan(&self, game: &Game, first: Option<Command>) -> MovePlan {
        let mut nodes =
            vec![PlanNode { game: game.clone(), from: None, depth: 0, trouble: 0, arrival: None }];
        // Each untried move is kept with the index of the node that it is made from.
        let mut untried = Vec::from_iter(first.map(|command| (0, command)));
        let mut played = FxHashSet::default();
        let mut expanded_at_depth = [0; TURNS];
        let start = if first.is_some() { Pending::Play(0) } else { Pending::Expand(0) };
        // The cheapest entry comes first, then the deepest, then the oldest.
        let mut queue = BinaryHeap::from([(Reverse(0), 0, Reverse(start))]);
        let mut best = 0;
        while let Some((_, depth, Reverse(pending))) = queue.pop() {
            let is_depth_full = expanded_at_depth.get(depth).is_some_and(|&count| count >= self.breadth);
            match pending {
                Pending::Expand(index) => {
                    let node = &nodes[index];
                    if node.depth == TURNS || node.game.outcome() != Outcome::Playing {
                        return self.plan_ending_at(&nodes, index);
                    }
                    if node.depth > nodes[best].depth {
                        best = index;
                    }
                    if is_depth_full {
                        continue;
                    }
                    expanded_at_depth[depth] += 1;
                    for command in node.game.moves_at_hand() {
                        let Some(guess) = self.guess(node, command) else { continue };
                        queue.push((Reverse(guess), depth + 1, Reverse(Pending::Play(untried.len()))));
                        untried.push((index, command));
                    }
                }
                Pending::Play(index) => {
                    let (parent, command) = untried[index];
                    let from = &nodes[parent];
                    if is_depth_full || repeat_key(from, command).is_some_and(|key| !played.insert(key)) {
                        continue;
                    }
                    let Some(node) = self.play(from, parent, command) else { continue };
                    queue.push((
                        Reverse(self.cost(&node)),
                        node.depth,
                        Reverse(Pending::Expand(nodes.len())),
                    ));
                    nodes.push(node);
                }
            }
        }
        self.plan_ending_at(&nodes, best)
    }

    fn plan_ending_at(&self, nodes: &[PlanNode], last: usize) -> MovePlan {
        let steps = std::iter::successors(nodes[last].from, |&(parent, _)| nodes[parent].from);
        let mut moves: Vec<Command> = steps.map(|step| step.1).collect();
        moves.reverse();
        let cost = if moves.is_empty() { FAR.into() } else { self.cost(&nodes[last]) };
        MovePlan { moves, cost, trouble: nodes[last].trouble }
    }

    fn cost(&self, node: &PlanNode) -> i64 {
        let walk = node
            .arrival
            .map_or(node.depth as i64 + i64::from(self.goal_map.distance(node.game.view().pos())), |it| {
                it as i64
            });
        node.trouble + walk
    }

    /// Returns a lower bound on a move's cost, or `None` if the move leaves the known ways to the goal.
    fn guess(&self, node: &PlanNode, command: Command) -> Option<i64> {
        let to = ends_on(&node.game, command);
        let gain = match command {
            Command::Steal(_) => THEFT_COST,
            Command::Dash(_) => DASH_COST,
            Command::Move(dir)
                if node.game.inspect().any(|it| it.pos() == to.step(dir)) && to == node.game.view().pos() =>
            {
                self.felling_cost.min(0)
            }
            _ => 0,
        };
        let walk = node
            .arrival
            .map_or(node.depth as i64 + 1 + i64::from(self.goal_map.distance(to)), |it| it as i64);
        let here = node.game.view().pos();
        if self.goal_map.distance(here) >= FAR {
            // With no known way to its goal, the bot prefers to wait, but it can still run from trouble.
            return Some(node.trouble + walk + gain + i64::from(to != here));
        }
        (self.goal_map.distance(to) < FAR).then_some(node.trouble + walk + gain)
    }

    fn play(&self, from: &PlanNode, parent: usize, command: Command) -> Option<PlanNode> {
        let mut game = from.game.clone();
        let events = game.step(command).ok()?.events;
        let (here, depth) = (game.view().pos(), from.depth + 1);
        let mut trouble = from.trouble + if matches!(command, Command::Dash(_)) { DASH_COST } else { 0 };
        trouble += HIT_POINT_COST * i64::from(from.game.view().hp().saturating_sub(game.view().hp()));
        for event in &events {
            trouble += match event.what {
                Happening::Sighted { id, .. } | Happening::RanInto { id, .. } => {
                    let was_alert = from.game.inspect_one(id).is_some_and(|it| it.monster.mind.is_alert());
                    if !game.inspect_one(id).is_none_or(|it| it.outside().is_dangerous()) {
                        1
                    } else if was_alert {
                        4
                    } else {
                        self.sighting_cost
                    }
                }
                Happening::Struck { blow: Blow::Felled, .. } => self.felling_cost,
                Happening::Struck { .. } => 2,
                Happening::Stole { .. } => THEFT_COST,
                Happening::PickedUp(Item::Gold) => -2,
                Happening::Hit { damage: None, .. } => HIT_POINT_COST,
                Happening::Died { .. } => DEATH_COST,
                _ => 0,
            };
        }
        for it in game.inspect().filter(|it| it.pos().z == here.z && it.outside().is_dangerous()) {
            if matches!(it.mood(), Mood::Noticed | Mood::Chasing | Mood::Lost) && !it.monster.mind.is_fooled
                || it.routine() == crate::ai::Routine::Track
            {
                trouble +=
                    2 * i64::from(it.sees_player()) + i64::from(3u32.saturating_sub(it.pos().span(here)));
            }
        }
        if depth == 1 && self.marked.contains(&command) && trouble < self.sighting_cost
            || (2..=SUSPECT_TILE_TURNS).contains(&depth) && self.suspect.contains(&here)
        {
            trouble += self.sighting_cost;
        }
        let has_arrived = self.goal_map.distance(here) == 0 && !game.ground().tile(here).is_exit()
            || game.outcome() == Outcome::Won;
        let arrival = from.arrival.or(has_arrived.then_some(depth));
        Some(PlanNode { game, from: Some((parent, command)), depth, trouble, arrival })
    }
}

/// Where a move leaves the player, as far as can be told without playing it.
fn ends_on(game: &Game, command: Command) -> Pos {
    let here = game.view().pos();
    let is_free =
        |pos: Pos| game.ground().tile(pos).is_passable() && game.inspect().all(|it| it.pos() != pos);
    match command {
        Command::Move(dir) if is_free(here.step(dir)) => here.step(dir),
        Command::Dash(dir) => here.step(dir).step(dir),
        Command::Up | Command::Down => game.ground().stairs(here).unwrap_or(here),
        _ => here,
    }
}

/// Two waits or plain steps with the same key lead to much the same state, so only one is played.
/// Other moves have no key.
fn repeat_key(from: &PlanNode, command: Command) -> Option<(usize, Pos, i64, usize, usize)> {
    let (to, world) = (ends_on(&from.game, command), &from.game.state().world);
    let is_step = matches!(command, Command::Move(_)) && to != from.game.view().pos();
    let key = (from.depth, to, from.trouble, world.doors.all().len(), world.dead_lamps.all().len());
    (is_step || command == Command::Wait).then_some(key)
}
