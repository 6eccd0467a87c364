//! Plain play on standard input and output.

use std::io::{self, BufRead, Read, Write};
use std::thread;

use super::input::{Input, InputSender};
use super::run::{RunResult, Runner};
use crate::ui::event::{FrontEnd, UiEvent};
use crate::ui::plain::Plain;
use crate::ui::theme::to_ascii;

/// Runs until the player quits or the input ends.
pub fn play(mut plain: Plain, is_ascii: bool, runner: Runner) -> RunResult {
    runner.run(listen_to_lines, move |mut workers, inbox| {
        workers.deliver(&mut plain, UiEvent::Tick);
        loop {
            let mut text = plain.take_text();
            if is_ascii {
                text = text.replace('°', " degrees").replace('…', "...").chars().map(to_ascii).collect();
            }
            io::stdout().write_all(text.as_bytes())?;
            workers.after_frame();
            if !plain.is_running() {
                return plain.failure.map_or(Ok(()), |error| Err(io::Error::other(error)));
            }
            let input = if plain.is_busy() {
                inbox.try_recv().ok()
            } else {
                Some(inbox.recv().unwrap_or(Input::Quit))
            };
            match input {
                None => workers.deliver(&mut plain, UiEvent::Tick),
                Some(Input::Event(event)) => workers.deliver(&mut plain, event),
                Some(Input::Finished(pace, finished)) => workers.deliver_finished(&mut plain, pace, finished),
                Some(Input::Quit) => return Ok(()),
                Some(_) => {}
            }
        }
    })
}

fn listen_to_lines(post: InputSender) {
    const LONGEST_LINE: u64 = 1 << 20;
    thread::spawn(move || {
        let mut line = Vec::new();
        while io::stdin().lock().take(LONGEST_LINE).read_until(b'\n', &mut line).is_ok_and(|bytes| bytes > 0)
        {
            post.send(Input::Event(UiEvent::Line(
                String::from_utf8_lossy(&std::mem::take(&mut line)).into_owned(),
            )));
        }
        post.send(Input::Event(UiEvent::EndOfInput));
    });
}
