//! Threads on which games are played.

use std::io;
use std::thread::Builder;

use rayon::{ThreadPool, ThreadPoolBuilder};

/// The most deeply nested script needs about 4 MiB in a build that is not optimised, and a thread has 2 by default.
pub const STACK_BYTES: usize = 8 << 20;

/// Starts a thread with a stack that any script fits in.
pub fn spawn(task: impl FnOnce() + Send + 'static) {
    Builder::new().stack_size(STACK_BYTES).spawn(task).expect("the system starts a thread");
}

/// Starts a pool of `threads` threads, or one for each core, with stacks of `STACK_BYTES`.
pub fn pool(threads: Option<u16>) -> io::Result<ThreadPool> {
    let builder =
        ThreadPoolBuilder::new().stack_size(STACK_BYTES).num_threads(threads.map_or(0, usize::from));
    builder.build().map_err(|error| io::Error::other(format!("cannot start the threads: {error}")))
}

/// Runs `work` once for each core, and returns when every run has finished.
pub fn on_every_core(work: &(dyn Fn() + Sync)) {
    rayon::scope(|scope| (0..rayon::current_num_threads()).for_each(|_| scope.spawn(|_| work())));
}
