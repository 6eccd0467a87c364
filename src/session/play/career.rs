//! The part of a session that runs a career: leaving a job, shopping, and choosing the next job.

use super::{Board, Session};
use crate::career::Career;
use crate::game::{Game, Outcome};
use crate::generate::Heist;
use crate::save::{Origin, Playthrough};
use crate::session::hideout::words as career_words;
use crate::session::hideout::{Choice, Hideout};
use crate::session::intent::Reply;
use crate::session::outbox::Outbox;
use crate::session::tasks::{Effect, Task};

impl Session {
    pub fn career(&self) -> Option<&Career> {
        if let Origin::Career(career) = self.origin() { Some(career) } else { None }
    }

    fn career_mut(&mut self) -> Option<&mut Career> {
        if let Origin::Career(career) = &mut self.playthrough.origin { Some(career) } else { None }
    }

    pub fn is_between_jobs(&self) -> bool {
        self.origin().is_between_jobs()
    }

    pub fn hideout(&self) -> Option<Hideout> {
        let career = self.career().filter(|_| self.is_between_jobs())?;
        Some(Hideout::of(career, &self.board.jobs, self.is_practice()))
    }

    /// Whether the player may give the job up now: they stand at its gate without the relic.
    pub fn may_give_up(&self) -> bool {
        let (game, player) = (self.playthrough.game(), &self.playthrough.game().state().player);
        self.career().is_some_and(Career::may_give_up)
            && player.pos == game.level().start
            && player.relics == 0
            && !self.is_over()
    }

    pub(super) fn generate_offers(&mut self, outbox: &mut Outbox) {
        let open = self
            .career()
            .filter(|it| it.thief.is_some() && it.is_between_jobs() && it.outcome() == Outcome::Playing);
        self.board = Board { jobs: vec![None; open.map_or(0, |it| it.board().len())], ..Board::default() };
        self.generate_next_offer(outbox);
    }

    /// Starts generating the job that the player is waiting for, or else the first that is missing.
    fn generate_next_offer(&mut self, outbox: &mut Outbox) {
        let next = self.board.wanted.or_else(|| self.board.jobs.iter().position(Option::is_none));
        if next != self.board.generating.as_ref().map(|it| it.0) {
            let start = |(index, career): (usize, &Career)| {
                (index, outbox.start(Task::Offer(career.board().remove(index))))
            };
            self.board.generating = next.zip(self.career()).map(start);
        }
    }

    pub(super) fn receive_offer(&mut self, job: Heist, outbox: &mut Outbox) -> Reply {
        if let Some((index, _)) = self.board.generating.take() {
            self.board.jobs[index] = Some(job);
        }
        if let Some(index) = self.board.wanted.take() {
            return self.choose(Choice::Job(index), outbox);
        }
        self.generate_next_offer(outbox);
        Reply::Pending(None)
    }

    /// Leaves the job, whether it is over or given up, and adds its result to the career.
    pub(super) fn settle(&mut self, outbox: &mut Outbox) -> Reply {
        if !self.is_over() {
            outbox.push(Effect::Ended(Box::new(self.playthrough.clone())));
        }
        let Playthrough { origin, timeline, .. } = &mut self.playthrough;
        if let Origin::Career(career) = origin {
            career.settle(timeline);
        }
        self.keep(outbox);
        self.generate_offers(outbox);
        Reply::Changed(None)
    }

    pub(super) fn choose(&mut self, choice: Choice, outbox: &mut Outbox) -> Reply {
        let is_offered =
            self.hideout().is_some_and(|it| it.offers.iter().any(|offer| offer.choice == choice));
        let heist = if let Choice::Job(index) = choice {
            self.board.jobs.get(index).cloned().flatten()
        } else {
            None
        };
        let Some(career) = self.career_mut().filter(|_| is_offered) else {
            return Reply::says("That is not on offer.");
        };
        let mut notice = None;
        match (choice, heist) {
            (Choice::Thief(thief), _) => career.choose_thief(thief),
            (Choice::AnotherThief, _) => *career = Career::new(career.seed),
            (Choice::Buy(ware), _) => match career.buy(ware) {
                Ok(()) => notice = Some(career_words::receipt(ware)),
                Err(why) => return Reply::says(why),
            },
            (Choice::Job(index), None) => {
                self.board.wanted = Some(index);
                self.generate_next_offer(outbox);
                return Reply::Pending(Some("A moment: that job is still being made…"));
            }
            (Choice::Job(_), Some(heist)) => {
                let game = Game::new(career.take(&heist), heist.terms.seed);
                let next = Playthrough::with_origin(game, self.origin().clone());
                self.board = Board::default();
                self.start_over(Playthrough { practice: self.playthrough.practice, ..next }, outbox);
            }
            (Choice::Replay(index), _) => {
                let hash = career.past[index].hash;
                self.awaited = Some(outbox.start(Task::LoadKept(hash)));
                return Reply::Pending(None);
            }
            (Choice::AnotherCareer, _) => return Reply::AnotherCareer,
        }
        if matches!(choice, Choice::Thief(_) | Choice::AnotherThief) {
            self.generate_offers(outbox);
        }
        self.keep(outbox);
        Reply::Changed(notice)
    }

    /// Saves at once, without the usual delay, so that a killed process loses no purchase or choice.
    fn keep(&mut self, outbox: &mut Outbox) {
        self.changed(outbox);
        outbox.push(Effect::Flush);
    }
}
