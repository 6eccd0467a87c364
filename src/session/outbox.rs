//! How a job is started, followed and called off.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::jobs::{Effect, Job};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct JobId(u64);

/// The worker's half of a job.
#[derive(Clone)]
pub struct Receipt {
    pub id: JobId,
    pub called_off: Arc<AtomicBool>,
}

impl Receipt {
    pub fn is_called_off(&self) -> bool {
        self.called_off.load(Ordering::Relaxed)
    }
}

/// The asker's half. The answer goes to whoever holds it, and dropping it calls the job off.
pub struct Ticket(Receipt);

impl Ticket {
    pub fn id(&self) -> JobId {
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
    jobs_started: u64,
}

impl Outbox {
    pub fn push(&mut self, effect: Effect) {
        self.effects.push(effect);
    }

    #[must_use]
    pub fn start(&mut self, job: Job) -> Ticket {
        self.jobs_started += 1;
        let receipt = Receipt { id: JobId(self.jobs_started), called_off: Arc::default() };
        self.push(Effect::Start(job, receipt.clone()));
        Ticket(receipt)
    }

    pub fn take(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }
}
