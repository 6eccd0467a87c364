//! One best-first search over game states.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use super::Effort;
use super::compass::Compass;
use super::key::key;
use super::novelty::{Familiarity, Situation, peril};
use crate::game::{Command, Game, Lock, Outcome};

/// What one search may keep, in bytes.
const MEMORY: usize = 384 << 20;
/// A node with its entries in the queue and the tables.
const NODE_BYTES: usize = 160;

/// What a search tries first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// What is near the goal, safe and new. A turn taken counts so many quarters of a step to go.
    Bold { haste: u64 },
    /// What may still win soonest, which is A*.
    Exact,
}

pub struct Search<'a> {
    pub style: Style,
    /// The length of the best answer so far. With none, the search ends at its first answer.
    pub to_beat: Option<usize>,
    pub budget: u64,
    pub effort: Effort<'a>,
}

pub struct Searched {
    pub moves: Option<Vec<Command>>,
    pub tried: u64,
    /// It has no state left to try.
    pub is_exhausted: bool,
    /// And it left out no move on the way.
    pub saw_everything: bool,
}

struct Node {
    /// `None` for the start.
    from: Option<(usize, Command)>,
    depth: usize,
    /// Its priority, before its familiarity is added.
    promise: u64,
    situation: Situation,
}

/// Only some expanded nodes keep their game. The others' are played again from an ancestor's.
struct Tree {
    nodes: Vec<Node>,
    games: HashMap<usize, Game>,
}

impl Tree {
    fn ancestry(&self, node: usize) -> impl Iterator<Item = (usize, Command)> {
        std::iter::successors(self.nodes[node].from, |&(parent, _)| self.nodes[parent].from)
    }

    fn moves_to(&self, node: usize) -> Vec<Command> {
        let mut moves: Vec<Command> = self.ancestry(node).map(|step| step.1).collect();
        moves.reverse();
        moves
    }

    fn game_at(&self, node: usize) -> Game {
        let (mut kept, mut moves) = (node, Vec::new());
        for (parent, command) in self.ancestry(node) {
            kept = parent;
            moves.push(command);
            if self.games.contains_key(&kept) {
                break;
            }
        }
        let mut game = self.games[&kept].clone();
        moves.into_iter().rev().for_each(|command| drop(game.step(command)));
        game
    }
}

impl Search<'_> {
    pub fn run(mut self, start: &Game, compass: &mut Compass) -> Searched {
        let state = start.state();
        let game_bytes = 2048 + size_of_val(&state.monsters[..]) + size_of_val(state.world.items.all());
        let keeps_every = (game_bytes / 2048).clamp(4, 16);
        let root = Node { from: None, depth: 0, promise: 0, situation: Situation::of(start) };
        let mut tree = Tree { nodes: vec![root], games: HashMap::from([(0, start.clone())]) };
        let (mut depths, mut familiarity) = (HashMap::from([(key(start), 0)]), Familiarity::default());
        let mut queue = BinaryHeap::from([(Reverse(0), 0)]);
        let mut searched = Searched { moves: None, tried: 0, is_exhausted: false, saw_everything: false };
        let (stops_at_first, mut are_moves_complete) = (self.to_beat.is_none(), true);

        while let Some((Reverse(priority), node)) = queue.pop() {
            let Node { depth, promise, situation, .. } = tree.nodes[node];
            let now = promise + self.staleness(&familiarity, situation);
            if now > priority {
                queue.push((Reverse(now), node));
                continue;
            }
            familiarity.visit(situation);
            let game = tree.game_at(node);
            are_moves_complete &= game.lists_every_move();
            // Of equals the queue takes the last, and a plain straight step makes the most natural answer.
            for command in game.moves().into_iter().rev() {
                let is_full = tree.nodes.len() * NODE_BYTES + tree.games.len() * game_bytes > MEMORY;
                if searched.tried == self.budget || is_full || self.effort.is_cancelled() {
                    return searched;
                }
                searched.tried += 1;
                let Some(next) = self.play(&game, command) else { continue };
                let (depth, bearing) = (depth + 1, compass.read(&next));
                if self.to_beat.is_some_and(|best| depth + bearing.fewest_turns >= best) {
                    continue;
                }
                if next.outcome() == Outcome::Won {
                    (searched.moves, self.to_beat) =
                        (Some([tree.moves_to(node), vec![command]].concat()), Some(depth));
                    if stops_at_first {
                        return searched;
                    }
                    continue;
                }
                // A quicker way to a known state matters only once there is an answer to beat.
                let known = depths.entry(key(&next)).or_insert(usize::MAX);
                if *known == usize::MAX || depth < *known && !stops_at_first {
                    *known = depth;
                    let promise = match self.style {
                        Style::Bold { haste } => 4 * (bearing.distance + peril(&next)) + haste * depth as u64,
                        Style::Exact => (depth + bearing.fewest_turns) as u64,
                    };
                    queue.push((Reverse(promise), tree.nodes.len()));
                    tree.nodes.push(Node {
                        from: Some((node, command)),
                        depth,
                        promise,
                        situation: Situation::of(&next),
                    });
                }
            }
            if depth.is_multiple_of(keeps_every) {
                tree.games.insert(node, game);
            }
        }
        Searched { is_exhausted: true, saw_everything: are_moves_complete, ..searched }
    }

    fn staleness(&self, familiarity: &Familiarity, situation: Situation) -> u64 {
        if self.style == Style::Exact { 0 } else { 4 * familiarity.penalty(situation) }
    }

    /// The state after a move, unless it is lost.
    fn play(&self, game: &Game, command: Command) -> Option<Game> {
        let mut next = game.clone();
        next.step(command).ok()?;
        let (state, level) = (next.state(), next.level());
        let is_seen = self.effort.unseen && state.sightings > game.state().sightings;
        let has_failed = matches!(state.lock(level, 0), Some(Lock::Failed(_)));
        (state.outcome != Outcome::Dead && !is_seen && !has_failed).then_some(next)
    }
}
