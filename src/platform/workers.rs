//! Runs the host's long tasks and its autosave on other threads, so that no key waits for them.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, SendError, Sender, SyncSender, sync_channel};
use std::thread;
use std::time::Duration;

use super::input::{Input, InputSender};
use super::pace::Pace;
use super::threads;
use crate::host::tasks::Finished;
use crate::host::{Host, Step};
use crate::session::{News, Task, TaskHandle};
use crate::storage::Autosave;
use crate::ui::event::{FrontEnd, UiEvent};

/// Work that takes less than this is done before the next key is read, so typing ahead is safe.
pub const MOMENT: Duration = Duration::from_millis(100);
/// Moves are gathered for this long before they are saved, so that a held key costs a few writes a second.
const GATHER: Duration = Duration::from_millis(250);

pub struct Workers {
    pub host: Host,
    post: InputSender,
    wake_autosave: SyncSender<()>,
    has_unannounced_change: bool,
    /// Dropped once the first frame has been shown, which wakes its receiver.
    pub before_first_frame: Option<Sender<()>>,
    /// How long to wait for a task's answer before letting the player go on.
    pub patience: Option<Duration>,
    /// How many tasks are running whose results will arrive on the input channel.
    pub tasks_running: u32,
    is_previewing: bool,
    /// The preview to start when the one that is running has stopped.
    next_preview: Option<(Task, TaskHandle)>,
}

/// Saves a moment after each change, once it has been started.
pub struct Autosaver {
    autosave: Arc<Autosave>,
    changes: Receiver<()>,
}

impl Autosaver {
    pub fn start(self, post: InputSender) {
        thread::spawn(move || {
            while self.changes.recv().is_ok() {
                thread::sleep(GATHER);
                if let Some(result) = self.autosave.save_if_changed() {
                    post.news(News::Saving(result));
                }
            }
        });
    }
}

impl Workers {
    pub fn new(host: Host, post: InputSender) -> (Self, Autosaver) {
        let (wake_autosave, changes) = sync_channel(1);
        let autosaver = Autosaver { autosave: host.autosave.clone(), changes };
        let (patience, next_preview) = (Some(MOMENT), None);
        let workers = Self {
            host,
            post,
            wake_autosave,
            has_unannounced_change: false,
            before_first_frame: None,
            patience,
            tasks_running: 0,
            is_previewing: false,
            next_preview,
        };
        (workers, autosaver)
    }

    /// Gives the front end an event, and then every answer that is ready.
    pub fn deliver(&mut self, front_end: &mut impl FrontEnd, event: UiEvent) {
        let mut events = VecDeque::from([event]);
        while let Some(event) = events.pop_front() {
            for effect in front_end.update(event) {
                match self.host.carry_out(effect) {
                    Step::Nothing => {}
                    Step::Tell(news) => events.push_back(UiEvent::News(news)),
                    Step::SaveSoon => self.has_unannounced_change = true,
                    Step::Run(task, handle) => events.extend(self.start(task, handle).map(UiEvent::News)),
                }
            }
        }
    }

    /// Starts the background work that was put off so as not to delay the frame. Call it after each
    /// output to the player.
    pub fn after_frame(&mut self) {
        self.before_first_frame = None;
        if std::mem::take(&mut self.has_unannounced_change) {
            // A full channel means that the thread will wake in any case.
            let _ = self.wake_autosave.try_send(());
        }
    }

    /// Gives the front end the result of a task that arrived on the input channel.
    pub fn deliver_finished(&mut self, front_end: &mut impl FrontEnd, pace: Pace, finished: Finished) {
        self.tasks_running -= 1;
        let mut news = vec![self.host.accept(finished)];
        if pace == Pace::Preview {
            self.is_previewing = false;
            news.extend(self.next_preview.take().map(|(task, handle)| self.start(task, handle)));
        }
        news.into_iter().flatten().for_each(|news| self.deliver(front_end, UiEvent::News(news)));
    }

    /// Starts a task, and returns its answer if that comes within the wait that its pace allows. A later answer arrives on
    /// the input channel.
    fn start(&mut self, task: Task, handle: TaskHandle) -> Option<News> {
        let pace = Pace::of(&task);
        let patience = match pace {
            Pace::AtOnce => return self.host.accept(self.host.perform(task, handle)),
            Pace::Awaited => self.patience,
            Pace::Background => None,
            Pace::Preview if self.is_previewing => {
                self.next_preview = Some((task, handle));
                return None;
            }
            // A preview gets a short wait, since the player may only be scrolling past this choice.
            Pace::Preview => self.patience.map(|moment| moment / 10),
        };
        let (host, post, (sender, receiver)) = (self.host.clone(), self.post.clone(), sync_channel(0));
        threads::spawn(move || {
            if let Err(SendError(finished)) = sender.send(host.perform(task, handle)) {
                post.send(Input::Finished(pace, finished));
            }
        });
        match patience.and_then(|patience| receiver.recv_timeout(patience).ok()) {
            Some(finished) => self.host.accept(finished),
            None => {
                self.tasks_running += 1;
                self.is_previewing |= pace == Pace::Preview;
                None
            }
        }
    }
}
