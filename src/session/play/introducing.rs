//! The part of a session that explains each monster, tile, tool and habit the first time that the player meets it.

use super::Session;
use crate::save::Introduced;
use crate::session::outbox::{Outbox, Ticket};
use crate::session::tasks::{Effect, Task};
use crate::words::{self, Introduction};

/// An introduction stays for this many turns, and no other takes its place in that time.
const TURNS_SHOWN: u32 = 4;

pub(super) struct Introductions {
    /// The task that reads what earlier games have introduced. Nothing is introduced until it answers.
    pub loading: Option<Ticket>,
    known: Introduced,
    /// The latest introduction, with the turn on which it was made.
    latest: Option<(Introduction, u32)>,
}

impl Introductions {
    pub fn load(outbox: &mut Outbox) -> Self {
        Self { loading: Some(outbox.start(Task::ReadIntroduced)), known: Introduced::default(), latest: None }
    }

    pub fn take_in(&mut self, known: Introduced) {
        (self.loading, self.known) = (None, known);
    }
}

impl Session {
    /// The introduction to show now, with the turn on which it was made.
    pub fn introduction(&self) -> Option<&(Introduction, u32)> {
        let is_recent = |since: u32| (since..since + TURNS_SHOWN).contains(&self.game().turn());
        self.introductions.latest.as_ref().filter(|latest| is_recent(latest.1) && !self.is_over())
    }

    pub(super) fn introduce_something(&mut self, outbox: &mut Outbox) {
        if self.introductions.loading.is_some() || self.introduction().is_some() || self.is_over() {
            return;
        }
        let known = &self.introductions.known.0;
        let new = words::first_new_thing(&self.view().knows, |name| known.contains(name));
        if let Some(new) = &new {
            self.introductions.known.0.insert(new.name.clone());
            outbox.push(Effect::Introduced(new.name.clone()));
        }
        self.introductions.latest = new.map(|new| (new, self.game().turn()));
    }
}
