//! Saves as the game is played, on a thread of its own. It always holds the latest turn, so the
//! program can save and end whatever the front end is busy with.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use super::store::{Slot, Store};
use crate::save::{Playthrough, SaveError, Snapshot};

/// Moves are gathered for this long, so that a held key costs a few writes a second.
const GATHER: Duration = Duration::from_millis(250);

pub struct Saver {
    store: Store,
    pending: Mutex<Pending>,
    changed: Condvar,
    /// Held from taking a snapshot until it is written, so an older one never lands on a newer.
    writer: Mutex<Writer>,
}

#[derive(Default)]
struct Pending {
    snapshot: Option<Box<Snapshot>>,
    is_closed: bool,
}

#[derive(Default)]
struct Writer {
    slot: Option<Slot>,
    /// What a failed write left, for the next to try again.
    unwritten: Option<Box<Snapshot>>,
    has_failed: bool,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Saver {
    /// `report` hears of each failure in the background, and of the first success after any failure.
    pub fn start(store: Store, report: impl Fn(Result<(), SaveError>) + Send + 'static) -> Arc<Self> {
        let saver = Arc::new(Self {
            store,
            pending: Mutex::default(),
            changed: Condvar::new(),
            writer: Mutex::default(),
        });
        let theirs = saver.clone();
        thread::spawn(move || theirs.keep_writing(report));
        saver
    }

    /// With none, nothing more is written, and what could not be is given up.
    pub fn use_slot(&self, slot: Option<Slot>) {
        let mut writer = lock(&self.writer);
        lock(&self.pending).snapshot = None;
        *writer = Writer { slot, ..Writer::default() };
    }

    /// Lets the next game claim the file, which this one has been saved in.
    pub fn release_slot(&self) {
        if let Some(slot) = &mut lock(&self.writer).slot {
            slot.release();
        }
    }

    pub fn save_soon(&self, snapshot: Box<Snapshot>) {
        let was_idle = lock(&self.pending).snapshot.replace(snapshot).is_none();
        if was_idle {
            self.changed.notify_one();
        }
    }

    pub fn save_now(&self) -> Result<(), SaveError> {
        self.write(&mut lock(&self.writer))
    }

    pub fn record(&self, ended: &Playthrough) -> Result<(), SaveError> {
        self.save_now().and(self.store.record(ended))
    }

    /// Writes what is left, and ends the thread.
    pub fn close(&self) -> Result<(), SaveError> {
        lock(&self.pending).is_closed = true;
        self.changed.notify_one();
        let result = self.save_now();
        self.use_slot(None);
        result
    }

    fn write(&self, writer: &mut Writer) -> Result<(), SaveError> {
        writer.unwritten = lock(&self.pending).snapshot.take().or(writer.unwritten.take());
        if let (Some(slot), Some(snapshot)) = (&mut writer.slot, &writer.unwritten) {
            writer.has_failed = true;
            slot.write(&snapshot.encode())?;
        }
        (writer.unwritten, writer.has_failed) = (None, false);
        Ok(())
    }

    fn keep_writing(&self, report: impl Fn(Result<(), SaveError>)) {
        loop {
            let idle =
                self.changed.wait_while(lock(&self.pending), |it| it.snapshot.is_none() && !it.is_closed);
            let gathering = idle.unwrap_or_else(PoisonError::into_inner);
            drop(self.changed.wait_timeout_while(gathering, GATHER, |it| !it.is_closed));
            if lock(&self.pending).is_closed {
                return;
            }
            let mut writer = lock(&self.writer);
            let had_failed = writer.has_failed;
            let result = self.write(&mut writer);
            if had_failed || result.is_err() {
                report(result);
            }
        }
    }
}
