//! Runs the host's tasks with no threads, so that no key waits for them. A search goes to a worker, and a history is
//! replayed a few moves at a time.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;

use super::worker::{LevelText, PreviewFindings, ProvedJob, WorkerAnswer, WorkerTask};
use crate::game::{Command, Game, Insight, Knowledge, KnowledgeCache};
use crate::generate::Heist;
use crate::host::{self, Host};
use crate::save::{Past, Playthrough};
use crate::session::{Advice, Launch, LevelPreview, News, Task, TaskAnswer, TaskHandle};
use crate::solver::Scheme;
use crate::storage::StoreKey;
use crate::timeline::{Preview, Timeline};
use crate::work::Budget;

/// The work budget for one slice of history replay, which takes about 10 ms.
const SLICE: u64 = 200_000;

/// Names one request to a worker.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct RequestId(pub u32);

#[derive(Serialize)]
pub struct WorkerRequest {
    id: RequestId,
    /// A [`WorkerTask`] as JSON, which the page's script passes on unread.
    task: String,
}

/// Converts a worker's result into the task's answer.
type Finish = Box<dyn FnOnce(WorkerAnswer) -> Option<TaskAnswer>>;

/// A history that is being replayed.
struct Replaying {
    handle: TaskHandle,
    past: Arc<Past>,
    timeline: Timeline,
    finish: Box<dyn FnOnce(Timeline) -> TaskAnswer>,
}

#[derive(Default)]
pub struct Tasks {
    last_id: RequestId,
    unsent: Vec<WorkerRequest>,
    in_workers: BTreeMap<RequestId, (TaskHandle, Finish)>,
    replaying: Vec<Replaying>,
}

impl Tasks {
    /// Starts a task, and returns its answer if it is one of the quick ones.
    pub fn start(&mut self, host: &Host, task: Task, handle: TaskHandle) -> Option<News> {
        let (search, finish): (WorkerTask, Finish) = match task {
            Task::Heist(order) => {
                let launch = |answer| Some(TaskAnswer::Launch(Launch::job(&job(answer)?)));
                (WorkerTask::Job(order.terms((host.pick_seed)(order.seed))), Box::new(launch))
            }
            Task::Offer(terms) => {
                (WorkerTask::Job(terms), Box::new(|it| Some(TaskAnswer::Offer(Box::new(job(it)?)))))
            }
            Task::Hint(game) => {
                (WorkerTask::Hint { save: save_of(&game) }, Box::new(move |it| hint(&game, it)))
            }
            Task::WayOut(timeline) => {
                let playthrough = Playthrough::new(timeline.start().clone());
                let save = as_text(&Playthrough { timeline: *timeline, ..playthrough });
                (WorkerTask::WayOut { save }, Box::new(way_out))
            }
            Task::Preview(game, insight, command) => (
                WorkerTask::Preview { save: save_of(&game), insight, command: command.to_string() },
                Box::new(move |answer| preview(&game, insight, command, answer)),
            ),
            Task::LevelPreview(address) => match host::lists::load_level(&host.store, &address) {
                Ok(launch) => (
                    WorkerTask::Lint(LevelText::of(&launch.level.source)),
                    Box::new(|answer| level_preview(launch, answer)),
                ),
                Err(report) => return tell(&handle, TaskAnswer::LevelPreview(Box::new(Err(report)))),
            },
            Task::Recall(past) => {
                self.replay(handle, past, |timeline| TaskAnswer::Recalled(Box::new(timeline)));
                return None;
            }
            Task::LoadKept(hash) => return self.load(host, &host.store.replay_of_job(hash), handle),
            Task::LoadReplay(key) => return self.load(host, &key, handle),
            quick => return host.accept(host.perform(quick, handle)),
        };
        let id = self.ask_a_worker(&search);
        self.in_workers.insert(id, (handle, finish));
        None
    }

    pub fn ask_a_worker(&mut self, task: &WorkerTask) -> RequestId {
        self.last_id.0 += 1;
        let task = serde_json::to_string(task).expect("a task is plain data");
        self.unsent.push(WorkerRequest { id: self.last_id, task });
        self.last_id
    }

    pub fn take_requests(&mut self) -> Vec<WorkerRequest> {
        std::mem::take(&mut self.unsent)
    }

    /// The requests whose answers are still wanted. The page terminates any worker that is running another request.
    pub fn wanted(&mut self) -> Vec<RequestId> {
        self.in_workers.retain(|_, (handle, _)| !handle.is_called_off());
        self.in_workers.keys().copied().collect()
    }

    pub fn hear(&mut self, id: RequestId, answer: WorkerAnswer) -> Option<News> {
        let (handle, finish) = self.in_workers.remove(&id)?;
        tell(&handle, finish(answer)?)
    }

    fn load(&mut self, host: &Host, key: &StoreKey, handle: TaskHandle) -> Option<News> {
        let mut playthrough = match host.store.load_present(key) {
            Ok(playthrough) => Box::new(playthrough),
            Err(error) => return tell(&handle, TaskAnswer::Loaded(Err(error))),
        };
        let Some(past) = playthrough.past.clone() else {
            return tell(&handle, TaskAnswer::Loaded(Ok(playthrough)));
        };
        self.replay(handle, past, |timeline| {
            playthrough.join_past(timeline);
            TaskAnswer::Loaded(Ok(playthrough))
        });
        None
    }

    fn replay(
        &mut self,
        handle: TaskHandle,
        past: Arc<Past>,
        finish: impl FnOnce(Timeline) -> TaskAnswer + 'static,
    ) {
        self.replaying.push(Replaying { handle, timeline: past.beginning(), past, finish: Box::new(finish) });
    }

    pub fn is_replaying(&self) -> bool {
        !self.replaying.is_empty()
    }

    /// Replays a few more moves, and returns the answer once a history is whole.
    pub fn replay_a_slice(&mut self) -> Option<News> {
        self.replaying.retain(|it| !it.handle.is_called_off());
        let (Replaying { past, timeline, .. }, budget) = (self.replaying.last_mut()?, Budget::new(SLICE));
        while past.replay_next(timeline) {
            if budget.is_spent() {
                return None;
            }
        }
        let Replaying { handle, timeline, finish, .. } = self.replaying.pop()?;
        tell(&handle, finish(timeline))
    }
}

fn tell(handle: &TaskHandle, answer: TaskAnswer) -> Option<News> {
    (!handle.is_called_off()).then(|| News::Answer(handle.id, answer))
}

fn as_text(playthrough: &Playthrough) -> String {
    String::from_utf8(playthrough.encode()).expect("a save is JSON")
}

fn save_of(game: &Game) -> String {
    as_text(&Playthrough::new(game.clone()))
}

fn commands(words: &[String]) -> Vec<Command> {
    words.iter().map_while(|word| word.parse().ok()).collect()
}

fn job(answer: WorkerAnswer) -> Option<Heist> {
    let WorkerAnswer::Job(proved) = answer else { return None };
    let ProvedJob { terms, attempts, proofs } = *proved;
    Heist::remake(terms, attempts, proofs.map(|(words, ideas)| Scheme { moves: commands(&words), ideas }))
}

fn hint(game: &Game, answer: WorkerAnswer) -> Option<TaskAnswer> {
    let WorkerAnswer::Hint(words) = answer else { return None };
    Some(TaskAnswer::Hint(Advice::of(game, commands(&words))))
}

fn way_out(answer: WorkerAnswer) -> Option<TaskAnswer> {
    let WorkerAnswer::WayOut(turn) = answer else { return None };
    Some(TaskAnswer::WayOut(turn))
}

fn level_preview(launch: Launch, answer: WorkerAnswer) -> Option<TaskAnswer> {
    let WorkerAnswer::Lint(warnings) = answer else { return None };
    Some(TaskAnswer::LevelPreview(Box::new(Ok(LevelPreview { launch, warnings }))))
}

fn preview(game: &Game, insight: Insight, command: Command, answer: WorkerAnswer) -> Option<TaskAnswer> {
    let WorkerAnswer::Preview(findings) = answer else { return None };
    let PreviewFindings { diversions, freed, noise, sentence, is_cut_short } = *findings;
    let known = Knowledge::new(game, &KnowledgeCache::new(insight)).without_unread_minds();
    let after = known.after(command, Budget::new(Preview::FULL_BUDGET)).unwrap_or(known);
    let preview = Preview { command, after, diversions, freed, noise, sentence, is_cut_short };
    Some(TaskAnswer::Preview(Box::new(preview)))
}
