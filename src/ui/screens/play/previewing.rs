//! The preview of the tool that is being aimed. One that would keep a key waiting is finished as a background task.

use crate::game::{Command, Knowledge};
use crate::session::{Outbox, Task, TaskId, Ticket};
use crate::timeline::Preview;
use crate::work::Budget;

/// How much work a preview may do before the next frame is drawn.
const QUICK_BUDGET: u64 = 2_000_000;

#[derive(Default)]
pub struct Previewing {
    command: Option<Command>,
    preview: Option<Preview>,
    /// The task that finishes the preview. Dropping the ticket cancels it.
    job: Option<Ticket>,
}

impl Previewing {
    /// The game does not change while a tool is aimed, so the same command needs no new preview.
    pub fn aim(&mut self, command: Option<Command>, knows: &Knowledge, outbox: &mut Outbox) {
        if command == self.command {
            return;
        }
        *self = Self { command, ..Self::default() };
        let Some(command) = command else { return };
        self.preview = Preview::of(knows, command, Budget::new(QUICK_BUDGET));
        if let Some(preview) = self.preview.as_mut().filter(|preview| preview.is_cut_short) {
            preview.sentence = "Working out what this would change…".into();
            let (game, insight) = knows.for_another_thread();
            self.job = Some(outbox.start(Task::Preview(Box::new(game), insight, command)));
        }
    }

    pub fn preview(&self) -> Option<&Preview> {
        self.preview.as_ref()
    }

    pub fn awaits(&self, task: TaskId) -> bool {
        self.job.as_ref().is_some_and(|ticket| ticket.id() == task)
    }

    pub fn finish(&mut self, preview: Preview) {
        (self.preview, self.job) = (Some(preview), None);
    }
}
