//! Searches for a scheme: an unseen, unhurt win made of ploys such as "trade this", "pull that" and "cross".
//!
//! A search over single moves seldom finds these, since a trade gains nothing until much later. Each ploy is proposed
//! from an outlook, and is then played by the real rules, so any scheme that is found is real.

mod outlook;
mod ploys;
mod progress;
mod tiles;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};
use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

pub use self::ploys::Idea;
use self::ploys::{Ploy, Ploys};
use self::progress::{Distance, Progress, Stage};
use self::tiles::TileSet;
use crate::ai::MonsterId;
use crate::game::{Command, Game, Outcome};
use crate::grid::Pos;
use crate::world::Item;

/// An untried ploy's priority, its node's index, and its index in that node. The heap pops the cheapest first.
type QueuedPloy = Reverse<(u32, usize, usize)>;

/// No scheme waits for more turns than this at a stretch.
pub const LONGEST_WAIT: usize = 8;
/// At first, a stage may be entered only this many times with the same habits and items. An arrival on an earlier turn
/// than all the others is always allowed.
const MAX_ARRIVALS: usize = 2;
/// One more arrival is allowed for every this many nodes in the search.
const NODES_FOR_AN_ARRIVAL: usize = 150;
/// The number of ploys that are tried in the farthest stage before an earlier stage is tried again.
const HEAD_START: u32 = 12;

/// The set of ideas that a search may use.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Means {
    /// Walking, waiting, doors and theft.
    Walking,
    AllButTrades,
    AllBut(Idea),
    AllButTradesWith(MonsterId),
    All,
}

impl Means {
    fn allow(self, idea: Idea) -> bool {
        match self {
            Self::Walking => false,
            Self::AllButTrades => !matches!(idea, Idea::Give(..)),
            Self::AllBut(banned) => idea != banned,
            Self::AllButTradesWith(banned) => !matches!(idea, Idea::Give(id, _) if id == banned),
            Self::All => true,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Scheme {
    pub moves: Vec<Command>,
    /// The ideas, in the order in which they are used.
    pub ideas: Vec<Idea>,
}

impl Scheme {
    /// Returns, for each idea in order, the `Means` that bans it. If a monster never acts on the habit that it is
    /// given, the point of the trade was to take the monster's own habit, so every trade with that monster is banned.
    pub fn bans(&self, start: &Game) -> Vec<Means> {
        let (mut game, mut acted_on) = (start.clone(), FxHashSet::default());
        for &command in &self.moves {
            let _ = game.step(command);
            acted_on.extend(game.inspect().map(|it| (it.id(), it.routine())));
        }
        let ban = |&idea: &Idea| match idea {
            Idea::Give(id, habit) if !acted_on.contains(&(id, habit)) => Means::AllButTradesWith(id),
            _ => Means::AllBut(idea),
        };
        self.ideas.iter().map(ban).collect()
    }

    /// Whether each scheme has an idea that the other does without.
    pub fn differs_from(&self, other: &Self, start: &Game) -> bool {
        let has_its_own = |one: &Self, two: &Self| {
            one.bans(start).into_iter().any(|means| two.ideas.iter().all(|&idea| means.allow(idea)))
        };
        has_its_own(self, other) && has_its_own(other, self)
    }
}

struct Node {
    game: Game,
    scheme: Scheme,
    distance: Distance,
    /// The cost of the ploys since the stage was entered.
    cost: u32,
    ploys: Vec<Ploy>,
}

/// The ploys that have yet to be tried from the nodes of one stage, each as a priority, a node and a ploy's index.
#[derive(Clone, Default)]
struct Queue {
    untried: BinaryHeap<QueuedPloy>,
    tried: u32,
}

#[derive(Clone, Copy)]
enum Goal {
    Win,
    Relic,
    /// A tile next to this one.
    Near(Pos),
}

impl Goal {
    fn is_met(self, game: &Game) -> bool {
        match self {
            Self::Win => game.outcome() == Outcome::Won,
            Self::Relic => game.state().player.relics > 0,
            Self::Near(pos) => game.view().pos().is_near(pos, 1),
        }
    }
}

pub struct SchemeSearch {
    progress: Progress,
    goal: Goal,
    nodes: Vec<Node>,
    queues: BTreeMap<Stage, Queue>,
    seen: FxHashSet<u64>,
    /// The turns on which each stage has been entered, keyed by a hash of the stage and the habits and items held.
    arrivals: FxHashMap<u64, Vec<u32>>,
    /// The turns that have been played or foreseen, roughly.
    pub turns_played: u64,
}

impl SchemeSearch {
    /// Returns `None` if the level's storeys are too large for this search.
    pub fn for_a_win(game: &Game) -> Option<Self> {
        Self::new(game, Goal::Win)
    }

    pub fn for_the_relic(game: &Game) -> Option<Self> {
        Self::new(game, Goal::Relic)
    }

    pub fn for_a_walk(game: &Game, goal: Pos) -> Option<Self> {
        Self::new(game, Goal::Near(goal))
    }

    fn new(game: &Game, goal: Goal) -> Option<Self> {
        if !TileSet::can_hold(game.level().terrain.layout()) {
            return None;
        }
        let progress = match goal {
            Goal::Win | Goal::Relic => Progress::towards_a_win(game),
            Goal::Near(pos) => Progress::towards(game, pos),
        };
        let (nodes, queues, seen, arrivals) = Default::default();
        let mut search = Self { progress, goal, nodes, queues, seen, arrivals, turns_played: 0 };
        let mut game = game.clone();
        game.forget_map();
        search.add(game, Scheme::default(), None);
        Some(search)
    }

    /// Tries up to `budget` ploys, and returns the first scheme that reaches the goal. It can be called again, with other
    /// means, and then goes on from what it has tried.
    pub fn run(&mut self, means: Means, budget: u32, is_cancelled: &dyn Fn() -> bool) -> Option<Scheme> {
        self.arrivals.clear();
        self.queues.values_mut().for_each(|queue| queue.tried = 0);
        let (mut left, mut put_off, mut found) = (budget, Vec::new(), None);
        while left > 0
            && found.is_none()
            && !is_cancelled()
            && let Some((stage, entry @ Reverse((_, node, ploy)))) = self.next_ploy()
        {
            let ideas = self.nodes[node].scheme.ideas.iter().chain(&self.nodes[node].ploys[ploy].idea);
            if ideas.into_iter().all(|&idea| means.allow(idea)) {
                left -= 1;
                self.queues.entry(stage).or_default().tried += 1;
                found = self.try_ploy(node, ploy);
            } else {
                put_off.push((stage, entry));
            }
        }
        put_off
            .into_iter()
            .for_each(|(stage, entry)| self.queues.entry(stage).or_default().untried.push(entry));
        found
    }

    /// The scheme that got through the most stages, if any got past the first.
    pub fn farthest(&self) -> Option<&Scheme> {
        let best = self.nodes.iter().min_by_key(|node| node.distance.stage())?;
        (best.distance.stage() < self.nodes[0].distance.stage()).then_some(&best.scheme)
    }

    /// The farthest stage gets most of the tries. Earlier ones get some, since a needed habit may only be found there.
    fn next_ploy(&mut self) -> Option<(Stage, QueuedPloy)> {
        let open = self.queues.iter_mut().filter(|it| !it.1.untried.is_empty()).zip(0..);
        let ((&stage, queue), _) =
            open.min_by_key(|((_, queue), rank)| (queue.tried + HEAD_START) << u32::min(*rank, 8))?;
        Some((stage, queue.untried.pop()?))
    }

    fn try_ploy(&mut self, parent: usize, index: usize) -> Option<Scheme> {
        let (node, ploy) = (&self.nodes[parent], &self.nodes[parent].ploys[index]);
        let mut game = node.game.clone();
        for &command in &ploy.moves {
            self.turns_played += 1;
            game.step(command).ok()?;
            if game.state().sightings > node.game.state().sightings
                || game.view().hp() < node.game.view().hp()
                || game.state().kills > node.game.state().kills
            {
                return None;
            }
        }
        let ideas = node.scheme.ideas.iter().copied().chain(ploy.idea).collect();
        let scheme = Scheme { moves: [&node.scheme.moves[..], &ploy.moves].concat(), ideas };
        if scheme.moves.chunk_by(PartialEq::eq).any(|run| run[0] == Command::Wait && run.len() > LONGEST_WAIT)
        {
            return None;
        }
        if self.goal.is_met(&game) {
            return Some(scheme);
        }
        if game.outcome() == Outcome::Playing {
            self.add(game, scheme, Some((node.distance.stage(), node.cost + ploy.cost)));
        }
        None
    }

    /// `before` is the parent's stage, and the cost of getting here within that stage.
    fn add(&mut self, game: Game, scheme: Scheme, before: Option<(Stage, u32)>) {
        if !self.seen.insert(situation(&game)) {
            return;
        }
        let ploys = Ploys::of(&game, &self.progress);
        let (distance, ploys) = (ploys.distance(), ploys.list);
        self.turns_played += 20;
        let is_new_stage = before.is_none_or(|before| distance.stage() < before.0);
        if is_new_stage {
            let arrivals =
                self.arrivals.entry(FxBuildHasher.hash_one((distance.stage(), in_hand(&game)))).or_default();
            let is_the_soonest = arrivals.iter().all(|&turn| game.turn() < turn);
            if !is_the_soonest && arrivals.len() >= MAX_ARRIVALS + self.nodes.len() / NODES_FOR_AN_ARRIVAL {
                return;
            }
            arrivals.push(game.turn());
        }
        let cost = before.filter(|_| !is_new_stage).map_or(0, |before| before.1);
        let entry = |(index, ploy): (usize, &Ploy)| {
            Reverse((cost + ploy.cost + distance.steps() / 2, self.nodes.len(), index))
        };
        let entries: Vec<_> = ploys.iter().enumerate().map(entry).collect();
        if distance != Distance::FARTHEST {
            self.queues.entry(distance.stage()).or_default().untried.extend(entries);
        }
        self.nodes.push(Node { game, scheme, distance, cost, ploys });
    }
}

fn in_hand(game: &Game) -> u64 {
    let player = &game.state().player;
    let habits: BTreeSet<_> = player.habits.iter().collect();
    FxBuildHasher
        .hash_one((habits, [Item::Gold, Item::Key, Item::Relic, Item::Decoy].map(|item| player.stock(item))))
}

/// A hash of what matters to the next ploy. It leaves out the turn and the positions of distant monsters.
fn situation(game: &Game) -> u64 {
    let (state, here) = (game.state(), game.view().pos());
    let monster = |it: &crate::game::Monster| {
        let doings = it.body.pos.is_near(here, 7).then(|| {
            (it.body.pos, it.body.facing, it.decision.routine, it.mind.chore, it.mind.resting.clone())
        });
        FxBuildHasher.hash_one((&it.mind.overrides, doings))
    };
    let monsters: Vec<u64> = state.monsters.iter().map(monster).collect();
    FxBuildHasher.hash_one((here, in_hand(game), &state.world, &state.met, monsters))
}
