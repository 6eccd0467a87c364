//! A game that a person is playing. All policy is here: what needs asking first, and what counts as practice.

use std::collections::VecDeque;

use super::advice::Advice;
use super::career::Board;
use super::intent::{Intent, Question, Reply};
use super::jobs::{Answer, Effect, Job, JobId, Outbox, Ticket};
use super::launch::Launch;
use super::review::Review;
use super::travel::{Halt, Notes, Trip};
use super::view::{Moment, View};
use crate::career::Career;
use crate::game::{Command, Game, Happening, Insight, Knowledge, Outcome, Outlook, Refusal};
use crate::level::Minds;
use crate::save::{Origin, Playthrough, SaveError, Snapshot};
use crate::timeline::{Forecast, debrief};
use crate::words::{self, Voice};

const STEPS_KEPT: usize = 60;

pub struct Session {
    pub(super) playthrough: Playthrough,
    pub(super) board: Board,
    outlook: Outlook,
    trip: Option<Trip>,
    /// The turns before the last few steps of the latest journey.
    journey: VecDeque<Moment>,
    notes: Notes,
    advice: Advice,
    /// A hint or a save that has not come back yet.
    pub(super) awaited: Option<Ticket>,
    /// Why the last write failed, until one succeeds.
    pub trouble: Option<String>,
}

impl Session {
    pub fn new(playthrough: Playthrough, outbox: &mut Outbox) -> Self {
        let insight = match playthrough.game().level().minds {
            Minds::Earned => Insight::Earned,
            Minds::Open if playthrough.origin == Origin::Heist => Insight::Senses,
            Minds::Open => Insight::Everything,
        };
        let mut session = Self {
            playthrough,
            board: Board::default(),
            outlook: Outlook::new(insight),
            trip: None,
            journey: VecDeque::new(),
            notes: Notes::default(),
            advice: Advice::default(),
            awaited: None,
            trouble: None,
        };
        session.changed(outbox);
        session.take_notes();
        session.case_the_board(outbox);
        session
    }

    /// For a game that is new, and not resumed. Only the first try at a seed is ranked.
    pub fn begin(playthrough: Playthrough, outbox: &mut Outbox) -> Self {
        let mut session = Self::new(playthrough, outbox);
        session.awaited = session.playthrough.attempt().map(|attempt| outbox.start(Job::Begin(attempt)));
        session
    }

    pub(super) fn game(&self) -> &Game {
        self.playthrough.game()
    }

    #[cfg(test)]
    pub fn whole_game(&self) -> &Game {
        self.game()
    }

    #[cfg(test)]
    pub fn moves(&self) -> &[crate::timeline::Move] {
        self.playthrough.timeline.moves()
    }

    pub fn view(&self) -> View<'_> {
        View::new(&self.playthrough.timeline, self.game(), &self.outlook)
    }

    pub fn view_at<'a>(&'a self, moment: &'a Moment) -> View<'a> {
        View::new(&self.playthrough.timeline, &moment.game, &moment.outlook)
    }

    /// The steps of the journey that has just ended, oldest first.
    pub fn take_journey(&mut self) -> Vec<Moment> {
        self.journey.drain(..).collect()
    }

    pub fn origin(&self) -> &Origin {
        &self.playthrough.origin
    }

    pub fn is_heist(&self) -> bool {
        self.origin().is_scored()
    }

    /// Whether this run will have a place in the scores.
    pub fn is_ranked(&self) -> bool {
        self.is_heist() && !self.playthrough.practice
    }

    fn has_earned_minds(&self) -> bool {
        self.game().level().minds == Minds::Earned
    }

    /// Whether it bears the mark, in a game where that means something.
    pub fn is_practice(&self) -> bool {
        self.playthrough.practice && (self.is_heist() || self.has_earned_minds())
    }

    /// What the inspector shows, when it is opened.
    fn open_insight(&self) -> Insight {
        if self.has_earned_minds() && self.outlook.insight != Insight::Everything {
            Insight::Earned
        } else {
            Insight::Everything
        }
    }

    pub fn is_over(&self) -> bool {
        self.game().outcome() != Outcome::Playing
    }

    /// What to say as the game opens.
    pub fn opening_notice(&self) -> Option<String> {
        self.playthrough.broken_past_notice().map(|notice| format!("{notice} Its history starts here."))
    }

    pub fn ask(&mut self, intent: Intent, outbox: &mut Outbox) -> Reply {
        self.trip = None;
        self.journey.clear();
        if let Some(why) = self.why_pointless(intent) {
            return Reply::says(why);
        }
        let run = if self.career().is_some() { "career" } else { "heist" };
        let text = match self.forfeit(intent) {
            Some(deed) if !self.is_heist() => format!("{deed} marks this game as practice. Go ahead?"),
            Some(deed) => {
                format!("{deed} marks this {run} as practice, and its score is listed apart. Go ahead?")
            }
            None if intent == Intent::LeaveJob && !self.is_over() => {
                "Give up this job? You keep the gold that you have picked up, and get no pay.".into()
            }
            None if intent == Intent::Restart && !self.is_over() => {
                "Give up this game, and start again?".into()
            }
            None => return self.agree(intent, outbox),
        };
        Reply::Asks(Question { text, intent })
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
                Some("To give up, go back to the gate without the prize.")
            }
            Intent::LeaveJob if game.state().is_alarm_up() => {
                Some("You cannot slip away while a monster is alert.")
            }
            Intent::Undo(turns) if turns == 0 || timeline.moves().is_empty() => {
                Some("There is no turn to take back.")
            }
            Intent::Restart if game.turn() == 0 => Some("This is the start."),
            Intent::Why if debrief(timeline).is_empty() => Some("Nobody has seen you."),
            Intent::Hint | Intent::Travel(_) if self.is_over() => Some("The game is over."),
            Intent::Hint if self.is_heist() => Some("There are no hints in a heist."),
            _ => None,
        }
    }

    /// The name of the deed, if it would cost this run its rank. Once a run is over, its minds are free.
    fn forfeit(&self, intent: Intent) -> Option<&'static str> {
        match intent {
            _ if self.playthrough.practice || !self.is_heist() && !self.has_earned_minds() => None,
            Intent::Undo(_) => self.is_heist().then_some("Taking back a turn"),
            _ if self.is_over() => None,
            Intent::Restart => self.is_heist().then_some("Starting again"),
            Intent::ToggleMinds | Intent::ReadMind(_) => {
                (!self.has_earned_minds()).then_some("Reading their minds")
            }
            Intent::SeeEverything | Intent::Replay | Intent::Why => Some("Seeing every mind"),
            Intent::Hint => Some("A hint"),
            Intent::Play(_) | Intent::Travel(_) | Intent::Save | Intent::LeaveJob | Intent::Choose(_) => None,
        }
    }

    /// Does it, with no more questions.
    pub fn agree(&mut self, intent: Intent, outbox: &mut Outbox) -> Reply {
        if self.forfeit(intent).is_some() {
            self.playthrough.practice = true;
            self.save_soon(outbox);
        }
        match intent {
            Intent::Play(command) => match self.step(command, outbox) {
                Ok(()) => {
                    self.take_notes();
                    Reply::Changed(None)
                }
                Err(refusal) => Reply::Says(words::refusal(refusal)),
            },
            Intent::Travel(journey) => {
                self.trip = Some(Trip::new(journey, &self.view().knows));
                Reply::Pending(None)
            }
            Intent::Undo(turns) => {
                self.playthrough.rewind_to(self.game().turn().saturating_sub(turns));
                self.changed(outbox);
                self.take_notes();
                Reply::Changed(None)
            }
            Intent::Restart => {
                let (level, seed) = (self.game().shared_level(), self.game().state().seed);
                let again = Launch { level, seed, origin: self.origin().clone() }.playthrough();
                // A heist that is known by now is practice.
                self.start_over(
                    Playthrough { practice: self.is_heist() || self.is_practice(), ..again },
                    outbox,
                );
                Reply::Changed(None)
            }
            Intent::ToggleMinds => {
                let is_shut = self.outlook.insight == Insight::Senses;
                self.outlook = Outlook::new(if is_shut { self.open_insight() } else { Insight::Senses });
                Reply::Changed(None)
            }
            Intent::SeeEverything => {
                let stops = self.has_earned_minds() && self.outlook.insight == Insight::Everything;
                self.outlook = Outlook::new(if stops { Insight::Earned } else { Insight::Everything });
                Reply::Changed(None)
            }
            Intent::ReadMind(number) => Reply::Says(self.read_mind(number)),
            Intent::Replay | Intent::Why => {
                let mut review = Review::new(self.playthrough.timeline.clone());
                if intent == Intent::Why {
                    review.open_debrief(outbox);
                }
                Reply::Review(Box::new(review))
            }
            Intent::Hint if self.advice.covers(self.game()) => Reply::Says(self.advice.sentence(self.game())),
            Intent::Hint => {
                self.awaited = Some(outbox.start(Job::Hint(Box::new(self.game().detached()))));
                Reply::Pending(Some("The solver is looking for a hint…"))
            }
            Intent::LeaveJob => self.settle(outbox),
            Intent::Choose(choice) => self.choose(choice, outbox),
            Intent::Save => {
                self.awaited = Some(self.save_now(outbox));
                Reply::Pending(None)
            }
        }
    }

    pub fn awaits(&self, id: JobId) -> bool {
        self.awaited.iter().chain(&self.board.casing).any(|ticket| ticket.id() == id)
    }

    pub fn is_waiting(&self) -> bool {
        self.awaited.is_some() || self.board.casing.is_some()
    }

    pub fn hear_of_saving(&mut self, result: Result<(), SaveError>) {
        self.trouble = result.err().map(|error| format!("Not saved! {error}"));
    }

    /// The answer to the job that it awaits.
    pub fn hear(&mut self, answer: Answer, outbox: &mut Outbox) -> Reply {
        if let Answer::Board(jobs) = answer {
            return self.hear_of_the_board(jobs, outbox);
        }
        self.awaited = None;
        match answer {
            Answer::Begun { is_first: false } => {
                self.playthrough.practice = true;
                self.save_soon(outbox);
                Reply::says("You have tried this seed before, so this time it counts as practice.")
            }
            Answer::Loaded(Ok(playthrough)) => Reply::Replay(Box::new(Review::of(*playthrough))),
            Answer::Loaded(Err(error)) => Reply::Says(format!("Its replay does not open. {error}")),
            Answer::Hint(advice) => {
                self.advice = advice;
                Reply::Says(self.advice.sentence(self.game()))
            }
            Answer::Saved(result) => {
                self.hear_of_saving(result);
                Reply::says(self.trouble.as_deref().unwrap_or("Saved."))
            }
            _ => Reply::Pending(None),
        }
    }

    pub fn is_travelling(&self) -> bool {
        self.trip.is_some()
    }

    /// One step of the journey under way. It goes a step at a time so that any key can stop it.
    pub fn travel_on(&mut self, outbox: &mut Outbox) -> Reply {
        let Some(mut trip) = self.trip.take() else { return Reply::Pending(None) };
        match self.step_along(&mut trip, outbox) {
            Ok(()) => {
                self.trip = Some(trip);
                Reply::Pending(None)
            }
            // The ending is shown in any case.
            Err(Halt::GameOver) => Reply::Changed(None),
            Err(halt) => Reply::Changed(Some(halt.sentence(&self.view().knows))),
        }
    }

    fn step_along(&mut self, trip: &mut Trip, outbox: &mut Outbox) -> Result<(), Halt> {
        let command = trip.next_move(&self.view().knows, &self.notes)?;
        if self.journey.len() == STEPS_KEPT {
            self.journey.pop_front();
        }
        self.journey
            .push_back(Moment { game: self.game().clone(), outlook: Outlook::new(self.outlook.insight) });
        self.step(command, outbox).map_err(|_| Halt::NoWay)?;
        let halt = trip.look_round(&self.view(), &self.notes);
        self.take_notes();
        halt
    }

    /// Why a key that is only being held down should not ask for this.
    pub fn why_not_held(&self, intent: Intent) -> Option<String> {
        let view = self.view();
        let last_turn =
            view.messages(view.knows.turn()..=view.knows.turn(), None).find_map(|it| match it.what {
                Happening::Hit { .. } => Some("You have been struck".to_owned()),
                Happening::Sighted { .. } | Happening::RanInto { .. } => {
                    Some("You have been seen".to_owned())
                }
                _ => None,
            });
        let why = match intent {
            Intent::Play(command) => last_turn
                .or_else(|| Some(format!("You would be {}", words::hazard(view.knows.hazard(command)?)))),
            Intent::Travel(_) => last_turn,
            _ => None,
        };
        Some(format!("{}. Let go of the key, and press it again to go on.", why?))
    }

    pub fn stop_travelling(&mut self) -> Reply {
        Reply::Changed(self.trip.take().map(|_| "You stop.".into()))
    }

    pub fn start_over(&mut self, playthrough: Playthrough, outbox: &mut Outbox) {
        (self.playthrough, self.trip, self.advice) = (playthrough, None, Advice::default());
        self.notes = Notes::default();
        if self.has_earned_minds()
            && self.outlook.insight == Insight::Everything
            && (!self.is_practice() || self.career().is_some())
        {
            self.outlook = Outlook::new(Insight::Earned);
        }
        self.changed(outbox);
        self.take_notes();
    }

    fn step(&mut self, command: Command, outbox: &mut Outbox) -> Result<(), Refusal> {
        self.playthrough.step(command)?;
        self.changed(outbox);
        if self.is_over() {
            outbox.push(Effect::Ended(Box::new(self.playthrough.clone())));
        }
        Ok(())
    }

    pub(super) fn changed(&mut self, outbox: &mut Outbox) {
        // A hint for another turn would be no use.
        self.awaited = None;
        self.outlook = Outlook::new(self.outlook.insight);
        self.save_soon(outbox);
    }

    fn take_notes(&mut self) {
        self.notes.take_in(&Knowledge::new(self.playthrough.game(), &self.outlook));
    }

    fn save_soon(&self, outbox: &mut Outbox) {
        outbox.push(Effect::Changed(Box::new(Snapshot::of(&self.playthrough))));
    }

    pub fn save_now(&self, outbox: &mut Outbox) -> Ticket {
        self.save_soon(outbox);
        outbox.start(Job::SaveNow)
    }

    fn read_mind(&self, number: u32) -> String {
        let outlook = Outlook::new(self.open_insight());
        let knows = Knowledge::new(self.game(), &outlook);
        let voice = Voice::of(&knows);
        match knows.minds().find(|it| voice.number(it.id()) == Some(number as usize)) {
            Some(it) if knows.has_read(it.id()) => words::whole_mind(it, voice, &Forecast::of(it).turns),
            Some(it) => words::unread_mind(it, &knows),
            None if knows.has_plans() => format!("There is no monster number {number}; try mind:1."),
            None => format!(
                "You know of no monster number {number} now. They count in the order in which you met them."
            ),
        }
    }
}
