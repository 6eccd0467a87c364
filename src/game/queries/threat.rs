//! Which known monster is the most immediate danger to the player.

use crate::ai::MonsterId;
use crate::game::{Command, Knowledge, Mood, Outcome};

impl Knowledge<'_> {
    /// The monster that is about to strike the player, is after them, or will soon see them where they stand.
    pub fn threat(&self) -> Option<MonsterId> {
        let here = self.senses().pos();
        let is_hostile = |mood| matches!(mood, Mood::Noticed | Mood::Chasing);
        let hostile = self
            .monsters()
            .filter(|it| is_hostile(it.mood) && it.pos.z == here.z && self.has_in_view(it.pos));
        let worst = hostile.min_by_key(|it| (it.blow != Some(here), it.pos.span(here)));
        let of_waiting = || self.is_waiting_unsafe().then(|| self.cause_of_hazard(Command::Wait)).flatten();
        worst.map(|it| it.id).or_else(of_waiting).or_else(|| Some(self.coming_sighting()?.0))
    }

    /// The read monster that will see a player who waits here, and in how many turns. It is `None` while the inspector
    /// is shut, and when the very next turn is unsafe, which is reported as a hazard instead.
    pub fn coming_sighting(&self) -> Option<(MonsterId, usize)> {
        if !self.shows_minds() || self.outcome() != Outcome::Playing || self.is_waiting_unsafe() {
            return None;
        }
        self.future().iter().zip(1..).skip(1).find_map(|(game, turns)| {
            let watcher =
                game.inspect().find(|it| it.monster.sight.is_sighting() && self.has_read(it.id()))?;
            Some((watcher.id(), turns))
        })
    }

    fn is_waiting_unsafe(&self) -> bool {
        self.hazards().iter().any(|hazard| hazard.0 == Command::Wait)
    }
}
