//! The part of a session that starts a journey, plays it a step at a time, and stops it.

use super::Session;
use crate::game::{Happening, KnowledgeCache, Lock};
use crate::session::intent::{Intent, Reply};
use crate::session::outbox::Outbox;
use crate::session::travel::{ActiveJourney, Halt, Journey};
use crate::session::view::Moment;
use crate::words;

const STEPS_KEPT: usize = 60;

impl Session {
    pub(super) fn set_out(&mut self, journey: Journey) -> Reply {
        let is_empty_handed = matches!(self.game().view().lock(), Some(Lock::Relics { .. }));
        // A wait is not remembered as the last journey. Asking twice for the same journey confirms it.
        let is_meant = !journey.is_a_wait() && self.last_journey.replace(journey) == Some(journey);
        if matches!(journey, Journey::ToWayUp | Journey::ToExit)
            && self.is_scored()
            && is_empty_handed
            && !is_meant
        {
            return Reply::says("You do not have the relic. Ask again to go back without it.");
        }
        self.trip = Some(ActiveJourney::new(journey, &self.view().knows));
        Reply::Pending(None)
    }

    /// The steps of the journey that has just ended, oldest first.
    pub fn take_journey(&mut self) -> Vec<Moment> {
        self.last_steps.drain(..).collect()
    }

    pub fn is_travelling(&self) -> bool {
        self.trip.is_some()
    }

    /// Plays one step of the current journey. Travel goes a step at a time so that any key can stop it.
    pub fn travel_on(&mut self, outbox: &mut Outbox) -> Reply {
        let Some(mut trip) = self.trip.take() else { return Reply::Pending(None) };
        match self.step_along(&mut trip, outbox) {
            Ok(()) => {
                self.trip = Some(trip);
                Reply::Pending(None)
            }
            // The game's ending is shown in any case, so no notice is needed.
            Err(Halt::GameOver) => Reply::Changed(None),
            Err(halt) => {
                self.introduce_something(outbox);
                Reply::Changed(Some(halt.sentences(&self.view().knows)))
            }
        }
    }

    fn step_along(&mut self, trip: &mut ActiveJourney, outbox: &mut Outbox) -> Result<(), Halt> {
        let command = trip.next_move(&self.view().knows, &self.travel_memory)?;
        if self.last_steps.len() == STEPS_KEPT {
            self.last_steps.pop_front();
        }
        self.last_steps
            .push_back(Moment { game: self.game().clone(), cache: KnowledgeCache::new(self.cache.insight) });
        self.step(command, outbox).map_err(|_| Halt::NoWay)?;
        let halt = trip.look_round(&self.view(), &self.travel_memory);
        self.update_travel_memory();
        halt
    }

    /// The warning to show if this intent is too risky to take from a key that is being held down.
    pub fn why_risky_if_held(&self, intent: Intent) -> Option<String> {
        let view = self.view();
        let last_turn =
            view.messages(view.knows.turn()..=view.knows.turn(), None).find_map(|it| match it.what {
                Happening::Hit { .. } => Some("You have been struck.".to_owned()),
                Happening::Sighted { .. } | Happening::RanInto { .. } => {
                    Some("You have been seen.".to_owned())
                }
                _ => None,
            });
        let why = match intent {
            Intent::Play(command) => last_turn.or_else(|| words::hazard_of(&view.knows, command)),
            Intent::Travel(_) | Intent::TravelOn => last_turn,
            _ => None,
        };
        Some(format!("{} Let go of the key, and press it again to go on.", why?))
    }

    pub fn stop_travelling(&mut self) -> Reply {
        Reply::Changed(self.trip.take().map(|_| "You stop.".into()))
    }
}
