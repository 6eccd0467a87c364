//! A quick search for a win with no tools and no keys, by which a job is shown to be fair.
//!
//! It is greedy, plays a move only when that is the most promising, and tries each tile once for each
//! turn. So it can miss a win, but what it finds is real.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};
use std::sync::atomic::{AtomicBool, Ordering};

use super::compass::Compass;
use crate::game::{Command, Game, Outcome};
use crate::grid::Pos;
use crate::world::Gait;

/// What things cost, in turns.
const A_STEP_TO_GO: u64 = 5;
const A_HIT_POINT: u64 = 24;
const AN_ALERT_MONSTER: u64 = 28;
const A_DASH: u64 = 8;
/// Each earlier try of a tile, so that it tires of a way that stays shut.
const A_TRY: u64 = 1;

struct Node {
    game: Game,
    from: Option<(usize, Command)>,
    peril: u64,
}

#[derive(Clone, Copy)]
struct Lead {
    parent: usize,
    command: Command,
    /// The tile that it goes to or acts on.
    at: Pos,
    cost: u64,
}

/// Winning moves, if it finds some in `budget` turns played, and how many it played.
pub fn prowl(start: &Game, budget: usize, cancelled: &AtomicBool) -> (Option<Vec<Command>>, u64) {
    let mut nodes = vec![Node { game: start.clone(), from: None, peril: 0 }];
    (search(&mut nodes, budget, cancelled), nodes.len() as u64 - 1)
}

fn search(nodes: &mut Vec<Node>, budget: usize, cancelled: &AtomicBool) -> Option<Vec<Command>> {
    let mut compass = Compass::new(&nodes.first()?.game, Gait::KEYLESS);
    let (mut leads, mut queue) = (Vec::<Lead>::new(), BinaryHeap::new());
    let (mut tried, mut tries) = (HashSet::new(), HashMap::<(Pos, u32), u64>::new());
    while nodes.len() <= budget && !cancelled.load(Ordering::Relaxed) {
        let (parent, node) = (nodes.len() - 1, nodes.last()?);
        if node.game.outcome() == Outcome::Won {
            let back = std::iter::successors(node.from, |&(parent, _)| nodes[parent].from);
            return Some(back.map(|step| step.1).collect::<Vec<_>>().into_iter().rev().collect());
        }
        for lead in node.game.moves_at_hand().filter_map(|command| lead(node, parent, command, &mut compass))
        {
            queue.push((Reverse(lead.cost), leads.len()));
            leads.push(lead);
        }
        let Lead { parent, command, .. } = loop {
            let (Reverse(priority), index) = queue.pop()?;
            let (lead, Node { game, peril, .. }) = (leads[index], &nodes[leads[index].parent]);
            let (state, times) =
                (game.state(), tries.entry((lead.at, game.state().player.relics)).or_default());
            let situation = (
                lead.at,
                state.turn,
                state.player.relics,
                state.kills,
                *peril,
                state.world.doors.all().len(),
            );
            if tried.contains(&situation) {
                continue;
            }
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
    Some(Lead { parent, command, at, cost })
}

fn peril(game: &Game) -> u64 {
    let alert = game.inspect().filter(|it| it.monster.mind.is_alert()).count() as u64;
    A_HIT_POINT * u64::from(game.view().most_hp() - game.view().hp()) + AN_ALERT_MONSTER * alert
}
