//! A quick search for a win with no tools and no keys, by which a job is shown to be fair.
//!
//! It is greedy, plays a move only when that is the most promising, and tries each tile once for each
//! turn. It goes from stairs to stairs, and never takes a leg back. So it can miss a win, but what it finds is real.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::compass::Compass;
use crate::game::{Command, Game, Outcome};
use crate::grid::Pos;
use crate::world::Gait;

/// What things cost, in turns.
const A_STEP_TO_GO: u64 = 5;
const A_HIT_POINT: u64 = 24;
const AN_ALERT_MONSTER: u64 = 28;
const A_DASH: u64 = 8;
/// A leg is never taken back, so it should not end with the watch at its heels.
const A_PURSUER_ON_THE_STAIRS: u64 = 50;
/// Each earlier try of a tile, so that it tires of a way that stays shut.
const A_TRY: u64 = 1;
/// It gives up after playing so many turns that bring it no nearer.
const PATIENCE: usize = 1_500;

struct Node {
    game: Game,
    from: Option<(usize, Command)>,
    peril: u64,
}

#[derive(Clone, Copy)]
struct Lead {
    parent: usize,
    command: Command,
    sketch: Sketch,
    cost: u64,
}

/// A rough sketch of a move and the state that it is made in. Each is tried once.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Sketch {
    /// The tile that the move goes to or acts on.
    at: Pos,
    turn: u32,
    relics: u32,
    kills: u32,
    peril: u64,
    doors_swung: usize,
}

/// Winning moves, if it finds some in `budget` turns played, and how many it played.
pub fn prowl(start: &Game, budget: usize, is_cancelled: &dyn Fn() -> bool) -> (Option<Vec<Command>>, u64) {
    let mut compass = Compass::new(start, Gait::KEYLESS);
    let (mut game, mut moves, mut spent) = (start.clone(), Vec::new(), 0);
    while game.outcome() == Outcome::Playing {
        let near = without_those_far_off(&game);
        let mut nodes = vec![Node { peril: peril(&near), game: near, from: None }];
        let leg = search(&mut nodes, budget.saturating_sub(spent), &mut compass, is_cancelled);
        spent += nodes.len() - 1;
        let Some(leg) = leg else { break };
        // Where the whole game parts from the search's copy, the next leg starts from there.
        moves.extend(leg.into_iter().take_while(|&command| game.step(command).is_ok()));
    }
    ((game.outcome() == Outcome::Won).then_some(moves), spent as u64)
}

/// Those who go about their duties on other storeys are most of a turn's cost, and seldom matter.
fn without_those_far_off(game: &Game) -> Game {
    let z = game.view().pos().z;
    game.with_only(|it| {
        it.body.pos.z == z || game.level().spawn(it.id).kind.radar > 0 || !it.decision.routine.is_duty()
    })
}

/// The moves to a win, or to the next storey on the way to one.
fn search(
    nodes: &mut Vec<Node>,
    budget: usize,
    compass: &mut Compass,
    is_cancelled: &dyn Fn() -> bool,
) -> Option<Vec<Command>> {
    let storey = nodes.first()?.game.view().pos().z;
    let (mut leads, mut queue) = (Vec::<Lead>::new(), BinaryHeap::new());
    let (mut tried, mut tries) = (FxHashSet::default(), FxHashMap::<(Pos, u32), u64>::default());
    // How near a win the best node is, and its index.
    let mut best = (u64::MAX, 0);
    while nodes.len() <= budget.min(best.1 + PATIENCE) && !is_cancelled() {
        let (parent, node) = (nodes.len() - 1, nodes.last()?);
        let here = node.game.view().pos();
        let (distance, outcome) = (compass.read(&node.game).distance, node.game.outcome());
        best = best.min((distance + node.peril / A_STEP_TO_GO, parent));
        if outcome == Outcome::Won || outcome == Outcome::Playing && here.z != storey {
            let back = std::iter::successors(node.from, |&(parent, _)| nodes[parent].from);
            return Some(back.map(|step| step.1).collect::<Vec<_>>().into_iter().rev().collect());
        }
        for command in Game::footwork() {
            let Some((sketch, extra)) = sketch(node, command) else { continue };
            if tried.contains(&sketch) || !node.game.allows(command) {
                continue;
            }
            // Putting out a lamp is as good as a wait.
            let stands = if node.game.ground().tile(sketch.at).is_solid() { here } else { sketch.at };
            let to_go = compass.read_at(&node.game, stands).distance;
            if stands.z == storey || to_go < distance {
                let cost = A_STEP_TO_GO * to_go + u64::from(sketch.turn) + node.peril + extra;
                queue.push((Reverse(cost), leads.len()));
                leads.push(Lead { parent, command, sketch, cost });
            }
        }
        let Lead { parent, command, .. } = loop {
            let (Reverse(priority), index) = queue.pop()?;
            let lead = leads[index];
            if tried.contains(&lead.sketch) {
                continue;
            }
            let times = tries.entry((lead.sketch.at, lead.sketch.relics)).or_default();
            if lead.cost + A_TRY * *times > priority {
                queue.push((Reverse(lead.cost + A_TRY * *times), index));
                continue;
            }
            *times += 1;
            tried.insert(lead.sketch);
            break lead;
        };
        let mut game = nodes[parent].game.clone();
        game.step(command).ok()?;
        nodes.push(Node { peril: peril(&game), game, from: Some((parent, command)) });
    }
    None
}

/// With what the move costs beyond its turn.
fn sketch(node: &Node, command: Command) -> Option<(Sketch, u64)> {
    let state = node.game.state();
    let here = state.player.pos;
    let (at, extra) = match command {
        Command::Move(dir) => (here.step(dir), 0),
        Command::Dash(dir) => (here.step(dir).step(dir), A_DASH),
        Command::Up | Command::Down => {
            (node.game.ground().stairs(here)?, A_PURSUER_ON_THE_STAIRS * alert(&node.game))
        }
        Command::Wait => (here, 0),
        _ => return None,
    };
    let sketch = Sketch {
        at,
        turn: state.turn,
        relics: state.player.relics,
        kills: state.kills,
        peril: node.peril,
        doors_swung: state.world.doors.all().len(),
    };
    Some((sketch, extra))
}

fn peril(game: &Game) -> u64 {
    A_HIT_POINT * u64::from(game.view().most_hp() - game.view().hp()) + AN_ALERT_MONSTER * alert(game)
}

fn alert(game: &Game) -> u64 {
    game.state().monsters.iter().filter(|it| it.mind.is_alert()).count() as u64
}
