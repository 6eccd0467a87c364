//! The preview of the move that is being chosen. A preview that would delay input is finished as a background task.

use crate::game::{Command, Knowledge};
use crate::grid::Pos;
use crate::session::{Outbox, Task, TaskId, Ticket};
use crate::timeline::Preview;
use crate::work::Budget;

#[derive(Default)]
pub struct Previewing {
    command: Option<Command>,
    preview: Option<Preview>,
    /// The task that finishes the preview. Dropping the ticket cancels it.
    task: Option<Ticket>,
    /// The cached preview of a door or a lamp beside the player, keyed by the cursor's tile. It is `None` until one has
    /// been looked for.
    door_or_lamp: Option<(Option<Pos>, Option<Preview>)>,
}

impl Previewing {
    /// The game does not change while a tool is aimed, so the same command needs no new preview.
    pub fn aim(&mut self, command: Option<Command>, knows: &Knowledge, outbox: &mut Outbox) {
        if command == self.command {
            return;
        }
        *self = Self { command, ..Self::default() };
        let Some(command) = command else { return };
        self.preview = Preview::of(knows, command, Budget::new(Preview::QUICK_BUDGET));
        if let Some(preview) = self.preview.as_mut().filter(|preview| preview.is_cut_short) {
            preview.sentence = "Working out what this would change…".into();
            let (game, insight) = knows.for_another_thread();
            self.task = Some(outbox.start(Task::Preview(Box::new(game), insight, command)));
        }
    }

    /// Previews the door or the lamp under the cursor, or with no cursor any that is beside the player.
    pub fn look_for_a_door_or_lamp(&mut self, cursor: Option<Pos>, knows: &Knowledge) {
        if self.door_or_lamp.as_ref().is_none_or(|it| it.0 != cursor) {
            self.door_or_lamp =
                Some((cursor, Preview::of_door_or_lamp(knows, cursor, Budget::new(Preview::QUICK_BUDGET))));
        }
    }

    pub fn forget_the_door_or_lamp(&mut self) {
        self.door_or_lamp = None;
    }

    pub fn preview(&self) -> Option<&Preview> {
        self.preview.as_ref().or_else(|| self.door_or_lamp.as_ref()?.1.as_ref())
    }

    pub fn awaits(&self, task: TaskId) -> bool {
        self.task.as_ref().is_some_and(|ticket| ticket.id() == task)
    }

    pub fn finish(&mut self, preview: Preview) {
        (self.preview, self.task) = (Some(preview), None);
    }
}
