//! Checks an intent before it is carried out: it may be pointless, lose progress, or make the game practice.

use super::Session;
use crate::career::Career;
use crate::session::intent::{Confirmation, Intent, Reply};
use crate::session::outbox::Outbox;
use crate::timeline::debrief;

impl Session {
    pub fn ask(&mut self, intent: Intent, outbox: &mut Outbox) -> Reply {
        self.trip = None;
        self.last_steps.clear();
        let needs_history =
            matches!(intent, Intent::Undo(_) | Intent::Replay | Intent::Why | Intent::LeaveJob);
        if let Some(notice) = needs_history.then(|| self.recall(outbox)).flatten() {
            self.recalling = None;
            return Reply::Says(notice);
        }
        if let Some(why) = self.why_pointless(intent) {
            return Reply::says(why);
        }
        let run = if self.career().is_some() { "career" } else { "job" };
        let text = match self.practice_reason(intent) {
            Some(deed) if !self.is_scored() => format!("{deed} makes this game unranked. Go ahead?"),
            Some(deed) => {
                format!("{deed} makes this {run} unranked, so its score is listed apart. Go ahead?")
            }
            None if intent == Intent::LeaveJob && !self.is_over() => {
                "Give up this job? You keep the gold that you have picked up, and get no pay.".into()
            }
            None if intent == Intent::Restart && !self.is_over() => {
                "Give up this game, and start again?".into()
            }
            None => return self.agree(intent, outbox),
        };
        Reply::Asks(Confirmation { text, intent })
    }

    fn why_pointless(&self, intent: Intent) -> Option<&'static str> {
        let (game, timeline) = (self.game(), &self.playthrough.timeline);
        match intent {
            Intent::Choose(_) | Intent::Save => None,
            _ if self.is_between_jobs() => Some("You are between jobs."),
            Intent::LeaveJob if self.career().is_none() => Some("Only a job of a career can be left."),
            Intent::LeaveJob if self.is_over() => None,
            Intent::LeaveJob if !self.career().is_some_and(Career::may_give_up) => {
                Some("The last job cannot be given up.")
            }
            Intent::LeaveJob if !self.may_give_up() => {
                Some("To give up, go back to the gate without the relic.")
            }
            Intent::LeaveJob if game.state().is_alarm_up() => {
                Some("You cannot slip away while a monster is alert.")
            }
            Intent::Undo(turns) if turns == 0 || timeline.moves().is_empty() => {
                Some("There is no turn to take back.")
            }
            Intent::Restart if game.turn() == 0 => Some("This is the start."),
            Intent::Why if debrief(timeline).is_empty() => Some("Nobody has seen you."),
            Intent::Hint | Intent::Travel(_) | Intent::TravelOn if self.is_over() => {
                Some("The game is over.")
            }
            _ => None,
        }
    }

    /// Names the action if it would mark this game as practice. Once the game is over, reading minds does not.
    pub(super) fn practice_reason(&self, intent: Intent) -> Option<&'static str> {
        match intent {
            _ if self.playthrough.practice || !self.is_scored() && !self.has_earned_minds() => None,
            Intent::Undo(_) => self.is_scored().then_some("Taking back a turn"),
            // Restarting a finished job still affects the career that it belongs to.
            Intent::Restart if self.career().is_some() => Some("Starting again"),
            _ if self.is_over() => None,
            Intent::Restart => self.is_scored().then_some("Starting again"),
            Intent::ToggleMinds | Intent::ReadMind(_) => {
                (!self.has_earned_minds()).then_some("Reading their minds")
            }
            Intent::SeeEverything | Intent::Replay | Intent::Why => Some("Seeing every mind"),
            Intent::Hint => Some("A hint"),
            Intent::Play(_)
            | Intent::Travel(_)
            | Intent::TravelOn
            | Intent::Save
            | Intent::LeaveJob
            | Intent::Choose(_) => None,
        }
    }
}
