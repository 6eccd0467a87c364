//! Turns that are played on a copy of a game, to learn what would happen, within a budget of work.

use crate::ai::MonsterId;
use crate::game::{Command, Game, Turn, player_turn};
use crate::grid::{Dir, Pos};
use crate::work::Budget;

impl Game {
    /// The game after one more move. It is `None` if the move is refused, or if the budget runs out, which can
    /// happen between any two monsters.
    pub(crate) fn after(&self, command: Command, budget: Budget) -> Option<Self> {
        let act = player_turn::check(self, command).ok().filter(|_| !budget.is_spent())?;
        let mut next = self.clone();
        let mut caches = self.caches();
        caches.budget = Some(budget.without_flag());
        Turn::new(&self.level, &mut next.state, &mut next.sight, &mut caches).play(act);
        caches.budget = None;
        (!budget.is_spent()).then_some(next)
    }

    /// The game after each turn of waiting, until it ends or the budget runs out.
    pub(crate) fn waiting<'a>(&self, budget: Budget<'a>) -> impl Iterator<Item = Self> + use<'a> {
        let mut game = self.clone();
        std::iter::from_fn(move || {
            game = game.after(Command::Wait, budget)?;
            Some(game.clone())
        })
    }

    /// A copy in which this monster is awake and faces the given way. All other monsters are removed, unless its
    /// scripts mention `allies` or `team`.
    pub(crate) fn with_one_awake(&self, id: MonsterId, facing: Dir) -> Self {
        let mut scripts =
            self.level.spawn(id).kind.routines.iter().filter_map(|&it| self.level.scripts.get(it));
        let needs_company = scripts.any(|script| script.mentions("allies") || script.mentions("team"));
        let mut copy = self.with_only(|monster| monster.id == id || needs_company);
        for monster in copy.state.monsters.iter_mut().filter(|monster| monster.id == id) {
            (monster.mind.overrides.is_woken, monster.body.facing) = (true, facing);
        }
        copy
    }

    /// A copy in which the player stands on this tile, and outlasts any blows.
    pub(crate) fn with_player_at(&self, pos: Pos) -> Self {
        let mut copy = self.clone();
        (copy.state.player.pos, copy.state.player.hp) = (pos, u32::MAX);
        copy.sight = self.field_from(pos, self.level.player_sight);
        copy
    }

    /// A copy in which the player holds every relic.
    pub(crate) fn with_every_relic_taken(mut self) -> Self {
        self.state.player.relics = self.level.relics;
        self
    }

    pub(crate) fn with_player_invisible(&self) -> Self {
        let mut copy = self.clone();
        copy.state.player.invisible = u32::MAX;
        copy
    }
}
