//! Looks some turns ahead for a sneaking bot: the real rules, on a copy with only the monsters that it knows of.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use rustc_hash::FxHashSet;

use super::atlas::{Atlas, FAR};
use crate::game::{Blow, Command, Game, Happening, Mood, Outcome};
use crate::grid::Pos;
use crate::world::Item;

const TURNS: usize = 12;
/// What things cost, in steps.
const A_HIT_POINT: i64 = 30;
const DEATH: i64 = 600;
const A_DASH: i64 = 3;
const A_THEFT: i64 = -8;
/// A tile that someone unknown watches is shunned for so many turns ahead.
const UNKNOWN_EYES: usize = 3;

pub struct Planner<'a> {
    pub atlas: &'a Atlas,
    /// Tiles that the tint marks, with no known watcher.
    pub suspect: &'a BTreeSet<Pos>,
    /// First moves that the screen marks as a hazard.
    pub marked: &'a [Command],
    pub a_sighting: i64,
    pub a_felling: i64,
    /// How many states of each turn it goes on from.
    pub breadth: u32,
}

#[derive(Clone, Default)]
pub struct Plan {
    pub moves: Vec<Command>,
    /// With the distance that is left at its end.
    pub cost: i64,
    /// How much of that is for trouble, and not for walking.
    pub trouble: i64,
}

struct Node {
    game: Game,
    from: Option<(usize, Command)>,
    depth: usize,
    trouble: i64,
    /// The turns that it took to reach the goal, if it has.
    arrival: Option<usize>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Errand {
    GoOnFrom(usize),
    /// An index into the list of moves that are yet to be tried.
    Try(usize),
}

impl Planner<'_> {
    /// A* over place and time. A move is played only when it is the most promising, so a clear way costs little.
    pub fn plan(&self, game: &Game, first: Option<Command>) -> Plan {
        let mut nodes = vec![Node { game: game.clone(), from: None, depth: 0, trouble: 0, arrival: None }];
        let (mut untried, mut seen, mut widths) =
            (Vec::from_iter(first.map(|it| (0, it))), FxHashSet::default(), [0; TURNS]);
        let start = if first.is_some() { Errand::Try(0) } else { Errand::GoOnFrom(0) };
        let mut queue = BinaryHeap::from([(Reverse(0), 0, Reverse(start))]);
        let mut best = 0;
        while let Some((_, depth, Reverse(task))) = queue.pop() {
            match task {
                Errand::GoOnFrom(index) => {
                    let node = &nodes[index];
                    best = if node.depth > nodes[best].depth { index } else { best };
                    if node.depth == TURNS || node.game.outcome() != Outcome::Playing {
                        best = index;
                        break;
                    }
                    if widths[depth] < self.breadth {
                        widths[depth] += 1;
                        for (command, guess) in
                            node.game.moves_at_hand().filter_map(|it| Some((it, self.guess(node, it)?)))
                        {
                            queue.push((Reverse(guess), depth + 1, Reverse(Errand::Try(untried.len()))));
                            untried.push((index, command));
                        }
                    }
                }
                Errand::Try(_) if widths.get(depth).is_some_and(|&width| width >= self.breadth) => {}
                Errand::Try(index) => {
                    let (parent, command) = untried[index];
                    let from = &nodes[parent];
                    // A plain step to where another has been by this turn would only repeat it.
                    let is_plain = matches!(command, Command::Wait)
                        || matches!(command, Command::Move(_))
                            && ends_on(&from.game, command) != from.game.view().pos();
                    if is_plain
                        && !seen.insert((
                            from.depth,
                            ends_on(&from.game, command),
                            from.trouble,
                            from.game.state().world.doors.all().len(),
                            from.game.state().world.dead_lamps.all().len(),
                        ))
                    {
                        continue;
                    }
                    if let Some(node) = self.play(from, parent, command) {
                        queue.push((
                            Reverse(self.cost(&node)),
                            node.depth,
                            Reverse(Errand::GoOnFrom(nodes.len())),
                        ));
                        nodes.push(node);
                    }
                }
            }
        }
        let steps = std::iter::successors(nodes[best].from, |&(parent, _)| nodes[parent].from);
        let mut moves: Vec<Command> = steps.map(|step| step.1).collect();
        moves.reverse();
        let cost = if moves.is_empty() { FAR.into() } else { self.cost(&nodes[best]) };
        Plan { moves, cost, trouble: nodes[best].trouble }
    }

    fn cost(&self, node: &Node) -> i64 {
        let walk = node
            .arrival
            .map_or(node.depth as i64 + i64::from(self.atlas.distance(node.game.view().pos())), |it| {
                it as i64
            });
        node.trouble + walk
    }

    /// The least that a move could cost. `None` for one that leaves the known map.
    fn guess(&self, node: &Node, command: Command) -> Option<i64> {
        let to = ends_on(&node.game, command);
        let gain = match command {
            Command::Steal(_) => A_THEFT,
            Command::Dash(_) => A_DASH,
            Command::Move(dir)
                if node.game.inspect().any(|it| it.pos() == to.step(dir)) && to == node.game.view().pos() =>
            {
                self.a_felling.min(0)
            }
            _ => 0,
        };
        let walk =
            node.arrival.map_or(node.depth as i64 + 1 + i64::from(self.atlas.distance(to)), |it| it as i64);
        (self.atlas.distance(to) < FAR || to == node.game.view().pos()).then_some(node.trouble + walk + gain)
    }

    fn play(&self, from: &Node, parent: usize, command: Command) -> Option<Node> {
        let mut game = from.game.clone();
        let events = game.step(command).ok()?.events;
        let (here, depth) = (game.view().pos(), from.depth + 1);
        let mut trouble = from.trouble + if matches!(command, Command::Dash(_)) { A_DASH } else { 0 };
        trouble += A_HIT_POINT * i64::from(from.game.view().hp().saturating_sub(game.view().hp()));
        for event in &events {
            trouble += match event.what {
                Happening::Sighted { id, .. } | Happening::RanInto { id, .. } => {
                    let was_alert = from.game.inspect_one(id).is_some_and(|it| it.monster.mind.is_alert());
                    if !game.inspect_one(id).is_none_or(|it| it.outside().is_dangerous()) {
                        1
                    } else if was_alert {
                        4
                    } else {
                        self.a_sighting
                    }
                }
                Happening::Struck { blow: Blow::Felled, .. } => self.a_felling,
                Happening::Struck { .. } => 2,
                Happening::Stole { .. } => A_THEFT,
                Happening::PickedUp(Item::Gold) => -2,
                Happening::Hit { damage: None, .. } => A_HIT_POINT,
                Happening::Died { .. } => DEATH,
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
        if depth == 1 && self.marked.contains(&command) && trouble < self.a_sighting
            || (2..=UNKNOWN_EYES).contains(&depth) && self.suspect.contains(&here)
        {
            trouble += self.a_sighting;
        }
        let has_arrived = self.atlas.distance(here) == 0 && !game.ground().tile(here).is_exit()
            || game.outcome() == Outcome::Won;
        let arrival = from.arrival.or(has_arrived.then_some(depth));
        Some(Node { game, from: Some((parent, command)), depth, trouble, arrival })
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
