//! Reading minds: where they must be earned, the player reads a monster by watching it for some turns.

use crate::ai::MonsterId;
use crate::game::{Deed, EARSHOT, Game, Happening, Met, Monster, Sight, State, TURNS_TO_READ, Turn};
use crate::grid::{Field, Pos};
use crate::level::{Knack, Level, Minds};

impl State {
    /// Where minds are open, every monster counts as watched for long enough.
    fn turns_watched(&self, level: &Level, id: MonsterId) -> u32 {
        match level.minds {
            Minds::Open => TURNS_TO_READ,
            Minds::Earned => self.met.iter().find(|met| met.id == id).map_or(0, |met| met.watched),
        }
    }

    pub(in crate::game) fn is_read(&self, level: &Level, id: MonsterId) -> bool {
        self.turns_watched(level, id) >= TURNS_TO_READ
    }

    /// Adds those in sight to the monsters met. Where minds are open, no list is kept.
    pub(in crate::game) fn meet(&mut self, level: &Level, sight: &Field) {
        if level.minds == Minds::Earned {
            for monster in self.monsters.iter().filter(|it| is_noticed(it, self.player.pos, level, sight)) {
                if self.met.iter().all(|met| met.id != monster.id) {
                    self.met.push(Met { id: monster.id, watched: 0 });
                }
            }
        }
    }
}

fn is_noticed(monster: &Monster, player: Pos, level: &Level, sight: &Field) -> bool {
    let is_heard = || monster.deed == Deed::Stepped && monster.body.pos.is_near(player, EARSHOT);
    sight.contains(monster.body.pos) || level.has(Knack::KeenEars) && is_heard()
}

impl Turn<'_> {
    pub(in crate::game) fn watch_monsters(&mut self) {
        self.state.meet(self.level, self.sight);
        for index in 0..self.state.met.len() {
            let Met { id, watched } = self.state.met[index];
            let is_on_show = self.state.monster(id).is_some_and(|it| {
                is_noticed(it, self.state.player.pos, self.level, self.sight) && it.sight != Sight::Asleep
            });
            if is_on_show && watched < TURNS_TO_READ {
                let watched = if self.level.has(Knack::Glance) { TURNS_TO_READ } else { watched + 1 };
                self.state.met[index].watched = watched;
                if watched == TURNS_TO_READ {
                    self.tell(Happening::Read { id });
                }
            }
        }
    }
}

impl Game {
    pub(crate) fn turns_watched(&self, id: MonsterId) -> u32 {
        self.state.turns_watched(&self.level, id)
    }

    #[doc(hidden)]
    pub fn is_read(&self, id: MonsterId) -> bool {
        self.state.is_read(&self.level, id)
    }
}
