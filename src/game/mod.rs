//! The rules of a turn. [`Game::step`] is the only way to change a game.

mod caches;
mod chores;
mod clocks;
mod command;
mod event;
mod eyes;
mod fallen;
mod fight;
mod footprint;
mod hazard;
mod inspection;
mod knowledge;
mod light;
mod lookahead;
mod memory;
mod monster_turn;
mod moves;
mod noise;
mod noticing;
mod player_turn;
mod quotes;
mod reading;
mod refusal;
mod script_numbers;
mod searches;
mod senses;
mod state;
mod tools;
mod turn;
mod view;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub use command::{Command, ParseCommandError, Potion, ToolUse};
pub use event::{Blow, Event, Happening, TurnReport};
pub use eyes::Sight;
pub use fallen::Fallen;
pub use footprint::Footprint;
pub use hazard::Hazard;
pub use inspection::Inspection;
pub use knowledge::{Insight, Knowledge, Outlook, Standing};
pub use light::{LAMP_RADIUS, Light};
pub use quotes::Quote;
pub use reading::{Met, TURNS_TO_READ};
pub use refusal::Refusal;
pub use state::{Deed, Lock, Monster, Outcome, Player, State};
pub use tools::{HEALS, Shortcut, Target, Targeting, Tool};
pub use view::{EARSHOT, Mood, PlayerView, SeenMonster};

use crate::ai::MonsterId;
use crate::grid::{Field, Pos};
use crate::level::{Knack, Level};
use crate::world::{Ground, Tile};
use caches::Caches;
use memory::Memory;
use turn::Turn;

/// A game in progress. Copies are cheap, and play on independently.
#[derive(Clone)]
pub struct Game {
    level: Arc<Level>,
    state: State,
    /// The player's field of view, which follows from the state.
    sight: Arc<Field>,
    caches: Arc<Mutex<Caches>>,
}

impl Game {
    /// The game before the first move. The same level, seed and commands give the same game anywhere.
    pub fn new(level: impl Into<Arc<Level>>, seed: u64) -> Self {
        let level = level.into();
        let state = State::new(&level, seed);
        let mut game = Self::resume(level, state);
        game.state.memory.take_in(&game.sight, game.level.terrain.layout());
        let (terrain, has_plans) = (&game.level.terrain, game.level.has(Knack::Plans));
        let is_on_plans = |&pos: &Pos| !terrain.is_buried(pos) || terrain.tile(pos) != Tile::Wall;
        let plans = terrain.layout().positions().take_while(|_| has_plans).filter(is_on_plans);
        plans.chain(game.level.known.iter().copied()).for_each(|pos| game.state.memory.learn(pos));
        game.state.meet(&game.level, &game.sight);
        game
    }

    /// `state` must belong to `level`: see `save::validate`.
    pub(crate) fn resume(level: Arc<Level>, state: State) -> Self {
        let mut caches = Caches::new(level.terrain.layout(), level.rules.wits);
        let sight = caches.fields.get(state.ground(&level), state.player.pos, level.player_sight);
        Self { level, state, sight, caches: Arc::new(Mutex::new(caches)) }
    }

    /// Plays one turn. A refused command changes nothing, and no turn passes.
    pub fn step(&mut self, command: Command) -> Result<TurnReport, Refusal> {
        let act = player_turn::check(self, command)?;
        let mut caches = self.caches.lock().unwrap_or_else(PoisonError::into_inner);
        Ok(Turn::new(&self.level, &mut self.state, &mut self.sight, &mut caches).play(act))
    }

    /// What [`Self::step`] would say to this command.
    pub(crate) fn check(&self, command: Command) -> Result<(), Refusal> {
        player_turn::check(self, command).map(drop)
    }

    pub(crate) fn allows(&self, command: Command) -> bool {
        self.check(command).is_ok()
    }

    /// A copy with caches of its own, for another thread.
    pub(crate) fn detached(&self) -> Self {
        Self::resume(self.level.clone(), self.state.clone())
    }

    /// Drops what the player remembers of the map. It changes the view and the hash, and no rule.
    pub(crate) fn forget_map(&mut self) {
        self.state.memory = Memory::default();
    }

    /// The level that is being played.
    pub fn level(&self) -> &Level {
        &self.level
    }

    pub(crate) fn shared_level(&self) -> Arc<Level> {
        self.level.clone()
    }

    /// How many turns have been played.
    pub fn turn(&self) -> u32 {
        self.state.turn
    }

    /// Whether the game goes on, and if not, how it ended.
    pub fn outcome(&self) -> Outcome {
        self.state.outcome
    }

    /// Covers the whole state, and is the same on every platform.
    pub fn hash(&self) -> u64 {
        if self.level.scripts.0.is_empty() {
            return self.state.full_hash();
        }
        let mut state = self.state.clone();
        state.number_scripts(&self.level);
        state.full_hash()
    }

    /// What the player knows, and nothing more.
    pub fn view(&self) -> PlayerView<'_> {
        PlayerView::of(self)
    }

    /// What every monster thinks, whether or not the player can see it, in the order of their ids.
    pub fn inspect(&self) -> impl Iterator<Item = Inspection<'_>> {
        self.state.monsters.iter().map(|monster| Inspection::of(self, monster))
    }

    pub(crate) fn inspect_one(&self, id: MonsterId) -> Option<Inspection<'_>> {
        self.state.monster(id).map(|monster| Inspection::of(self, monster))
    }

    pub(crate) fn state(&self) -> &State {
        &self.state
    }

    pub(crate) fn ground(&self) -> Ground<'_> {
        self.state.ground(&self.level)
    }

    fn caches(&self) -> MutexGuard<'_, Caches> {
        self.caches.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[cfg(test)]
    pub(crate) fn turns_computed(&self) -> u32 {
        self.caches().turns
    }

    #[cfg(test)]
    pub(crate) fn searches_begun(&self) -> u32 {
        self.caches().navigator.searches
    }

    fn light_around(&self, centre: Pos, radius: u32) -> Light {
        Light::around(centre, radius, &self.level, &self.state, &mut self.caches().fields)
    }

    fn field_from(&self, pos: Pos, radius: u32) -> Arc<Field> {
        self.caches().fields.get(self.ground(), pos, radius)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crowd_in_a_corridor_costs_one_search_a_turn_whether_it_hunts_or_is_called() {
        let crowds = ["[legend.g]\nroutines = ['hunt']\nradar = 999", "[legend.g]\nsight = 0"];
        for crowd in crowds {
            let map = format!("h.@{}{}", ".".repeat(30), "g".repeat(300));
            let text = format!("map = '{map}'\n[legend.h]\nspeed = 0\ncalls = 999\n{crowd}");
            let mut game = Game::new(Level::parse("corridor", &text).unwrap(), 0);
            for word in "e w e w e w e w e w".split(' ') {
                game.step(word.parse().unwrap()).unwrap();
            }
            assert_eq!(game.caches().navigator.searches, 10);
            assert_eq!(game.inspect().last().unwrap().pos().x, 322);
        }
    }
}
