//! Saves as the game is played, on a thread of its own.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::snapshot::Snapshot;
use super::{Playthrough, SaveError, Slot};

/// Moves are gathered for this long, so that a held key costs a few writes a second.
const GATHER: Duration = Duration::from_millis(250);

#[derive(Default)]
struct Tray {
    waiting: Option<Snapshot>,
    is_closed: bool,
}

struct Shared {
    tray: Mutex<Tray>,
    changed: Condvar,
    /// Held from taking a snapshot until it is written, so an older one never lands on a newer.
    slot: Mutex<Slot>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Dropping it writes what is still waiting, also when a panic unwinds.
pub struct Autosaver {
    shared: Arc<Shared>,
    thread: Option<JoinHandle<()>>,
}

impl Autosaver {
    /// `report` hears of each failure, and of the first success after one.
    pub fn start(slot: Slot, report: impl Fn(Result<(), SaveError>) + Send + 'static) -> Self {
        let shared =
            Arc::new(Shared { tray: Mutex::default(), changed: Condvar::new(), slot: Mutex::new(slot) });
        let theirs = shared.clone();
        Self { shared, thread: Some(thread::spawn(move || theirs.keep_writing(report))) }
    }

    pub fn save_soon(&self, playthrough: &Playthrough) {
        let snapshot = Snapshot::of(playthrough);
        let was_idle = lock(&self.shared.tray).waiting.replace(snapshot).is_none();
        if was_idle {
            self.shared.changed.notify_one();
        }
    }

    pub fn save_now(&self, playthrough: &Playthrough) -> Result<(), SaveError> {
        let mut slot = lock(&self.shared.slot);
        lock(&self.shared.tray).waiting = None;
        slot.write(&playthrough.encode())
    }
}

impl Shared {
    fn keep_writing(&self, report: impl Fn(Result<(), SaveError>)) {
        let mut is_failing = false;
        loop {
            let idle =
                self.changed.wait_while(lock(&self.tray), |tray| tray.waiting.is_none() && !tray.is_closed);
            let gathering = idle.unwrap_or_else(PoisonError::into_inner);
            drop(self.changed.wait_timeout_while(gathering, GATHER, |tray| !tray.is_closed));
            let mut slot = lock(&self.slot);
            let (waiting, is_closed) = {
                let mut tray = lock(&self.tray);
                (tray.waiting.take(), tray.is_closed)
            };
            if let Some(result) = waiting.map(|snapshot| slot.write(&snapshot.encode()))
                && (std::mem::replace(&mut is_failing, result.is_err()) || is_failing)
            {
                report(result);
            }
            if is_closed {
                return;
            }
        }
    }
}

impl Drop for Autosaver {
    fn drop(&mut self) {
        lock(&self.shared.tray).is_closed = true;
        self.shared.changed.notify_one();
        drop(self.thread.take().map(JoinHandle::join));
    }
}
