//! A quick search for a win with no tools and no keys, by which a job is shown to be fair.
//!
//! The search is greedy, plays a move only when it is the most promising one, and tries each tile once for each
//! turn. It solves one storey at a time, and never revises an earlier one. It can miss a win, but any win that it
//! finds is real.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::heuristic::Heuristic;
use crate::game::{Command, Game, Outcome};
use crate::grid::Pos;
use crate::world::Gait;

/// These costs are measured in turns.
const COST_PER_STEP_LEFT: u64 = 5;
const HIT_POINT_COST: u64 = 24;
const ALERT_MONSTER_COST: u64 = 28;
const DASH_COST: u64 = 8;
/// A finished storey is never revised, so taking the stairs with pursuers close behind is costly.
const PURSUER_AT_STAIRS_COST: u64 = 50;
/// The cost of each earlier try of the same tile, so that the search gives up on a way that stays blocked.
const RETRY_COST: u64 = 1;
/// The search gives up after playing this many turns without getting nearer to a win.
const PATIENCE: usize = 1_500;

struct Visited {
    game: Game,
    from: Option<(usize, Command)>,
    risk: u64,
}

#[derive(Clone, Copy)]
struct Candidate {
    parent: usize,
    command: Command,
    key: MoveKey,
    cost: u64,
}

/// A coarse summary of a move and the state that it is made in. Only one move with each key is played.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct MoveKey {
    /// The tile that the move goes to or acts on.
    at: Pos,
    turn: u32,
    relics: u32,
    kills: u32,
    risk: u64,
    doors_swung: usize,
}

/// Returns winning moves, if it finds some within `budget` turns played, and the number of turns that it played.
pub fn quick_search(
    start: &Game,
    budget: usize,
    is_cancelled: &dyn Fn() -> bool,
) -> (Option<Vec<Command>>, u64) {
    let mut heuristic = Heuristic::new(start, Gait::KEYLESS);
    let (mut game, mut moves, mut spent) = (start.clone(), Vec::new(), 0);
    while game.outcome() == Outcome::Playing {
        let near = without_those_far_off(&game);
        let mut nodes = vec![Visited { risk: risk(&near), game: near, from: None }];
        let leg = search(&mut nodes, budget.saturating_sub(spent), &mut heuristic, is_cancelled);
        spent += nodes.len() - 1;
        let Some(leg) = leg else { break };
        // If the full game refuses a move that the reduced copy allowed, the next search starts from there.
        moves.extend(leg.into_iter().take_while(|&command| game.step(command).is_ok()));
    }
    ((game.outcome() == Outcome::Won).then_some(moves), spent as u64)
}

/// Drops the calm monsters on other storeys, which are most of a turn's cost and seldom matter.
fn without_those_far_off(game: &Game) -> Game {
    let z = game.view().pos().z;
    game.with_only(|it| {
        it.body.pos.z == z || game.level().spawn(it.id).kind.radar > 0 || !it.decision.routine.is_duty()
    })
}

/// The moves to a win, or to the next storey on the way to one.
fn search(
    nodes: &mut Vec<Visited>,
    budget: usize,
    heuristic: &mut Heuristic,
    is_cancelled: &dyn Fn() -> bool,
) -> Option<Vec<Command>> {
    let storey = nodes.first()?.game.view().pos().z;
    let (mut candidates, mut queue) = (Vec::<Candidate>::new(), BinaryHeap::new());
    let (mut tried, mut tries) = (FxHashSet::default(), FxHashMap::<(Pos, u32), u64>::default());
    // How near a win the best node is, and its index.
    let mut best = (u64::MAX, 0);
    while nodes.len() <= budget.min(best.1 + PATIENCE) && !is_cancelled() {
        let (parent, node) = (nodes.len() - 1, nodes.last()?);
        let here = node.game.view().pos();
        let (distance, outcome) = (heuristic.read(&node.game).distance, node.game.outcome());
        best = best.min((distance + node.risk / COST_PER_STEP_LEFT, parent));
        if outcome == Outcome::Won || outcome == Outcome::Playing && here.z != storey {
            let back = std::iter::successors(node.from, |&(parent, _)| nodes[parent].from);
            return Some(back.map(|step| step.1).collect::<Vec<_>>().into_iter().rev().collect());
        }
        for command in Game::footwork() {
            let Some((key, extra)) = key_of(node, command) else { continue };
            if tried.contains(&key) || !node.game.allows(command) {
                continue;
            }
            // Putting out a lamp is as good as a wait.
            let stands = if node.game.ground().tile(key.at).is_solid() { here } else { key.at };
            let to_go = heuristic.read_at(&node.game, stands).distance;
            if stands.z == storey || to_go < distance {
                let cost = COST_PER_STEP_LEFT * to_go + u64::from(key.turn) + node.risk + extra;
                queue.push((Reverse(cost), candidates.len()));
                candidates.push(Candidate { parent, command, key, cost });
            }
        }
        let Candidate { parent, command, .. } = loop {
            let (Reverse(priority), index) = queue.pop()?;
            let candidate = candidates[index];
            if tried.contains(&candidate.key) {
                continue;
            }
            let times = tries.entry((candidate.key.at, candidate.key.relics)).or_default();
            if candidate.cost + RETRY_COST * *times > priority {
                queue.push((Reverse(candidate.cost + RETRY_COST * *times), index));
                continue;
            }
            *times += 1;
            tried.insert(candidate.key);
            break candidate;
        };
        let mut game = nodes[parent].game.clone();
        game.step(command).ok()?;
        nodes.push(Visited { risk: risk(&game), game, from: Some((parent, command)) });
    }
    None
}

/// Returns a move's key, and its extra cost. Returns `None` for a move that this search never makes.
fn key_of(node: &Visited, command: Command) -> Option<(MoveKey, u64)> {
    let state = node.game.state();
    let here = state.player.pos;
    let (at, extra) = match command {
        Command::Move(dir) => (here.step(dir), 0),
        Command::Dash(dir) => (here.step(dir).step(dir), DASH_COST),
        Command::Up | Command::Down => {
            (node.game.ground().stairs(here)?, PURSUER_AT_STAIRS_COST * alert(&node.game))
        }
        Command::Wait => (here, 0),
        _ => return None,
    };
    let key = MoveKey {
        at,
        turn: state.turn,
        relics: state.player.relics,
        kills: state.kills,
        risk: node.risk,
        doors_swung: state.world.doors.all().len(),
    };
    Some((key, extra))
}

fn risk(game: &Game) -> u64 {
    HIT_POINT_COST * u64::from(game.view().most_hp() - game.view().hp()) + ALERT_MONSTER_COST * alert(game)
}

fn alert(game: &Game) -> u64 {
    game.state().monsters.iter().filter(|it| it.mind.is_alert()).count() as u64
}
