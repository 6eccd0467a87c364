//! Works out the answer to each task, and says how long each may take.

use super::effects::Host;
use super::lists;
use crate::game::{Knowledge, KnowledgeCache, Outcome};
use crate::generate::Heist;
use crate::save::{Ledger, Library, Preferences};
use crate::session::{Advice, Answer, Glance, Launch, News, Receipt, Seed, Shelf, Task};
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
    pub fn of(task: &Task) -> Self {
        match task {
            Task::Career(_)
            | Task::WasTried(_)
            | Task::FindGame(_)
            | Task::SaveNow
            | Task::ReadShelf
            | Task::ListSaves
            | Task::DeleteReplay(_)
            | Task::Prefer(_)
            | Task::ReadScores => Self::AtOnce,
            Task::Heist(_)
            | Task::Hint(_)
            | Task::WayOut(_)
            | Task::LoadKept(_)
            | Task::LoadReplay(_)
            | Task::Resume(_)
            | Task::List(_)
            | Task::OpenLevel(_)
            | Task::OpenNext(_)
            | Task::ListReplays => Self::Awaited,
            Task::Board(_) | Task::Recall(_) => Self::Background,
            Task::Glance(_) | Task::Preview(..) => Self::Preview,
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
    pub fn perform(&self, task: Task, receipt: Receipt) -> Finished {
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

    fn answer(&self, task: Task, receipt: &Receipt, slot: &mut Option<Slot>) -> Option<Answer> {
        let (store, called_off) = (&self.store, &*receipt.called_off);
        Some(match task {
            Task::Heist(order) => {
                let terms = order.terms((self.pick_seed)(order.seed));
                Answer::Launch(Launch::job(&Heist::generate(terms, called_off)?))
            }
            Task::Board(offers) => Answer::Board(
                offers.into_iter().map(|terms| Heist::generate(terms, called_off)).collect::<Option<_>>()?,
            ),
            Task::Career(seed) => Answer::Launch(Launch::career((self.pick_seed)(seed))),
            Task::WasTried(attempt) => {
                Answer::WasTried(store.record::<Ledger>().is_ok_and(|ledger| ledger.was_tried(attempt)))
            }
            Task::Hint(game) => Answer::Hint(Advice::search(&game, called_off)),
            Task::Preview(game, insight, command) => {
                let (cache, budget) =
                    (KnowledgeCache::new(insight), Budget::new(Preview::FULL_BUDGET).unless(called_off));
                Answer::Preview(Box::new(Preview::of(&Knowledge::new(&game, &cache), command, budget)?))
            }
            Task::WayOut(timeline) => Answer::WayOut(solver::latest_way_out(&timeline, called_off)),
            Task::LoadKept(hash) => Answer::Loaded(store.load(&store.replay_of_job(hash)).map(Box::new)),
            Task::LoadReplay(key) => Answer::Loaded(store.load(&key).map(Box::new)),
            Task::Resume(key) => Answer::Loaded(store.reopen(&key).map(|(playthrough, its_slot)| {
                *slot = Some(its_slot);
                Box::new(playthrough)
            })),
            Task::Recall(past) => {
                past.replay();
                Answer::Recalled
            }
            Task::FindGame(wanted) => {
                self.autosave.release_slot();
                Answer::Found(store.earlier_game(&wanted))
            }
            Task::SaveNow => Answer::Saved(self.autosave.save_now()),
            Task::ReadShelf => Answer::Shelf(Box::new(self.shelf())),
            Task::List(address) => Answer::List(lists::list(store, &address, called_off)),
            Task::Glance(_) if receipt.is_called_off() => return None,
            Task::Glance(address) => {
                Answer::Glance(Box::new(lists::load(store, &address).map(|it| Glance::at(it, called_off))))
            }
            Task::OpenLevel(address) => Answer::Opened(lists::open_level(store, &address).map(Some)),
            Task::OpenNext(origin) => Answer::Opened(lists::level_after(store, &origin)),
            Task::ListSaves => Answer::Listings(store.saves().collect()),
            Task::ListReplays => Answer::Listings(store.replays().collect()),
            Task::DeleteReplay(key) => Answer::Deleted(store.delete_replay(&key)),
            Task::Prefer(choices) => {
                Answer::Saved(store.update(|it: &mut Preferences| *it = choices.over(*it)))
            }
            Task::ReadScores => {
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
