//! Runs a front end on a thread of its own, so that the program can quit even while the front end is busy.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use super::input::{Input, InputSender, Signals};
use super::terminal::give_back_for_good;
use super::threads;
use super::workers::{Autosaver, MOMENT, Workers};
use crate::generate::Heist;
use crate::host::Host;
use crate::save::SaveError;
use crate::storage::{Autosave, Slot, Store};

/// Keys typed before Ctrl-C get this long to be played.
const GRACE: Duration = Duration::from_millis(300);
/// A thread that has panicked waits this long for the program to save and end.
const TIME_TO_SAVE: Duration = Duration::from_secs(3);

static HAS_PANICKED: AtomicBool = AtomicBool::new(false);

/// The outcome of running a front end. The inner result is that of the last save.
pub type RunResult = io::Result<Result<(), SaveError>>;

pub struct Runner {
    pub post: InputSender,
    signals: Signals,
    workers: Workers,
    autosaver: Autosaver,
    inbox: Receiver<Input>,
    quit_requests: Receiver<()>,
}

impl Runner {
    pub fn new(store: Store, slot: Option<Slot>) -> io::Result<Self> {
        let (post, inbox, quit_requests) = InputSender::new();
        let signals = Signals::catch()?;
        quit_on_panic(post.clone());
        let mut host = Host::new(store, slot, super::clock::pick_seed);
        host.make_job = |terms, called_off| Heist::generate(terms, called_off, threads::on_every_core);
        let (workers, autosaver) = Workers::new(host, post.clone());
        Ok(Self { signals, workers, autosaver, post, inbox, quit_requests })
    }

    pub fn autosave(&self) -> &Autosave {
        &self.workers.host.autosave
    }

    /// Returns when `front_end` does, or soon after a request to quit. Either way the last whole turn is saved.
    /// `listen_to_player` starts the thread that reads their input.
    pub fn run(
        self,
        listen_to_player: fn(InputSender),
        front_end: impl FnOnce(Workers, Receiver<Input>) -> io::Result<()> + Send + 'static,
    ) -> RunResult {
        let Self { post, signals, mut workers, autosaver, inbox, quit_requests } = self;
        let (autosave, (report, ended)) = (workers.host.autosave.clone(), channel());
        let (tell_of_the_end, (before_first_frame, first_frame)) = (post.clone(), channel());
        workers.before_first_frame = Some(before_first_frame);
        threads::spawn(move || {
            let _ = report.send(front_end(workers, inbox));
            tell_of_the_end.send(Input::Quit);
        });
        // Starting threads would delay the first frame, so wait for that frame. Keys and signals are queued meanwhile.
        let _ = first_frame.recv_timeout(MOMENT);
        listen_to_player(post.clone());
        autosaver.start(post.clone());
        signals.listen(post);
        let _ = quit_requests.recv();
        let mut played = ended.recv_timeout(GRACE).unwrap_or(Ok(()));
        if HAS_PANICKED.load(Ordering::SeqCst) {
            played =
                Err(io::Error::other("the game has stopped on a fault of its own; its last turn is saved"));
        }
        match autosave.close() {
            Ok(()) => played.map(Ok),
            Err(error) => Ok(Err(error)),
        }
    }
}

/// Makes a panic in any thread restore the terminal, and end the game as Ctrl-C does.
fn quit_on_panic(post: InputSender) {
    let print_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        give_back_for_good();
        print_panic(panic);
        HAS_PANICKED.store(true, Ordering::SeqCst);
        post.send(Input::Quit);
        // A release build aborts as soon as this hook returns, so give the main thread time to save.
        std::thread::sleep(TIME_TO_SAVE);
    }));
}
