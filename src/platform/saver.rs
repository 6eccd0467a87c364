//! Saves as the game is played, on a thread of its own. It always holds the latest turn, so the
//! program can save and end whatever the front end is busy with.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use super::records::Unrecorded;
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
    unrecorded: Vec<Unrecorded>,
    /// Those of games that the player has agreed to lose. They are still tried, but in silence.
    given_up: Vec<Unrecorded>,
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

    /// With none, the game is saved no more, and what could not be written is given up.
    pub fn use_slot(&self, slot: Option<Slot>) {
        let mut writer = lock(&self.writer);
        lock(&self.pending).snapshot = None;
        let Writer { unrecorded, given_up, .. } = &mut *writer;
        if slot.is_none() {
            given_up.append(unrecorded);
        }
        (writer.slot, writer.unwritten, writer.has_failed) = (slot, None, false);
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

    pub fn record(&self, ended: Box<Playthrough>) -> Result<(), SaveError> {
        let mut writer = lock(&self.writer);
        writer.unrecorded.push(Unrecorded::new(ended));
        self.write(&mut writer)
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
        let result = self.write_game(writer).and(self.write_records(&mut writer.unrecorded));
        let _ = self.write_records(&mut writer.given_up);
        writer.has_failed = result.is_err();
        result
    }

    fn write_game(&self, writer: &mut Writer) -> Result<(), SaveError> {
        writer.unwritten = lock(&self.pending).snapshot.take().or(writer.unwritten.take());
        if let (Some(slot), Some(snapshot)) = (&mut writer.slot, &writer.unwritten) {
            slot.write(&snapshot.encode())?;
        }
        writer.unwritten = None;
        Ok(())
    }

    /// Tries them all, and leaves those that are not done.
    fn write_records(&self, games: &mut Vec<Unrecorded>) -> Result<(), SaveError> {
        let results: Vec<_> = games.iter_mut().map(|ended| self.store.record(ended)).collect();
        games.retain(|ended| !ended.is_done());
        results.into_iter().collect()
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
            if lock(&self.pending).snapshot.is_none() {
                // It was written meanwhile, and whoever asked for that has heard how it went.
                continue;
            }
            let had_failed = writer.has_failed;
            let result = self.write(&mut writer);
            if had_failed || result.is_err() {
                report(result);
            }
        }
    }
}
