//! A bot that is another program. It gets each line of `trace --fair`, and answers with a word.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::io::{BufReader, Write};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

pub use self::system::end_all_on_a_signal;
#[cfg(unix)]
use self::unix as system;
#[cfg(windows)]
use self::windows as system;
use super::moves::{Word, commands};
use super::trace::fair_line::FairLine;
use crate::game::Command;
use crate::lab::sim::{Forfeit, MoveSource};
use crate::timeline::Timeline;

const MAX_REFUSALS: u32 = 100;
/// How long a program is given to exit by itself before it is killed.
const GRACE: Duration = Duration::from_millis(200);

pub struct Program {
    process: system::ProcessTree,
    /// Lines for the program's input, which is closed by setting this to `None`. Threads do the writing and the
    /// reading, since either can block for ever.
    lines: Option<Sender<String>>,
    words: Receiver<Word>,
    patience: Duration,
}

impl Program {
    pub fn start(command: &str, patience: Duration) -> Result<Self, Forfeit> {
        let mut process = system::ProcessTree::start(command)
            .map_err(|error| Forfeit(format!("did not start: {error}")))?;
        let ((lines, to_write), (heard, words)) = (channel::<String>(), sync_channel(0));
        if let Some((mut input, output)) = process.take_pipes() {
            thread::spawn(move || to_write.iter().try_for_each(|line| input.write_all(line.as_bytes())));
            thread::spawn(move || commands(BufReader::new(output)).all(|word| heard.send(word).is_ok()));
        }
        Ok(Self { process, lines: Some(lines), words, patience })
    }

    fn tell(&self, timeline: &Timeline, refused: Option<String>) {
        if let (Some(lines), Ok(line)) =
            (&self.lines, serde_json::to_string(&FairLine::of(timeline, refused)))
        {
            let _ = lines.send(line + "\n");
        }
    }

    /// Waits a moment for the program to end, and returns its exit status if it does.
    fn ending(&mut self) -> Option<String> {
        let began = Instant::now();
        while began.elapsed() < GRACE && matches!(self.process.shell.try_wait(), Ok(None)) {
            thread::sleep(Duration::from_millis(1));
        }
        Some(self.process.shell.try_wait().ok()??.to_string())
    }
}

impl MoveSource for Program {
    fn next_move(&mut self, timeline: &Timeline) -> Result<Command, Forfeit> {
        let mut refused = None;
        for _ in 0..MAX_REFUSALS {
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
        Err(Forfeit(format!("was refused {MAX_REFUSALS} times in a row: {}", refused.unwrap_or_default())))
    }

    fn finish(&mut self, timeline: &Timeline) {
        self.tell(timeline, None);
        self.lines = None;
        self.ending();
    }
}
