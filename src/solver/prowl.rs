//! A quick search for a win with no tools and no keys, by which a job is shown to be fair.
//!
//! It is greedy, plays a move only when that is the most promising, and tries each tile once for each
//! turn. It goes from stairs to stairs, and never takes a leg back. So it can miss a win, but what it finds is real.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::compass::Compass;
use crate::game::{Command, Game, Outcome};
use crate::grid::{Dir, Pos};
use crate::world::Gait;

/// What things cost, in turns.
const A_STEP_TO_GO: u64 = 5;
const A_HIT_POINT: u64 = 24;
const AN_ALERT_MONSTER: u64 = 28;
const A_DASH: u64 = 8;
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
    situation: Situation,
    cost: u64,
}

/// A rough sketch of a move and the state that it is made in. Each is tried once.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Situation {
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
        // The leg counts only if the whole game agrees.
        match leg.filter(|leg| leg.iter().all(|&command| game.step(command).is_ok())) {
            Some(leg) => moves.extend(leg),
            None => return (None, spent as u64),
        }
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
        let (distance, outcome) = (compass.read(&node.game).distance, node.game.outcome());
        best = best.min((distance + node.peril / A_STEP_TO_GO, parent));
        if outcome == Outcome::Won || outcome == Outcome::Playing && node.game.view().pos().z != storey {
            let back = std::iter::successors(node.from, |&(parent, _)| nodes[parent].from);
            return Some(back.map(|step| step.1).collect::<Vec<_>>().into_iter().rev().collect());
        }
        for command in footwork().filter(|&command| node.game.allows(command)) {
            if let Some(lead) = lead(node, parent, command, compass)
                && !tried.contains(&lead.situation)
                && let at = lead.situation.at
                && (at.z == storey || compass.read_at(&node.game, at).distance < distance)
            {
                queue.push((Reverse(lead.cost), leads.len()));
                leads.push(lead);
            }
        }
        let Lead { parent, command, .. } = loop {
            let (Reverse(priority), index) = queue.pop()?;
            let lead @ Lead { situation, .. } = leads[index];
            if tried.contains(&situation) {
                continue;
            }
            let times = tries.entry((situation.at, situation.relics)).or_default();
            if lead.cost + A_TRY * *times > priority {
                queue.push((Reverse(lead.cost + A_TRY * *times), index));
                continue;
            }
            *times += 1;
            tried.insert(situation);
            break lead;
        };
        let mut game = nodes[parent].game.clone();
        game.step(command).ok()?;
        nodes.push(Node { peril: peril(&game), game, from: Some((parent, command)) });
    }
    None
}

fn footwork() -> impl Iterator<Item = Command> {
    let on_the_spot = [Command::Down, Command::Up, Command::Wait];
    Dir::ALL.map(Command::Move).into_iter().chain(on_the_spot).chain(Dir::ALL.map(Command::Dash))
}

fn lead(node: &Node, parent: usize, command: Command, compass: &mut Compass) -> Option<Lead> {
    let (game, here) = (&node.game, node.game.view().pos());
    let (at, extra) = match command {
        Command::Move(dir) => (here.step(dir), 0),
        Command::Dash(dir) => (here.step(dir).step(dir), A_DASH),
        Command::Up | Command::Down => (game.ground().stairs(here)?, 0),
        Command::Wait => (here, 0),
        _ => return None,
    };
    // Putting out a lamp is as good as a wait.
    let stands = if game.ground().tile(at).is_solid() { here } else { at };
    let cost =
        A_STEP_TO_GO * compass.read_at(game, stands).distance + u64::from(game.turn()) + node.peril + extra;
    let state = game.state();
    let situation = Situation {
        at,
        turn: state.turn,
        relics: state.player.relics,
        kills: state.kills,
        peril: node.peril,
        doors_swung: state.world.doors.all().len(),
    };
    Some(Lead { parent, command, situation, cost })
}

fn peril(game: &Game) -> u64 {
    let alert = game.inspect().filter(|it| it.monster.mind.is_alert()).count() as u64;
    A_HIT_POINT * u64::from(game.view().most_hp() - game.view().hp()) + AN_ALERT_MONSTER * alert
}
