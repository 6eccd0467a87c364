//! A beam search, one turn at a time.

use std::collections::{HashMap, HashSet};

use super::compass::Compass;
use super::key::key;
use super::{Effort, moves};
use crate::game::{Command, Game, Lock, Outcome};
use crate::grid::Pos;

/// A state counts as this many steps worse for each better one on its tile, which spreads the beam.
const CROWDING: u64 = 6;

pub struct Sweep<'a> {
    pub width: usize,
    /// The length of the best answer so far.
    pub to_beat: Option<usize>,
    pub budget: u64,
    pub effort: Effort<'a>,
}

pub struct Swept {
    pub moves: Option<Vec<Command>>,
    pub tried: u64,
    /// No state was dropped for lack of width or patience, so a wider sweep would be the same.
    pub had_room: bool,
    /// Nor was any move left out.
    pub saw_everything: bool,
}

/// A state of the next turn. Only those that are kept are played again and stored.
struct Candidate {
    score: u64,
    /// An index into the beam.
    parent: usize,
    command: Command,
    pos: Pos,
    key: u64,
}

/// The moves that led to each kept state, as a tree.
#[derive(Default)]
struct Lineage(Vec<(Option<usize>, Command)>);

impl Lineage {
    fn add(&mut self, parent: Option<usize>, command: Command) -> Option<usize> {
        self.0.push((parent, command));
        Some(self.0.len() - 1)
    }

    fn moves(&self, last: Option<usize>) -> Vec<Command> {
        let mut moves: Vec<Command> =
            std::iter::successors(last, |&node| self.0[node].0).map(|node| self.0[node].1).collect();
        moves.reverse();
        moves
    }
}

impl Sweep<'_> {
    pub fn run(&self, start: &Game, compass: &mut Compass) -> Swept {
        let mut swept = Swept { moves: None, tried: 0, had_room: true, saw_everything: true };
        let (mut lineage, mut kept) = (Lineage::default(), HashSet::from([key(start)]));
        let mut beam = vec![(start.clone(), None)];
        let (mut nearest, mut stalled, mut depth) = (u64::MAX, 0, 0);
        while !beam.is_empty() && swept.moves.is_none() {
            depth += 1;
            let (mut candidates, mut this_turn) = (Vec::new(), HashSet::new());
            stalled += 1;
            'beam: for (parent, (game, node)) in beam.iter().enumerate() {
                swept.saw_everything &= moves::are_complete(game);
                for command in moves::worth_trying(game) {
                    if swept.tried == self.budget || self.effort.is_cancelled() {
                        return Swept { had_room: false, saw_everything: false, ..swept };
                    }
                    swept.tried += 1;
                    let Some(next) = self.play(game, command) else { continue };
                    if next.outcome() == Outcome::Won {
                        let last = lineage.add(*node, command);
                        swept.moves = Some(lineage.moves(last));
                        candidates.clear();
                        break 'beam;
                    }
                    let (key, bearing) = (key(&next), compass.read(&next));
                    let can_beat = self.to_beat.is_none_or(|best| depth + bearing.fewest_turns < best);
                    if can_beat && !kept.contains(&key) && this_turn.insert(key) {
                        if bearing.distance < nearest {
                            (nearest, stalled) = (bearing.distance, 0);
                        }
                        let pos = next.state().player.pos;
                        candidates.push(Candidate {
                            score: bearing.distance + peril(&next),
                            parent,
                            command,
                            pos,
                            key,
                        });
                    }
                }
            }
            if stalled > self.patience() && self.to_beat.is_none() && !candidates.is_empty() {
                return Swept { had_room: false, saw_everything: false, ..swept };
            }
            swept.had_room &= candidates.len() <= self.width;
            let survive = |candidate: Candidate| {
                let (game, node) = &beam[candidate.parent];
                kept.insert(candidate.key);
                Some((self.play(game, candidate.command)?, lineage.add(*node, candidate.command)))
            };
            beam = best_of(candidates, self.width).into_iter().filter_map(survive).collect();
        }
        swept.saw_everything &= swept.had_room;
        swept
    }

    /// How many turns it goes on without getting any nearer.
    fn patience(&self) -> usize {
        40 + self.width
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

/// What wounds, alarms and spent supplies are worth, in steps.
fn peril(game: &Game) -> u64 {
    let player = &game.state().player;
    let wounds = u64::from(game.level().kit.hp - player.hp);
    let alarms = game.state().monsters.iter().filter(|monster| monster.mind.is_alert()).count() as u64;
    let supplies = [player.healing, player.invisibility].map(|stock| u64::from(stock.min(3)));
    8 * wounds + 4 * alarms + 3 * (6 - supplies.iter().sum::<u64>())
}

fn best_of(mut candidates: Vec<Candidate>, width: usize) -> Vec<Candidate> {
    candidates.sort_by_key(|candidate| candidate.score);
    let mut on_tile: HashMap<Pos, u64> = HashMap::new();
    for candidate in &mut candidates {
        let better = on_tile.entry(candidate.pos).or_default();
        candidate.score += CROWDING * *better;
        *better += 1;
    }
    candidates.sort_by_key(|candidate| candidate.score);
    candidates.truncate(width);
    candidates
}
