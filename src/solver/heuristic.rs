//! The solver's heuristic: an estimate of how far a state is from a win, by way of the relics and the exit.

use rustc_hash::FxHashMap;

use crate::ai::Navigator;
use crate::game::Game;
use crate::grid::{Flood, Grid, Pos};
use crate::level::Objective;
use crate::world::{Gait, Item, Terrain};

/// The most memory that the cached distance maps may use, in bytes.
const MEMORY: usize = 64 << 20;

pub struct Estimate {
    pub distance: u64,
    /// No win takes fewer turns than this.
    pub fewest_turns: usize,
}

pub struct Heuristic {
    gait: Gait,
    /// Whether the player may be seen, and then get the dash back early by breaking sight.
    may_regain_dash: bool,
    to_exit: Grid<u32>,
    /// The estimated steps for each relic still to be fetched, which is one walk across the level.
    relic_cost: u64,
    /// For each set of relics that has been left on the map, the steps from every tile to the nearest one.
    to_relics: FxHashMap<Vec<Pos>, Grid<u32>>,
    flood: Flood,
    navigator: Navigator,
}

impl Heuristic {
    pub fn new(game: &Game, gait: Gait, must_be_unseen: bool) -> Self {
        let level = game.level();
        let may_be_seen =
            !must_be_unseen && !level.spawns.is_empty() && !level.goals.contains(&Objective::Unseen);
        let gait = game.level().with_knacks(gait);
        let (terrain, mut flood) = (&game.level().terrain, Flood::default());
        let layout = terrain.layout();
        Self {
            gait,
            may_regain_dash: level.rules.cover_restores_dash && may_be_seen,
            to_exit: steps_to(game.level().exits(), terrain, gait, &mut flood),
            relic_cost: 2 * ((layout.width + layout.height) * layout.storeys) as u64,
            to_relics: FxHashMap::default(),
            flood,
            navigator: Navigator::default(),
        }
    }

    pub fn read(&mut self, game: &Game) -> Estimate {
        self.read_at(game, game.state().player.pos)
    }

    /// Returns the estimate as if the player stood at `here`.
    pub fn read_at(&mut self, game: &Game, here: Pos) -> Estimate {
        let (level, state) = (game.level(), game.state());
        let missing = level.relics - state.player.relics;
        let lying: Vec<Pos> = state.world.items.relics().collect();
        let (next_leg, whole_way) = match lying[..] {
            [] if missing == 0 => (self.to_exit[here], 0),
            [] => (self.steps_to_a_carrier(game, here), 0),
            [last] => (self.steps_to_a_relic(game, lying, here), self.to_exit[last]),
            _ => (self.steps_to_a_relic(game, lying, here), 0),
        };
        // A monster that carries a relic may come to the player, so then only the way out is certain to be walked.
        let certain = if state.world.items.relics().next().is_none() {
            self.to_exit[here]
        } else {
            next_leg.saturating_add(whole_way)
        };
        let fewest_turns = if level.terrain.layout().storeys > 1 && !state.monsters.is_empty() {
            // A player who takes occupied stairs comes out on a free tile, which can gain any distance.
            0
        } else if level.kit.dash && self.may_regain_dash {
            certain.div_ceil(2)
        } else if level.kit.dash {
            // One turn in six can be a dash, so six turns cover at most seven tiles.
            certain - certain.div_ceil(7)
        } else {
            certain
        };
        let later = if whole_way > 0 && missing == 1 {
            u64::from(whole_way)
        } else {
            u64::from(missing) * self.relic_cost
        };
        Estimate { distance: u64::from(next_leg) + later, fewest_turns: fewest_turns as usize }
    }

    fn steps_to_a_relic(&mut self, game: &Game, relics: Vec<Pos>, here: Pos) -> u32 {
        let terrain = &game.level().terrain;
        if self.to_relics.len() * (terrain.layout().cells() * 4 + size_of_val(&relics[..])) > MEMORY {
            self.to_relics.clear();
        }
        let measure =
            |relics: &Vec<Pos>| steps_to(relics.iter().copied(), terrain, self.gait, &mut self.flood);
        self.to_relics.entry(relics).or_insert_with_key(measure)[here]
    }

    fn steps_to_a_carrier(&mut self, game: &Game, here: Pos) -> u32 {
        let carriers = game.inspect().filter(|it| it.carries() == Some(Item::Relic)).map(|it| it.pos());
        let Some(carrier) = carriers.min_by_key(|pos| pos.span(here)) else { return 0 };
        let route = self.navigator.route(game.level().terrain.untouched().walker(Gait::THIEF), here, carrier);
        // The extra steps make a carried relic score worse than one that has been dropped.
        4 + route.map_or(carrier.span(here), |route| route.len() as u32)
    }
}

/// Returns the steps from every tile to the nearest goal.
fn steps_to(goals: impl Iterator<Item = Pos>, terrain: &Terrain, gait: Gait, flood: &mut Flood) -> Grid<u32> {
    let mut map = Grid::filled(terrain.layout(), u32::MAX);
    let note = |pos, steps| {
        map.set(pos, steps);
        false
    };
    flood.find(&terrain.untouched().walker(gait), goals, u32::MAX, |_| Some(1), note);
    map
}
