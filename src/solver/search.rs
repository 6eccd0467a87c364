//! One best-first search over game states.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::effort::Effort;
use super::heuristic::Heuristic;
use super::key::key;
use super::novelty::{Familiarity, Situation, risk};
use super::tree::{Tree, TreeNode};
use crate::game::{Command, Game, Lock, Outcome};

/// The order in which a search expands states.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// Prefers states that are near the goal, safe and novel. Each turn taken costs `haste` quarters of a step.
    Greedy { haste: u64 },
    /// Prefers the states that could win soonest. This is A*.
    Exact,
}

pub struct BestFirst<'a> {
    pub style: Style,
    /// The length of the shortest win so far. If it is `None`, the search ends at its first win.
    pub to_beat: Option<usize>,
    pub budget: u64,
    pub effort: Effort<'a>,
}

pub struct SearchResult {
    pub moves: Option<Vec<Command>>,
    pub tried: u64,
    /// The search ran out of states to try.
    pub is_exhausted: bool,
    /// The search ran out of states, and skipped no move on the way.
    pub saw_everything: bool,
}

impl BestFirst<'_> {
    pub fn run(mut self, start: &Game, heuristic: &mut Heuristic) -> SearchResult {
        let mut tree = Tree::new(start);
        let (mut depths, mut familiarity) = (FxHashMap::from_iter([(key(start), 0)]), Familiarity::default());
        let mut queue = BinaryHeap::from([(Reverse(0), 0)]);
        let mut searched = SearchResult { moves: None, tried: 0, is_exhausted: false, saw_everything: false };
        let (stops_at_first, mut are_moves_complete) = (self.to_beat.is_none(), true);

        while let Some((Reverse(priority), node)) = queue.pop() {
            if self.effort.is_cancelled() {
                return searched;
            }
            let TreeNode { depth, base_priority, situation, .. } = tree.nodes[node];
            let now = base_priority + self.staleness(&familiarity, situation);
            if now > priority {
                queue.push((Reverse(now), node));
                continue;
            }
            familiarity.visit(situation);
            let Some(game) = tree.game_at(node, self.effort) else { return searched };
            are_moves_complete &= game.lists_every_move();
            // The queue breaks ties by taking the newest node, so reversing the moves prefers plain straight steps,
            // which look most natural.
            for command in game.moves().into_iter().rev() {
                let is_full = tree.bytes() > self.effort.memory;
                if searched.tried == self.budget || is_full || self.effort.is_cancelled() {
                    return searched;
                }
                searched.tried += 1;
                let Some(next) = self.play(&game, command) else { continue };
                let (depth, estimate) = (depth + 1, heuristic.read(&next));
                if self.to_beat.is_some_and(|best| depth + estimate.fewest_turns >= best) {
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
                // A quicker way to a known state matters only once there is a win to beat.
                let known = depths.entry(key(&next)).or_insert(usize::MAX);
                if *known == usize::MAX || depth < *known && !stops_at_first {
                    *known = depth;
                    let base_priority = match self.style {
                        Style::Greedy { haste } => {
                            4 * (estimate.distance + risk(&next)) + haste * depth as u64
                        }
                        Style::Exact => (depth + estimate.fewest_turns) as u64,
                    };
                    queue.push((Reverse(base_priority), tree.nodes.len()));
                    tree.nodes.push(TreeNode {
                        from: Some((node, command)),
                        depth,
                        base_priority,
                        situation: Situation::of(&next),
                    });
                }
            }
            tree.offer(node, game);
        }
        SearchResult { is_exhausted: true, saw_everything: are_moves_complete, ..searched }
    }

    fn staleness(&self, familiarity: &Familiarity, situation: Situation) -> u64 {
        if self.style == Style::Exact { 0 } else { 4 * familiarity.penalty(situation) }
    }

    /// The state after a move, or `None` if the move is refused, kills the player, fails an objective, or is seen when
    /// the win must be unseen.
    fn play(&self, game: &Game, command: Command) -> Option<Game> {
        let mut next = game.clone();
        next.step(command).ok()?;
        let (state, level) = (next.state(), next.level());
        let is_seen = self.effort.unseen && state.sightings > game.state().sightings;
        let has_failed = matches!(state.lock(level, 0), Some(Lock::Failed(_)));
        (state.outcome != Outcome::Dead && !is_seen && !has_failed).then_some(next)
    }
}
