//! Swapping one of the player's habits for one of a monster's.

use crate::ai::{Routine, Traded};
use crate::game::{Command, Game, Happening, Inspection, Refusal, Trade, Turn};
use crate::grid::{Dir, Pos};
use crate::level::Knack;

/// How many tiles away, in any direction, the monster may be.
pub const TRADE_REACH: u32 = 2;

/// Returns the monster's index, and the habits to give and to take.
pub fn check(
    game: &Game,
    Trade { at: (x, y), give, take }: Trade,
) -> Result<(usize, Routine, Routine), Refusal> {
    let player = &game.state.player;
    let at = Pos::new(x, y, player.pos.z);
    if !player.pos.is_near(at, game.trade_reach()) {
        return Err(Refusal::TooFar);
    } else if !game.sight.contains(at) && !game.can_trade_through_a_keyhole(at) {
        return Err(Refusal::OutOfSight);
    }
    let index = game.state.index_at(at).ok_or(Refusal::NoMonster)?;
    let it = Inspection::of(game, &game.state.monsters[index]);
    if !game.is_read(it.id()) {
        return Err(Refusal::Unread);
    } else if it.monster.mind.is_alert() || it.monster.sight.is_sighting() {
        return Err(Refusal::NotCalm);
    }
    let give = *player.habits.iter().find(|held| held.name() == give.name()).ok_or(Refusal::HabitNotHeld)?;
    let take = it.routine_called(take).filter(|&take| it.runs(take)).ok_or(Refusal::NoSuchRoutine)?;
    match it.monster.mind.overrides.traded {
        _ if !game.level.scripts.is_habit(take) => Err(Refusal::NotAHabit),
        Some(Traded::Back) => Err(Refusal::MindClosed),
        Some(Traded::Kept { .. }) if it.trades_left() == 0 => Err(Refusal::KeepsTheHabit),
        Some(Traded::Once { given, taken })
            if (give, take) != (taken, given) && !game.level.has(Knack::Haggler) =>
        {
            Err(Refusal::OnlyTradeBack)
        }
        _ if it.list().contains(&give) => Err(Refusal::HasTheHabit),
        _ if it.kind().refuses.contains(&give) => Err(Refusal::RefusesTheHabit),
        _ => Ok((index, give, take)),
    }
}

impl Game {
    fn trade_reach(&self) -> u32 {
        TRADE_REACH + u32::from(self.level.has(Knack::LongReach))
    }

    fn can_trade_through_a_keyhole(&self, at: Pos) -> bool {
        let beside = Dir::STRAIGHT.map(|dir| self.state.player.pos.step(dir));
        let shows_it = |&door: &Pos| {
            self.ground().tile(door).is_shut() && self.field_from(door, self.level.player_sight).contains(at)
        };
        self.level.has(Knack::Keyhole) && beside.iter().any(shows_it)
    }

    /// Every trade that the rules allow now.
    #[doc(hidden)]
    pub fn trades(&self) -> Vec<Command> {
        let (player, mut trades) = (&self.state.player, Vec::new());
        let monsters = self.inspect().take_while(|_| !player.habits.is_empty());
        for it in monsters.filter(|it| it.pos().is_near(player.pos, self.trade_reach())) {
            for (&give, take) in
                player.habits.iter().flat_map(|give| it.habits().map(move |take| (give, take)))
            {
                let trade = Trade { at: (it.pos().x, it.pos().y), give, take };
                if check(self, trade).is_ok() && !trades.contains(&Command::Trade(trade)) {
                    trades.push(Command::Trade(trade));
                }
            }
        }
        trades
    }
}

impl Turn<'_> {
    pub(in crate::game) fn trade(&mut self, index: usize, given: Routine, taken: Routine) {
        let (kind, state) = (self.kind(index), &mut *self.state);
        if let Some(held) = state.player.habits.iter_mut().find(|held| **held == given) {
            *held = taken;
        }
        let monster = &mut state.monsters[index];
        let (id, mind) = (monster.id, &mut monster.mind);
        mind.overrides.trade(kind, given, taken);
        // Stop whatever the lost habit was doing. `passed` is cleared because it is indexed by the old list.
        mind.chore.take_if(|chore| chore.routine == taken);
        mind.noticed.retain(|&trigger, _| Some(trigger) != taken.spec().notices);
        mind.heard.take_if(|_| taken == Routine::Investigate);
        mind.casting.take_if(|_| taken == Routine::Track);
        monster.decision.passed.clear();
        self.tell(Happening::Traded { id, given, taken });
    }
}
