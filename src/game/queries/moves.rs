//! The one list of what can be done now. Key hints, aiming, plain play, the bots, the solver and the
//! property tests all read it, so a new tool reaches them all.

use crate::ai::{Noise, Routine};
use crate::game::Inspection;
use crate::game::{Command, Game, Tool};
use crate::grid::Dir;
use crate::world::Item;

impl Game {
    /// Each tool that the player has, with how many. Gold counts only where someone could covet it.
    pub(crate) fn tools(&self) -> impl Iterator<Item = (Item, &'static Tool, u32)> {
        let is_of_use = |&(item, _): &(Item, u32)| item != Item::Gold || self.level.can_have(Routine::Covet);
        self.state
            .player
            .carried()
            .filter(is_of_use)
            .filter_map(|(item, count)| Some((item, item.tool()?, count)))
    }

    /// The ways to move or stay, whether or not the rules allow them now.
    pub(crate) fn footwork() -> impl Iterator<Item = Command> {
        (Dir::ALL.map(Command::Move).into_iter())
            .chain([Command::Down, Command::Up, Command::Wait])
            .chain(Dir::ALL.map(Command::Dash))
    }

    /// Every move that needs no tool, whether or not the rules allow it now.
    pub(crate) fn moves_without_tools() -> impl Iterator<Item = Command> {
        Self::footwork().chain(Dir::ALL.map(Command::Close)).chain(Dir::ALL.map(Command::Steal))
    }

    /// Every move that needs no tool and that the rules allow.
    #[doc(hidden)]
    pub fn moves_at_hand(&self) -> impl Iterator<Item = Command> {
        Self::moves_without_tools().filter(|&command| self.allows(command))
    }

    /// The moves at hand, each trade, a knock, and each tool on the targets that are worth trying.
    #[doc(hidden)]
    pub fn moves(&self) -> Vec<Command> {
        let mut moves: Vec<Command> = self.moves_at_hand().collect();
        for (item, tool, _) in self.tools() {
            let uses = (tool.targets)(self).into_iter().map(|target| Command::using(item, target));
            moves.extend(uses.filter(|&command| self.allows(command)));
        }
        moves.extend(self.trades());
        // A knock that nobody could hear is only a wait.
        let is_heard = |it: Inspection| {
            it.pos().span(self.state.player.pos) <= Noise::KNOCK_CARRIES
                && it.routines().any(|routine| self.level.scripts.hears(routine))
        };
        moves.extend(self.inspect().any(is_heard).then_some(Command::Knock).filter(|&it| self.allows(it)));
        moves
    }

    /// Whether [`Self::moves`] leaves out nothing that the rules allow.
    pub(crate) fn lists_every_move(&self) -> bool {
        self.tools().all(|(_, tool, _)| tool.lists_every_target)
    }
}
