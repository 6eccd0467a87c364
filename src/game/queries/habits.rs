//! What a front end needs to know in order to show habits, and to preview what they would do.

use crate::ai::{Mind, Overrides, Routine, Trigger};
use crate::game::{Command, Game, Inspection, Knowledge, Trade};
use crate::grid::Pos;

impl Inspection<'_> {
    /// Whether the monster looks all round for this habit's trigger, ignoring its cone.
    pub(crate) fn looks_all_round_for(self, habit: Routine) -> bool {
        match habit.spec().notices {
            None | Some(Trigger::Dark) => false,
            Some(Trigger::DeadLamp | Trigger::Fallen) => self.game.level.rules.notices_all_round,
            Some(_) => true,
        }
    }

    /// The tiles on which the monster would notice a trigger that it looks all round for, in reading order.
    pub(crate) fn noticing_area(self) -> Vec<Pos> {
        self.game.field_from(self.pos(), self.kind().sight).tiles().collect()
    }

    /// The command that gives this monster one habit and takes another, whether or not the rules allow it.
    pub(crate) fn trade(self, give: Routine, take: Routine) -> Command {
        Command::Trade(Trade { at: (self.pos().x, self.pos().y), give, take })
    }
}

impl<'a> Knowledge<'a> {
    /// Every trade that the rules allow now, with the monster that it is made with. The nearest come first.
    pub fn trades(&self) -> Vec<(Inspection<'a>, Trade)> {
        let (game, here) = (self.imagined(), self.senses().pos());
        let with_partner = |command| match command {
            Command::Trade(trade) => Some((self.partner_in(trade)?, trade)),
            _ => None,
        };
        let mut trades: Vec<_> = game.trades().into_iter().filter_map(with_partner).collect();
        tiny_sort::stable::sort_by_key(&mut trades, |(it, _)| it.pos().squared_distance(here));
        trades
    }

    /// The known monster on the tile that a trade names.
    pub fn partner_in(&self, Trade { at: (x, y), .. }: Trade) -> Option<Inspection<'a>> {
        self.imagined().inspect().find(|it| it.pos() == Pos::new(x, y, self.senses().pos().z))
    }

    /// The tiles of the tossed coins that the player can tell are still there.
    pub fn tossed_coins(&self) -> impl Iterator<Item = Pos> {
        let coins = self.imagined().state.lures.all().iter().filter(|lure| lure.trigger == Trigger::Coin);
        coins.map(|lure| lure.at).filter(|&at| self.knows_everything() || self.has_in_view(at))
    }

    /// The monsters on the player's storey whose place is known and whose minds have been read.
    pub fn read_minds(&self) -> impl Iterator<Item = Inspection<'a>> + use<'a> {
        let (knows, z) = (*self, self.senses().pos().z);
        self.imagined().inspect().filter(move |it| it.pos().z == z && knows.has_read(it.id()))
    }

    /// The imagined game, in which each monster that has not been read stands still with an empty mind.
    /// It keeps only what anyone can see of such a monster, so that playing on gives nothing away.
    pub fn without_unread_minds(&self) -> Game {
        let mut game = self.imagined().clone();
        for monster in game.state.monsters.iter_mut().filter(|it| !self.has_read(it.id)) {
            let Mind { overrides, chore, .. } = monster.mind.clone();
            let struck = overrides.list(&self.level().spawn(monster.id).kind).to_vec();
            let countdown = if monster.mind.is_alert() { u32::MAX } else { 0 };
            monster.mind =
                Mind { overrides: Overrides { struck, ..overrides }, chore, countdown, ..Mind::default() };
        }
        game
    }
}
