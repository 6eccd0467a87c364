//! Predicts where the player can walk unseen in the next turns. Calm monsters act the same wherever an unseen player
//! is, so the turns are simulated once, without the player, and every walk is checked against the watched tiles.

use super::tiles::TileSet;
use crate::ai::{MonsterId, Routine};
use crate::game::{Command, Game, Inspection};
use crate::grid::{Dir, Pos};

const HORIZON: usize = 20;
/// Monsters farther off than this are left out.
const FARTHEST: u32 = 11;

/// The player's storey as one turn begins.
#[derive(Clone)]
struct Turn {
    open: TileSet,
    /// The tiles that are watched, or that a monster stands on.
    dangerous: TileSet,
    monsters: Vec<(MonsterId, Pos)>,
}

/// A tile, and the number of moves after which the player stands on it.
#[derive(Clone, Copy)]
pub struct Arrival {
    pub pos: Pos,
    pub moves: usize,
}

pub struct Outlook {
    z: i32,
    turns: Vec<Turn>,
    /// The tiles on which each move may end.
    safe: Vec<TileSet>,
    /// Where the player can be after each number of moves.
    reached: Vec<TileSet>,
    /// The part of `reached` from which they can stay unseen until the horizon.
    lasting: Vec<TileSet>,
}

/// Whether the monster's next steps depend on the player's. An outlook takes such a monster to stand still.
pub fn follows_the_player(it: Inspection) -> bool {
    it.runs(Routine::Hunt) || it.routine() == Routine::Track
}

impl Outlook {
    pub fn of(game: &Game) -> Self {
        let here = game.view().pos();
        let turns = foresee(game);
        // A tile must be safe for one turn more, so that a player who is a turn late still gets through.
        let safe: Vec<TileSet> =
            turns.windows(2).map(|pair| pair[0].open & !pair[0].dangerous & !pair[1].dangerous).collect();
        let mut reached = vec![TileSet::from_iter([here])];
        for (turn, &safe) in turns.iter().zip(&safe) {
            reached.push(reached[reached.len() - 1].after_a_step(turn.open) & safe);
        }
        let mut lasting = reached.clone();
        for moves in (0..safe.len()).rev() {
            lasting[moves] = reached[moves] & lasting[moves + 1].after_a_step(turns[moves].open);
        }
        Self { z: here.z, turns, safe, reached, lasting }
    }

    /// The monsters that were near enough to be foreseen.
    pub fn monsters(&self) -> impl Iterator<Item = MonsterId> {
        self.turns[0].monsters.iter().map(|it| it.0)
    }

    pub fn place_of(&self, id: MonsterId, moves: usize) -> Option<Pos> {
        self.turns[moves].monsters.iter().find(|it| it.0 == id).map(|it| it.1)
    }

    /// The first arrival on each haven, earliest first. A haven is a tile from which the player can stay unseen until
    /// the horizon.
    pub fn havens(&self) -> Vec<Arrival> {
        let (mut found, mut havens) = (TileSet::default(), Vec::new());
        for (moves, (&lasting, &safe)) in self.lasting.iter().zip(&self.safe).enumerate() {
            havens.extend((lasting & safe & !found).tiles(self.z).map(|pos| Arrival { pos, moves }));
            found = found | lasting & safe;
        }
        havens
    }

    /// The first arrival that `suits`, on a tile where the player can then spend a turn. The tile need not be a haven,
    /// since their action in that turn may change what follows.
    pub fn first_chance(&self, suits: impl Fn(Arrival) -> bool) -> Option<Arrival> {
        let layers = self.reached.iter().zip(&self.safe).enumerate();
        layers
            .flat_map(|(moves, (&reached, &safe))| {
                (reached & safe).tiles(self.z).map(move |pos| Arrival { pos, moves })
            })
            .find(|&it| suits(it))
    }

    /// The first arrival on one tile.
    pub fn first_arrival(&self, pos: Pos) -> Option<Arrival> {
        let moves =
            self.reached.iter().position(|reached| reached.contains(pos)).filter(|_| pos.z == self.z)?;
        Some(Arrival { pos, moves })
    }

    /// The haven that is nearest to `target` after exactly this many moves.
    pub fn lingering_near(&self, target: Pos, moves: usize) -> Option<Arrival> {
        let pos = self.lasting[moves].tiles(self.z).min_by_key(|pos| pos.squared_distance(target))?;
        Some(Arrival { pos, moves })
    }

    /// The moves that lead to this arrival. Any waiting is done as early as it can be.
    pub fn walk_to(&self, arrival: Arrival) -> Vec<Command> {
        let (mut pos, mut walk) = (arrival.pos, Vec::new());
        let soonest = |pos: Pos| self.reached.iter().position(|reached| reached.contains(pos));
        for moves in (0..arrival.moves).rev() {
            let before = self.reached[moves] & TileSet::from_iter([pos]).after_a_step(self.turns[moves].open);
            let is_diagonal = |from: Pos| from.dir_to(pos).is_some_and(Dir::is_diagonal);
            let from = before
                .tiles(self.z)
                .min_by_key(|&from| (soonest(from), from != pos, is_diagonal(from)))
                .unwrap_or(pos);
            walk.push(from.dir_to(pos).map_or(Command::Wait, Command::Move));
            pos = from;
        }
        walk.reverse();
        walk
    }
}

fn open_tiles(game: &Game, z: i32) -> TileSet {
    let ground = game.ground();
    game.level().terrain.layout().storey(z).filter(|&pos| ground.tile(pos).is_passable()).collect()
}

fn foresee(game: &Game) -> Vec<Turn> {
    let here = game.view().pos();
    let mut open = open_tiles(game, here.z);
    let mut region = TileSet::from_iter([here]);
    for _ in 0..HORIZON {
        region = region.after_a_step(open);
    }
    // A monster behind a rail or a window is two steps from the floor that the player can reach.
    let surroundings = region.after_a_step(!TileSet::default()).after_a_step(!TileSet::default());
    let is_near = |it: Inspection| {
        let overlooks_it =
            region.contains(it.pos()) || surroundings.contains(it.pos()) && it.kind().cone == 360;
        let comes_in = it.round().any(|pos| region.contains(pos))
            || it.round().any(|pos| !pos.is_near(it.spawn().pos, 6));
        it.pos().is_near(here, FARTHEST) && (overlooks_it || comes_in)
    };
    let followers: Vec<(MonsterId, Pos)> = game
        .inspect()
        .filter(|&it| is_near(it) && follows_the_player(it))
        .map(|it| (it.id(), it.pos()))
        .collect();
    let mut world = game.unattended().leaving_out(|it| !is_near(it) || follows_the_player(it));
    let mut turns: Vec<Turn> = Vec::new();
    loop {
        let monsters: Vec<(MonsterId, Pos)> =
            world.inspect().map(|it| (it.id(), it.pos())).chain(followers.iter().copied()).collect();
        let places = monsters.iter().map(|it| it.1).chain(world.inspect().flat_map(Inspection::gaze));
        turns.push(Turn { open, dangerous: places.filter(|pos| pos.z == here.z).collect(), monsters });
        let is_at_rest = |it: Inspection| it.routine() == Routine::Idle && it.monster.mind.resting.is_empty();
        let doors = world.state().world.doors.clone();
        if turns.len() > HORIZON
            || turns.len() > 2 && world.inspect().all(is_at_rest)
            || world.step(Command::Wait).is_err()
        {
            turns.resize(HORIZON + 1, turns[turns.len() - 1].clone());
            return turns;
        }
        if world.state().world.doors != doors {
            open = open_tiles(&world, here.z);
        }
    }
}
