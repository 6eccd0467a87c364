//! A bot that is another program. It gets each line of `trace --fair`, and answers with a word.

use std::collections::BTreeSet;
use std::io::{self, BufReader, Write};
use std::process::{Child, Command as Process, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel, sync_channel};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::fair_line::FairLine;
use super::moves::{Word, commands};
use crate::game::Command;
use crate::lab::sim::{Forfeit, Player};
use crate::timeline::Timeline;

const MOST_REFUSALS: u32 = 100;
/// A program gets this long to end by itself.
const GRACE: Duration = Duration::from_millis(200);

pub struct Program {
    child: Child,
    /// Threads do the writing and the reading, since either can wait for ever. `None` closes its input.
    lines: Option<Sender<String>>,
    words: Receiver<Word>,
    patience: Duration,
}

impl Program {
    pub fn start(command: &str, patience: Duration) -> Result<Self, Forfeit> {
        let mut running = running();
        let spawned = shell(command).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = spawned.map_err(|error| Forfeit(format!("did not start: {error}")))?;
        running.insert(child.id());
        let ((lines, to_write), (heard, words)) = (channel::<String>(), sync_channel(0));
        if let Some((mut input, output)) = child.stdin.take().zip(child.stdout.take()) {
            thread::spawn(move || to_write.iter().try_for_each(|line| input.write_all(line.as_bytes())));
            thread::spawn(move || commands(BufReader::new(output)).all(|word| heard.send(word).is_ok()));
        }
        Ok(Self { child, lines: Some(lines), words, patience })
    }

    fn tell(&self, timeline: &Timeline, refused: Option<String>) {
        if let (Some(lines), Ok(line)) =
            (&self.lines, serde_json::to_string(&FairLine::of(timeline, refused)))
        {
            let _ = lines.send(line + "\n");
        }
    }

    /// How it ended, if it does so soon.
    fn ending(&mut self) -> Option<String> {
        let began = Instant::now();
        while began.elapsed() < GRACE && matches!(self.child.try_wait(), Ok(None)) {
            thread::sleep(Duration::from_millis(1));
        }
        Some(self.child.try_wait().ok()??.to_string())
    }
}

impl Player for Program {
    fn next_move(&mut self, timeline: &Timeline) -> Result<Command, Forfeit> {
        let mut refused = None;
        for _ in 0..MOST_REFUSALS {
            self.tell(timeline, refused.clone());
            refused = match self.words.recv_timeout(self.patience) {
                Ok(Ok(Ok(command))) => match timeline.now().check(command) {
                    Ok(()) => return Ok(command),
                    Err(refusal) => Some(refusal.to_string()),
                },
                Ok(Ok(Err(slip))) => Some(slip.to_string()),
                Err(RecvTimeoutError::Timeout) => {
                    return Err(Forfeit(format!(
                        "hung for {:?}, or did not flush its output",
                        self.patience
                    )));
                }
                Ok(Err(_)) | Err(RecvTimeoutError::Disconnected) => {
                    return Err(Forfeit(
                        self.ending().map_or("closed its output".into(), |how| format!("died ({how})")),
                    ));
                }
            };
        }
        Err(Forfeit(format!("was refused {MOST_REFUSALS} times in a row: {}", refused.unwrap_or_default())))
    }

    fn finish(&mut self, timeline: &Timeline) {
        self.tell(timeline, None);
        self.lines = None;
        self.ending();
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        end_group(self.child.id());
        let _ = self.child.kill();
        let _ = self.child.wait();
        running().remove(&self.child.id());
    }
}

/// The programs that have been started, by process id.
fn running() -> MutexGuard<'static, BTreeSet<u32>> {
    static RUNNING: Mutex<BTreeSet<u32>> = Mutex::new(BTreeSet::new());
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// It gets a group of its own, so that whatever it starts can be ended with it.
#[cfg(unix)]
fn shell(command: &str) -> Process {
    let mut process = Process::new("sh");
    std::os::unix::process::CommandExt::process_group(process.args(["-c", command]), 0);
    process
}

#[cfg(unix)]
fn end_group(leader: u32) {
    let _ = nix::sys::signal::killpg(nix::unistd::Pid::from_raw(leader as i32), nix::sys::signal::SIGKILL);
}

/// Ctrl-C reaches only this program's own group.
#[cfg(unix)]
pub fn end_all_on_a_signal() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGTERM])?;
    thread::spawn(move || {
        for signal in signals.forever() {
            let running = running();
            running.iter().copied().for_each(end_group);
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
    Ok(())
}

#[cfg(not(unix))]
fn shell(command: &str) -> Process {
    let mut process = Process::new("cmd");
    process.args(["/C", command]);
    process
}

#[cfg(not(unix))]
fn end_group(_leader: u32) {}

#[cfg(not(unix))]
pub fn end_all_on_a_signal() -> io::Result<()> {
    Ok(())
}
