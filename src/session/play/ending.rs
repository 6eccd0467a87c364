//! What a player is told when a game is over.

use super::Session;
use crate::career::{Deeds, Pay};
use crate::game::Outcome;
use crate::save::Score;
use crate::save::{Origin, REPLAYS_FOLDER, replay_file_name};
use crate::session::hideout::words as career_words;
use crate::text::count;
use crate::timeline::{Cause, debrief};
use crate::words::PLATFORM;

impl Session {
    /// The events that led to the player's death. It is empty while they live.
    pub fn causes_of_death(&self) -> Vec<Cause> {
        if self.game().outcome() == Outcome::Dead { debrief(&self.playthrough.timeline) } else { Vec::new() }
    }

    /// How the game ended, in a sentence or two.
    pub fn ending(&self) -> Option<String> {
        let (game, sightings) = (self.game(), self.game().state().sightings);
        let mut text = match game.outcome() {
            Outcome::Playing => return None,
            Outcome::Dead => format!("You died on turn {}.", game.turn()),
            Outcome::Won => {
                let par = game.level().par().map(|par| format!(" (the target is {par})")).unwrap_or_default();
                let seen = if sightings == 0 {
                    "unseen".into()
                } else {
                    format!("seen {}", count(sightings, "time"))
                };
                format!("You won in {}{par}, {seen}.", count(game.turn(), "turn"))
            }
        };
        if let Some(contract) = self.origin().contract() {
            let timeline = &self.playthrough.timeline;
            let pay = self.pay.get_or_init(|| Pay::of(contract, timeline, &Deeds::of(timeline)));
            text += &format!(" {}", career_words::pay(*pay));
        } else if self.is_scored() {
            let parts =
                Score::parts(&self.playthrough).map(|(name, points)| format!("{name} {points}")).join(", ");
            let practice = if self.playthrough.practice { ", unranked" } else { "" };
            text += &format!(" Score {}{practice}: {parts}.", Score::of(&self.playthrough).points);
        }
        let is_set_to_be_won = game.level().exercise.is_none() && game.level().opening_moves.is_none();
        if is_set_to_be_won && matches!(self.origin(), Origin::File(_)) && game.outcome() == Outcome::Won {
            let file = replay_file_name(&self.origin().slot_name(), game.hash());
            text += &format!(" {}", (PLATFORM.how_to_hand_in)(&format!("{REPLAYS_FOLDER}/{file}")));
        }
        Some(text)
    }
}
