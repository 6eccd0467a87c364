//! Queues the effects, such as saves and background tasks, that a front end asks the `host` module to carry out.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use super::tasks::{Effect, Task, TaskHandle, TaskId};

/// Held by whoever started a task. The answer goes to the holder, and dropping the ticket cancels the task.
pub struct Ticket(TaskHandle);

impl Ticket {
    pub fn id(&self) -> TaskId {
        self.0.id
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        self.0.called_off.store(true, Ordering::Relaxed);
    }
}

/// Gathers the effects of one update.
#[derive(Default)]
pub struct Outbox {
    effects: Vec<Effect>,
    tasks_started: u64,
}

impl Outbox {
    pub fn push(&mut self, effect: Effect) {
        self.effects.push(effect);
    }

    #[must_use]
    pub fn start(&mut self, task: Task) -> Ticket {
        self.tasks_started += 1;
        let handle = TaskHandle { id: TaskId(self.tasks_started), called_off: Arc::default() };
        self.push(Effect::Start(task, handle.clone()));
        Ticket(handle)
    }

    pub fn take(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }
}
