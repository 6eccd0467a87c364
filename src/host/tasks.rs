//! Works out the answer to each task.

use super::effects::Host;
use super::lists;
use crate::game::{Knowledge, KnowledgeCache};
use crate::save::{Ledger, Library, Preferences};
use crate::session::{Advice, Launch, LevelPreview, MenuData, News, Seed, Task, TaskAnswer, TaskHandle};
use crate::solver;
use crate::storage::{Listing, Slot};
use crate::timeline::Preview;
use crate::work::Budget;

/// The result of a task.
pub struct Finished {
    handle: TaskHandle,
    /// `None` if the task was called off part of the way.
    answer: Option<TaskAnswer>,
    /// The file that a resumed game is to be saved in.
    slot: Option<Slot>,
}

impl Host {
    /// Runs a task to its end. It may be called on any thread.
    pub fn perform(&self, task: Task, handle: TaskHandle) -> Finished {
        let mut slot = None;
        let answer = self.answer(task, &handle, &mut slot);
        Finished { handle, answer, slot }
    }

    /// Returns the news for the front end, unless the task has been called off.
    pub fn accept(&self, Finished { handle, answer, slot }: Finished) -> Option<News> {
        let answer = answer.filter(|_| !handle.is_called_off())?;
        if slot.is_some() {
            self.autosave.use_slot(slot);
        }
        Some(News::Answer(handle.id, answer))
    }

    fn answer(&self, task: Task, handle: &TaskHandle, slot: &mut Option<Slot>) -> Option<TaskAnswer> {
        let (store, called_off) = (&self.store, &*handle.called_off);
        Some(match task {
            Task::Recall(_) | Task::LevelPreview(_) if handle.is_called_off() => return None,
            Task::Heist(order) => {
                let terms = order.terms((self.pick_seed)(order.seed));
                TaskAnswer::Launch(Launch::job(&(self.make_job)(terms, called_off)?))
            }
            Task::Offer(terms) => TaskAnswer::Offer(Box::new((self.make_job)(terms, called_off)?)),
            Task::Career(seed) => TaskAnswer::Launch(Launch::career((self.pick_seed)(seed))),
            Task::WasTried(attempt) => {
                TaskAnswer::WasTried(store.record::<Ledger>().is_ok_and(|ledger| ledger.was_tried(attempt)))
            }
            Task::Hint(game) => TaskAnswer::Hint(Advice::of(&game, Advice::search(&game, called_off))),
            Task::Preview(game, insight, command) => {
                let (cache, budget) =
                    (KnowledgeCache::new(insight), Budget::new(Preview::FULL_BUDGET).unless(called_off));
                TaskAnswer::Preview(Box::new(Preview::of(&Knowledge::new(&game, &cache), command, budget)?))
            }
            Task::WayOut(timeline) => TaskAnswer::WayOut(solver::latest_way_out(&timeline, called_off)),
            Task::LoadKept(hash) => TaskAnswer::Loaded(store.load(&store.replay_of_job(hash)).map(Box::new)),
            Task::LoadReplay(key) => TaskAnswer::Loaded(store.load(&key).map(Box::new)),
            Task::Resume(key) => TaskAnswer::Loaded(store.reopen(&key).map(|(playthrough, its_slot)| {
                *slot = Some(its_slot);
                Box::new(playthrough)
            })),
            Task::Recall(past) => TaskAnswer::Recalled(Box::new(past.replay())),
            Task::FindGame(wanted) => {
                self.autosave.release_slot();
                TaskAnswer::Found(store.earlier_game(&wanted))
            }
            Task::SaveNow => TaskAnswer::Saved(self.autosave.save_now()),
            Task::ReadMenuData => TaskAnswer::MenuData(Box::new(self.menu_data())),
            Task::List(address) => TaskAnswer::List(lists::list(store, &address, called_off)),

            Task::LevelPreview(address) => TaskAnswer::LevelPreview(Box::new(
                lists::load_level(store, &address).map(|it| LevelPreview::of(it, called_off)),
            )),
            Task::OpenLevel(address) => TaskAnswer::Opened(lists::open_level(store, &address).map(Some)),
            Task::OpenNext(origin) => TaskAnswer::Opened(lists::level_after(store, &origin)),
            Task::ListSaves => TaskAnswer::Listings(store.saves().collect()),
            Task::ListReplays => TaskAnswer::Listings(store.replays().collect()),
            Task::DeleteReplay(key) => TaskAnswer::Deleted(store.delete_replay(&key)),
            Task::Prefer(choices) => {
                TaskAnswer::Saved(store.update(|it: &mut Preferences| *it = choices.over(*it)))
            }
            Task::FindPath(typed, folder) => TaskAnswer::Path(lists::find_path(store, &typed, &folder)),
            Task::ReadIntroduced => TaskAnswer::Introduced(store.record().unwrap_or_default()),
            Task::ReadScores => {
                TaskAnswer::Scores(store.record().and_then(|ledger| Ok((ledger, store.record()?))))
            }
        })
    }

    fn menu_data(&self) -> MenuData {
        let is_a_career =
            |it: &Listing| it.summary.as_ref().is_ok_and(|it| it.career.is_some() && it.is_under_way());
        MenuData {
            progress: self.store.record(),
            latest: self.store.saves().find(|listing| !listing.is_over()),
            career: self.store.saves().find(is_a_career),
            last_folder: lists::last_folder(&self.store),
            daily_seed: (self.pick_seed)(Seed::Daily),
            packs: lists::installed_packs(&self.store),
            has_recent: self.store.record::<Library>().is_ok_and(|library| !library.recent.is_empty()),
        }
    }
}
