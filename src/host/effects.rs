//! Carries out a front end's effects. Tasks are the exception, and are handed back to the platform to run.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crate::generate::{Heist, Terms};
use crate::session::{Effect, News, SavePlace, Seed, Task, TaskHandle};
use crate::storage::{Autosave, Slot, Store};

#[derive(Clone)]
pub struct Host {
    pub store: Store,
    pub autosave: Arc<Autosave>,
    /// Turns a request for a fresh or a daily seed into a number, using the platform's clock.
    pub pick_seed: fn(Seed) -> u64,
    /// Generates a job, unless it is called off. By default the calling thread does all the work.
    pub make_job: fn(Terms, &AtomicBool) -> Option<Heist>,
}

/// What the platform must do after an effect.
pub enum Step {
    Nothing,
    /// Give this to the front end.
    Tell(News),
    /// Call [`Autosave::save_if_changed`] in a moment.
    SaveSoon,
    /// Call [`Host::perform`], at once or in the background as suits the task, and then [`Host::accept`].
    Run(Task, TaskHandle),
}

impl Host {
    /// `slot` is where the game that is opened first is saved, if that is known.
    pub fn new(store: Store, slot: Option<Slot>, pick_seed: fn(Seed) -> u64) -> Self {
        let autosave = Arc::new(Autosave::new(store.clone()));
        autosave.use_slot(slot);
        Self {
            store,
            autosave,
            pick_seed,
            make_job: |terms, called_off| Heist::generate(terms, called_off, |work| work()),
        }
    }

    pub fn carry_out(&self, effect: Effect) -> Step {
        let (store, autosave) = (&self.store, &self.autosave);
        match effect {
            Effect::Start(task, handle) => return Step::Run(task, handle),
            Effect::SaveIn(SavePlace::Replacing(key, origin)) => {
                autosave.use_slot(Some(store.open_slot(&key).unwrap_or_else(|_| store.free_slot(&origin))));
            }
            Effect::SaveIn(SavePlace::Free(origin)) => autosave.use_slot(Some(store.free_slot(&origin))),
            Effect::Changed(snapshot) => {
                autosave.note_change(snapshot);
                return Step::SaveSoon;
            }
            Effect::Begun(attempt) => autosave.note_begun(attempt),
            Effect::Introduced(name) => autosave.note_introduced(name),
            Effect::Flush => return Step::Tell(News::Saving(autosave.save_now())),
            Effect::Ended(ended) => return Step::Tell(News::Saving(autosave.record_ending(ended))),
            Effect::KeepCopy(past, origin, hash) => {
                // If the old file cannot be copied, it must not be written over.
                if store.keep_copy(&past, &origin, hash).is_err() {
                    autosave.use_slot(Some(store.free_slot(&origin)));
                }
            }
            Effect::StopSaving => autosave.use_slot(None),
        }
        Step::Nothing
    }
}
