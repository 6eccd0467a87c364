//! The order of a turn.

use std::sync::PoisonError;

use crate::game::{Act, Command, Game, Happening, Outcome, Refusal, Turn, TurnReport, player_turn};

impl Game {
    /// Plays one turn. A refused command changes nothing, and no turn passes.
    pub fn step(&mut self, command: Command) -> Result<TurnReport, Refusal> {
        let act = player_turn::check(self, command)?;
        let mut caches = self.caches.lock().unwrap_or_else(PoisonError::into_inner);
        Ok(Turn::new(&self.level, &mut self.state, &mut self.sight, &mut caches).play(act))
    }

    /// Returns the refusal that [`Self::step`] would give for this command, without playing it.
    pub(crate) fn check(&self, command: Command) -> Result<(), Refusal> {
        player_turn::check(self, command).map(drop)
    }

    #[doc(hidden)]
    pub fn allows(&self, command: Command) -> bool {
        self.check(command).is_ok()
    }
}

impl Turn<'_> {
    pub fn play(mut self, act: Act) -> TurnReport {
        let in_sight = self.state.monsters.iter().filter(|it| self.sight.contains(it.body.pos));
        self.seen_before = in_sight.map(|it| it.id).collect();
        match self.begin(act) {
            Some(startled) => self.finish(&startled),
            None => self.report(),
        }
    }

    /// The player acts and the monsters sense. Returns whether each monster was startled, or `None` if the game is won.
    pub fn begin(&mut self, act: Act) -> Option<Vec<bool>> {
        #[cfg(feature = "internals")]
        {
            self.caches.turns += 1;
        }
        self.state.turn = self.state.turn.saturating_add(1);
        let left_by = self.player_acts(act);
        self.look();
        if self.state.wins_at(self.level, self.state.player.pos) {
            self.state.outcome = Outcome::Won;
            self.tell(Happening::Won);
            return None;
        }
        Some(self.monsters_sense(left_by))
    }

    pub fn finish(mut self, startled: &[bool]) -> TurnReport {
        self.caches.crowd.gather(&self.state.monsters);
        self.spread_noises();
        self.raise_suspicion();
        self.narrow_searches();
        self.monsters_act(startled);
        self.spread_noises();
        self.run_clocks();
        self.look();
        self.watch_monsters();
        self.report()
    }
}
