//! Holds the latest turn of the running game and all else that is waiting to be written.
//!
//! It can be shared between threads, so the program can save and exit even while the front end is busy.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::backend::StoreKey;
use super::slots::Slot;
use super::store::Store;
use crate::save::{Attempt, Introduced, Ledger, Playthrough, SaveError, Snapshot};

pub struct Autosave {
    store: Store,
    latest: Mutex<Option<Box<Snapshot>>>,
    /// This lock is held from taking a snapshot until it is written, so an older snapshot never overwrites a newer one.
    queue: Mutex<WriteQueue>,
    introduced: Mutex<Vec<String>>,
    opened: Mutex<Option<StoreKey>>,
}

#[derive(Default)]
struct WriteQueue {
    slot: Option<Slot>,
    /// The snapshot that a failed write left, for the next write to try again.
    unwritten: Option<Box<Snapshot>>,
    records: Vec<PendingRecord>,
    /// Pending records that the player has agreed to lose. Each write still retries them, but reports no failure.
    given_up: Vec<PendingRecord>,
    has_failed: bool,
}

/// A change to the records. Each is written after the save that it describes.
enum PendingRecord {
    Begun(Attempt),
    Ended(Box<Playthrough>),
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Autosave {
    pub fn new(store: Store) -> Self {
        let (latest, queue, introduced, opened) = Default::default();
        Self { store, latest, queue, introduced, opened }
    }

    /// Chooses the file to save in. With `None`, saving stops, and what could not be written is given up.
    pub fn use_slot(&self, slot: Option<Slot>) {
        let mut queue = lock(&self.queue);
        *lock(&self.latest) = None;
        let WriteQueue { records, given_up, .. } = &mut *queue;
        if slot.is_none() {
            given_up.append(records);
        }
        (queue.slot, queue.unwritten, queue.has_failed) = (slot, None, false);
    }

    /// Releases the lock on the save file, so that the next game can use it.
    pub fn release_slot(&self) {
        if let Some(slot) = &mut lock(&self.queue).slot {
            slot.release();
        }
    }

    /// Keeps the snapshot for the next write. It never waits for a write that is under way.
    pub fn note_change(&self, snapshot: Box<Snapshot>) {
        *lock(&self.latest) = Some(snapshot);
    }

    /// Queues a record that this seed has been tried, for the next write.
    pub fn note_begun(&self, attempt: Attempt) {
        lock(&self.queue).records.push(PendingRecord::Begun(attempt));
    }

    /// Queues a record that `name` has been explained to the player, for the next write.
    pub fn note_introduced(&self, name: String) {
        lock(&self.introduced).push(name);
    }

    /// Queues adding this level to the recent list, so that the first frame does not wait for the disk.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn note_opened(&self, level: StoreKey) {
        *lock(&self.opened) = Some(level);
    }

    pub fn record_ending(&self, ended: Box<Playthrough>) -> Result<(), SaveError> {
        let mut queue = lock(&self.queue);
        queue.records.push(PendingRecord::Ended(ended));
        self.write(&mut queue)
    }

    pub fn save_now(&self) -> Result<(), SaveError> {
        self.write(&mut lock(&self.queue))
    }

    /// Writes the latest change, if there is one. Returns what the player must be told: each failure,
    /// and the first success after a failure.
    pub fn save_if_changed(&self) -> Option<Result<(), SaveError>> {
        let mut queue = lock(&self.queue);
        lock(&self.latest).as_ref()?;
        let had_failed = queue.has_failed;
        Some(self.write(&mut queue)).filter(|result| had_failed || result.is_err())
    }

    /// Writes what is left, and saves no more.
    pub fn close(&self) -> Result<(), SaveError> {
        let result = self.save_now();
        self.use_slot(None);
        result
    }

    fn write(&self, queue: &mut WriteQueue) -> Result<(), SaveError> {
        let result = self.write_game(queue).and(self.write_records(&mut queue.records));
        let _ = self.write_records(&mut queue.given_up);
        let names = std::mem::take(&mut *lock(&self.introduced));
        if !names.is_empty() {
            // A failure is ignored: at worst the player sees the same explanation again.
            let _ = self.store.update(|it: &mut Introduced| it.0.extend(names));
        }
        if let Some(level) = lock(&self.opened).take() {
            self.store.note_opened(&level);
        }
        queue.has_failed = result.is_err();
        result
    }

    fn write_game(&self, queue: &mut WriteQueue) -> Result<(), SaveError> {
        queue.unwritten = lock(&self.latest).take().or(queue.unwritten.take());
        if let (Some(slot), Some(snapshot)) = (&mut queue.slot, &queue.unwritten) {
            slot.write(&self.store, &snapshot.encode())?;
        }
        queue.unwritten = None;
        Ok(())
    }

    /// Tries to write every record, and keeps in the list those whose failure is worth retrying.
    fn write_records(&self, records: &mut Vec<PendingRecord>) -> Result<(), SaveError> {
        let mut result = Ok(());
        records.retain(|record| {
            let written = match record {
                PendingRecord::Begun(attempt) => {
                    match self.store.update(|it: &mut Ledger| it.begin(*attempt)) {
                        Err(error) if error.is_newer() => Ok(()),
                        result => result,
                    }
                }
                PendingRecord::Ended(ended) => self.store.record_ending(ended),
            };
            let may_work_later = written.as_ref().is_err_and(|error| !error.is_newer());
            if result.is_ok() {
                result = written;
            }
            may_work_later
        });
        result
    }
}
