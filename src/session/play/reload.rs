//! `play --watch`: when the level's file changes, the moves made so far are replayed on the new level.

use super::Session;
use crate::game::{Command, Refusal};
use crate::session::launch::Launch;
use crate::session::library::LevelPreview;
use crate::session::outbox::Outbox;
use crate::text::count;

impl Session {
    /// Replays the game on the edited level, and returns a notice for the player.
    pub fn reload(
        &mut self,
        LevelPreview { launch, warnings }: &LevelPreview,
        outbox: &mut Outbox,
    ) -> String {
        let lost = self.recall(outbox).map(|notice| notice + " ").unwrap_or_default();
        let warning =
            warnings.messages().first().map(|it| format!(" Warning: {}.", it.gist())).unwrap_or_default();
        format!("{lost}{}{warning}", self.replay_on(launch, outbox))
    }

    fn replay_on(&mut self, launch: &Launch, outbox: &mut Outbox) -> String {
        let played = self.playthrough.timeline.moves().iter().map(|it| it.command);
        let moves: Vec<Command> = played.chain(self.cut_off_moves.drain(..)).collect();
        let mut again = launch.playthrough();
        (again.practice, again.undos) = (self.playthrough.practice, self.playthrough.undos);
        again.hints = self.playthrough.hints;
        let stop =
            moves.iter().enumerate().find_map(|(index, &command)| Some((index, again.step(command).err()?)));
        self.changed_level = None;
        self.start_over(again, outbox);
        let all = count(moves.len(), "move");
        let Some((index, refusal)) = stop else {
            let replayed = if moves.is_empty() { String::new() } else { format!(", with your {all}") };
            return format!("The level was reloaded{replayed}.");
        };
        self.cut_off_moves = moves[index..].to_vec();
        match refusal {
            Refusal::GameOver => format!("The level was reloaded, and ends after {index} of your {all}."),
            why => format!("The level was reloaded, with {index} of your {all}: then {why}."),
        }
    }
}
