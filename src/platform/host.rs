//! Carries out a front end's effects: the disk at once, and long work on other threads.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::mpsc::{SendError, sync_channel};
use std::thread;
use std::time::Duration;

use super::input::{Finished, Input, Post};
use super::saver::Saver;
use super::store::{self, Slot, Store};
use crate::game::Outcome;
use crate::generate::Heist;
use crate::save::Listing;
use crate::session::{Advice, Answer, Effect, Job, Launch, News, Receipt, SavePlace, Seed, Shelf};
use crate::solver;
use crate::ui::event::{Event, FrontEnd};

/// Work that takes less than this is done before the next key is read, so typing ahead is safe.
pub const MOMENT: Duration = Duration::from_millis(100);

pub struct Host {
    store: Store,
    pub saver: Arc<Saver>,
    post: Post,
    /// How long it waits for a job before it lets the player go on.
    pub patience: Option<Duration>,
    /// Jobs whose answers will come by post.
    pub jobs_running: u32,
}

impl Host {
    /// `slot` is where the game that is opened first is saved, if that is known.
    pub fn new(store: Store, slot: Option<Slot>, post: Post) -> Self {
        let theirs = post.clone();
        let saver = Saver::start(store.clone(), move |result| _ = theirs.news(News::Saving(result)));
        saver.use_slot(slot);
        Self { store, saver, post, patience: Some(MOMENT), jobs_running: 0 }
    }

    /// Gives the front end an event, and then every answer that is ready.
    pub fn deliver(&mut self, front_end: &mut impl FrontEnd, event: Event) {
        let mut events = VecDeque::from([event]);
        while let Some(event) = events.pop_front() {
            for effect in front_end.update(event) {
                events.extend(self.carry_out(effect).map(Event::News));
            }
        }
    }

    pub fn deliver_finished(&mut self, front_end: &mut impl FrontEnd, finished: Finished) {
        self.jobs_running -= 1;
        if let Some(news) = self.accept(finished) {
            self.deliver(front_end, Event::News(news));
        }
    }

    fn carry_out(&mut self, effect: Effect) -> Option<News> {
        match effect {
            Effect::Start(job, receipt) => return self.start(job, receipt),
            Effect::SaveIn(place) => self.saver.use_slot(Some(match place {
                SavePlace::Replacing(path, origin) => {
                    Slot::open(&path).unwrap_or_else(|_| self.store.empty_slot(&origin))
                }
                SavePlace::Free(origin) => self.store.empty_slot(&origin),
            })),
            Effect::Changed(snapshot) => self.saver.save_soon(snapshot),
            Effect::Flush => return Some(News::Saving(self.saver.save_now())),
            Effect::Ended(playthrough) => return Some(News::Saving(self.saver.record(playthrough))),
            Effect::KeepCopy(past, origin, hash) => {
                // With no copy, the file itself must stay as it is.
                if self.store.keep_copy(&past, &origin, hash).is_err() {
                    self.saver.use_slot(Some(self.store.empty_slot(&origin)));
                }
            }
            Effect::StopSaving => self.saver.use_slot(None),
        }
        None
    }

    fn start(&mut self, job: Job, receipt: Receipt) -> Option<News> {
        let (store, called_off) = (self.store.clone(), receipt.called_off.clone());
        let answer = match job {
            Job::Heist(order) => {
                let heist = move || Heist::unless(order.terms(order.seed.number()), &called_off);
                return self
                    .spawn(receipt, move || (heist().map(|it| Answer::Launch(Launch::job(&it))), None));
            }
            Job::Board(offers) => {
                let jobs = move || {
                    offers.into_iter().map(|terms| Heist::unless(terms, &called_off)).collect::<Option<_>>()
                };
                // Nobody waits for these: there is plenty to read meanwhile.
                return self.spawn_within(None, receipt, move || (jobs().map(Answer::Board), None));
            }
            Job::Career(seed) => Answer::Launch(Launch::career(seed.number())),
            Job::Begin(attempt) => Answer::Begun { is_first: store.begin(attempt) },
            Job::LoadKept(hash) => return self.start(Job::LoadReplay(store.kept_job(hash)), receipt),
            Job::Hint(game) => {
                return self.answer(receipt, move || Answer::Hint(Advice::search(&game, &called_off)));
            }
            Job::WayOut(timeline) => {
                return self
                    .answer(receipt, move || Answer::WayOut(solver::latest_way_out(&timeline, &called_off)));
            }
            Job::LoadReplay(path) => {
                return self.answer(receipt, move || Answer::Loaded(store.load(&path).map(Box::new)));
            }
            Job::Resume(path) => {
                return self.spawn(receipt, move || match store.reopen(&path) {
                    Ok((playthrough, slot)) => (Some(Answer::Loaded(Ok(Box::new(playthrough)))), Some(slot)),
                    Err(error) => (Some(Answer::Loaded(Err(error))), None),
                });
            }
            Job::Recall(past) => {
                return self.spawn_within(None, receipt, move || {
                    past.replay();
                    (Some(Answer::Recalled), None)
                });
            }
            Job::FindGame(origin) => {
                self.saver.release_slot();
                let (slot, unfinished) = store.slot_for(&origin);
                Answer::Found(unfinished.map(|summary| (slot.path, summary)))
            }
            Job::SaveNow => Answer::Saved(self.saver.save_now()),
            Job::ReadShelf => {
                let is_over =
                    |it: &Listing| it.summary.as_ref().is_ok_and(|it| it.outcome != Outcome::Playing);
                let latest = store.saves().find(|listing| !is_over(listing));
                let has_recent = store.library().is_ok_and(|library| !library.recent.is_empty());
                Answer::Shelf(Box::new(Shelf {
                    progress: store.progress(),
                    latest,
                    daily_seed: Seed::Daily.number(),
                    packs: store.packs(),
                    has_recent,
                }))
            }
            Job::List(address) => return self.answer(receipt, move || Answer::List(store.list(&address))),
            Job::Glance(address) => {
                // The selection may only be passing over it.
                let patience = self.patience.map(|moment| moment / 10);
                return self.spawn_within(patience, receipt, move || {
                    (Some(Answer::Glance(address.glance().into())), None)
                });
            }
            Job::OpenLevel(address) => {
                return self.answer(receipt, move || Answer::Opened(store.open_level(&address).map(Some)));
            }
            Job::OpenNext(origin) => {
                return self.answer(receipt, move || Answer::Opened(store.level_after(&origin)));
            }
            Job::ListSaves => Answer::Listings(store.saves().collect()),
            Job::ListReplays => {
                return self.answer(receipt, move || Answer::Listings(store.finished().collect()));
            }
            Job::DeleteReplay(path) => Answer::Deleted(store::delete(&path)),
            Job::Prefer(choices) => Answer::Saved(store.prefer(choices)),
            Job::ReadScores => {
                Answer::Scores(store.ledger().and_then(|ledger| Ok((ledger, store.scores()?))))
            }
        };
        Some(News::Answer(receipt.id, answer))
    }

    fn answer(&mut self, receipt: Receipt, work: impl FnOnce() -> Answer + Send + 'static) -> Option<News> {
        self.spawn(receipt, move || (Some(work()), None))
    }

    /// Returns the answer if it comes within a moment. A later one comes by post.
    fn spawn(
        &mut self,
        receipt: Receipt,
        work: impl FnOnce() -> (Option<Answer>, Option<Slot>) + Send + 'static,
    ) -> Option<News> {
        self.spawn_within(self.patience, receipt, work)
    }

    fn spawn_within(
        &mut self,
        patience: Option<Duration>,
        receipt: Receipt,
        work: impl FnOnce() -> (Option<Answer>, Option<Slot>) + Send + 'static,
    ) -> Option<News> {
        let (post, (by_hand, at_once)) = (self.post.clone(), sync_channel(0));
        thread::spawn(move || {
            let (answer, slot) = work();
            if let Err(SendError(finished)) = by_hand.send(Finished { receipt, answer, slot }) {
                post.send(Input::Finished(finished));
            }
        });
        match patience.and_then(|patience| at_once.recv_timeout(patience).ok()) {
            Some(finished) => self.accept(finished),
            None => {
                self.jobs_running += 1;
                None
            }
        }
    }

    fn accept(&self, Finished { receipt, answer, slot }: Finished) -> Option<News> {
        let answer = answer.filter(|_| !receipt.is_called_off())?;
        if slot.is_some() {
            self.saver.use_slot(slot);
        }
        Some(News::Answer(receipt.id, answer))
    }
}
