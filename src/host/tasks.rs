//! Works out the answer to each task, and says how long each may take.

use super::effects::Host;
use super::lists;
use crate::game::{Knowledge, Outcome, Outlook};
use crate::generate::Heist;
use crate::save::{Ledger, Library, Preferences};
use crate::session::{Advice, Answer, Glance, Job, Launch, News, Receipt, Seed, Shelf};
use crate::solver;
use crate::storage::{Listing, Slot};
use crate::timeline::Preview;
use crate::work::Budget;

/// How a platform runs a task.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    /// It is done before the next effect.
    AtOnce,
    /// It may be slow. The next key waits a moment for it, so that typing ahead is safe.
    Awaited,
    /// No key waits for it.
    Background,
    /// Only one such task runs at a time, and of those that are waiting only the latest is kept.
    Preview,
}

impl Pace {
    pub fn of(task: &Job) -> Self {
        match task {
            Job::Career(_)
            | Job::WasTried(_)
            | Job::FindGame(_)
            | Job::SaveNow
            | Job::ReadShelf
            | Job::ListSaves
            | Job::DeleteReplay(_)
            | Job::Prefer(_)
            | Job::ReadScores => Self::AtOnce,
            Job::Heist(_)
            | Job::Hint(_)
            | Job::WayOut(_)
            | Job::LoadKept(_)
            | Job::LoadReplay(_)
            | Job::Resume(_)
            | Job::List(_)
            | Job::OpenLevel(_)
            | Job::OpenNext(_)
            | Job::ListReplays => Self::Awaited,
            Job::Board(_) | Job::Recall(_) => Self::Background,
            Job::Glance(_) | Job::Preview(..) => Self::Preview,
        }
    }
}

/// The result of a task.
pub struct Finished {
    receipt: Receipt,
    /// `None` if the task was called off part of the way.
    answer: Option<Answer>,
    /// The file that a resumed game is to be saved in.
    slot: Option<Slot>,
}

impl Host {
    /// It may be called on any thread.
    pub fn perform(&self, task: Job, receipt: Receipt) -> Finished {
        let mut slot = None;
        let answer = self.answer(task, &receipt, &mut slot);
        Finished { receipt, answer, slot }
    }

    /// Returns the news for the front end, unless the task has been called off.
    pub fn accept(&self, Finished { receipt, answer, slot }: Finished) -> Option<News> {
        let answer = answer.filter(|_| !receipt.is_called_off())?;
        if slot.is_some() {
            self.autosave.use_slot(slot);
        }
        Some(News::Answer(receipt.id, answer))
    }

    fn answer(&self, task: Job, receipt: &Receipt, slot: &mut Option<Slot>) -> Option<Answer> {
        let (store, called_off) = (&self.store, &*receipt.called_off);
        Some(match task {
            Job::Heist(order) => {
                let terms = order.terms((self.pick_seed)(order.seed));
                Answer::Launch(Launch::job(&Heist::unless(terms, called_off)?))
            }
            Job::Board(offers) => Answer::Board(
                offers.into_iter().map(|terms| Heist::unless(terms, called_off)).collect::<Option<_>>()?,
            ),
            Job::Career(seed) => Answer::Launch(Launch::career((self.pick_seed)(seed))),
            Job::WasTried(attempt) => {
                Answer::WasTried(store.record::<Ledger>().is_ok_and(|ledger| ledger.was_tried(attempt)))
            }
            Job::Hint(game) => Answer::Hint(Advice::search(&game, called_off)),
            Job::Preview(game, insight, command) => {
                let (outlook, budget) =
                    (Outlook::new(insight), Budget::new(Preview::FULL_BUDGET).unless(called_off));
                Answer::Preview(Box::new(Preview::of(&Knowledge::new(&game, &outlook), command, budget)?))
            }
            Job::WayOut(timeline) => Answer::WayOut(solver::latest_way_out(&timeline, called_off)),
            Job::LoadKept(hash) => Answer::Loaded(store.load(&store.replay_of_job(hash)).map(Box::new)),
            Job::LoadReplay(key) => Answer::Loaded(store.load(&key).map(Box::new)),
            Job::Resume(key) => Answer::Loaded(store.reopen(&key).map(|(playthrough, its_slot)| {
                *slot = Some(its_slot);
                Box::new(playthrough)
            })),
            Job::Recall(past) => {
                past.replay();
                Answer::Recalled
            }
            Job::FindGame(wanted) => {
                self.autosave.release_slot();
                Answer::Found(store.earlier_game(&wanted))
            }
            Job::SaveNow => Answer::Saved(self.autosave.save_now()),
            Job::ReadShelf => Answer::Shelf(Box::new(self.shelf())),
            Job::List(address) => Answer::List(lists::list(store, &address, called_off)),
            Job::Glance(_) if receipt.is_called_off() => return None,
            Job::Glance(address) => {
                Answer::Glance(Box::new(lists::load(store, &address).map(|it| Glance::at(it, called_off))))
            }
            Job::OpenLevel(address) => Answer::Opened(lists::open_level(store, &address).map(Some)),
            Job::OpenNext(origin) => Answer::Opened(lists::level_after(store, &origin)),
            Job::ListSaves => Answer::Listings(store.saves().collect()),
            Job::ListReplays => Answer::Listings(store.replays().collect()),
            Job::DeleteReplay(key) => Answer::Deleted(store.delete_replay(&key)),
            Job::Prefer(choices) => {
                Answer::Saved(store.update(|it: &mut Preferences| *it = choices.over(*it)))
            }
            Job::ReadScores => {
                Answer::Scores(store.record().and_then(|ledger| Ok((ledger, store.record()?))))
            }
        })
    }

    fn shelf(&self) -> Shelf {
        let is_over = |it: &Listing| it.summary.as_ref().is_ok_and(|it| it.outcome != Outcome::Playing);
        Shelf {
            progress: self.store.record(),
            latest: self.store.saves().find(|listing| !is_over(listing)),
            daily_seed: (self.pick_seed)(Seed::Daily),
            packs: lists::installed_packs(&self.store),
            has_recent: self.store.record::<Library>().is_ok_and(|library| !library.recent.is_empty()),
        }
    }
}
