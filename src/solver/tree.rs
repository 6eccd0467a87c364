//! The states that a search has reached, and the memory that they take.

use std::collections::HashMap;

use super::effort::Effort;
use super::novelty::Situation;
use crate::game::{Command, Footprint, Game};

/// The memory of one node, including its entries in the search's queue and tables.
const NODE_BYTES: usize = 160;

#[derive(Clone, Copy)]
pub struct TreeNode {
    /// The parent's index and the move from it, or `None` for the root.
    pub from: Option<(usize, Command)>,
    pub depth: usize,
    /// The node's priority before the penalty for familiarity is added.
    pub base_priority: u64,
    pub situation: Situation,
}

/// Only some expanded nodes store their game. Any other node's game is replayed from an ancestor's.
pub struct Tree {
    pub nodes: Vec<TreeNode>,
    /// Boxed, so that the table's empty slots cost little.
    games: HashMap<usize, Box<Game>>,
    footprint: Footprint,
    keeps_every: usize,
}

impl Tree {
    pub fn new(start: &Game) -> Self {
        let state = start.state();
        let bulk = size_of_val(&state.monsters[..]) + size_of_val(state.world.items.all());
        let mut tree = Self {
            nodes: vec![TreeNode { from: None, depth: 0, base_priority: 0, situation: Situation::of(start) }],
            games: HashMap::new(),
            footprint: Footprint::default(),
            keeps_every: (1 + bulk / 2048).clamp(4, 16),
        };
        tree.offer(0, start.clone());
        tree
    }

    pub fn bytes(&self) -> usize {
        self.nodes.len() * NODE_BYTES + self.footprint.bytes()
    }

    /// Stores the node's game, if the node is at a depth where games are kept.
    pub fn offer(&mut self, node: usize, mut game: Game) {
        if self.nodes[node].depth.is_multiple_of(self.keeps_every) && !self.games.contains_key(&node) {
            // The player's memory of the map grows with every step, and no move depends on it.
            game.forget_map();
            self.footprint.add(&game);
            self.games.insert(node, Box::new(game));
        }
    }

    fn ancestry(&self, node: usize) -> impl Iterator<Item = (usize, Command)> {
        std::iter::successors(self.nodes[node].from, |&(parent, _)| self.nodes[parent].from)
    }

    pub fn moves_to(&self, node: usize) -> Vec<Command> {
        let mut moves: Vec<Command> = self.ancestry(node).map(|step| step.1).collect();
        moves.reverse();
        moves
    }

    /// Rebuilds a node's game by replaying from the nearest stored ancestor. Returns `None` if the search is
    /// cancelled.
    pub fn game_at(&self, node: usize, effort: Effort) -> Option<Game> {
        let (mut kept, mut moves) = (node, Vec::new());
        for (parent, command) in self.ancestry(node) {
            kept = parent;
            moves.push(command);
            if self.games.contains_key(&kept) {
                break;
            }
        }
        let mut game = Game::clone(&self.games[&kept]);
        for command in moves.into_iter().rev() {
            if effort.is_cancelled() {
                return None;
            }
            game.step(command).expect("it was allowed when the node was made");
        }
        Some(game)
    }
}
