//! The event loop of the full-screen game in a terminal.

use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use super::input::{Input, listen_to_terminal};
use super::run::{RunResult, Runner};
use super::terminal::{Terminal, give_back_for_good};
use super::workers::{MOMENT, Workers};
use crate::ui::app::App;
use crate::ui::event::{FrontEnd, UiEvent};

/// Runs until the player quits, or a signal or a closed terminal ends the game.
pub fn play(app: App, runner: Runner) -> RunResult {
    let terminal = Terminal::enter()?;
    let ending = runner.run(listen_to_terminal, move |workers, inbox| {
        answer_input(app, terminal, workers, &inbox);
        Ok(())
    });
    give_back_for_good();
    ending
}

fn answer_input(mut app: App, mut terminal: Terminal, mut workers: Workers, inbox: &Receiver<Input>) {
    let mut input = Input::Resized;
    loop {
        match input {
            Input::Event(event) => workers.deliver(&mut app, event),
            Input::Finished(pace, finished) => workers.deliver_finished(&mut app, pace, finished),
            Input::Resized => workers.deliver(&mut app, UiEvent::Resize(terminal.measure())),
            Input::Suspend => workers.deliver(&mut app, UiEvent::Resize(terminal.suspend())),
            #[cfg(unix)]
            Input::Continued => workers.deliver(&mut app, UiEvent::Resize(terminal.enter_again())),
            Input::Quit => return,
        }
        // Travel runs for up to `MOMENT` before the next key is read, which is usually enough. Any key
        // stops longer travel.
        let began = Instant::now();
        while app.is_busy() && began.elapsed() < MOMENT {
            workers.deliver(&mut app, UiEvent::Tick);
        }
        // A terminal that cannot be written to has been closed, which is one more way to quit.
        if !app.is_running() || terminal.draw(|buffer| app.draw(buffer)).is_err() {
            return;
        }
        workers.after_frame();
        input = match app.tick_interval() {
            Some(interval) => inbox.recv_timeout(interval).unwrap_or(Input::Event(UiEvent::Tick)),
            None => anticipate_until_input(&mut app, inbox),
        };
    }
}

/// Waits for input, and uses the wait to prepare for the next key.
fn anticipate_until_input(app: &mut App, inbox: &Receiver<Input>) -> Input {
    // Sleep briefly first, since the terminal emulator may need this CPU core to show the frame.
    const TIME_TO_SHOW: Duration = Duration::from_millis(5);
    let mut input = inbox.recv_timeout(TIME_TO_SHOW).ok();
    while input.is_none() && app.anticipate() {
        input = inbox.try_recv().ok();
    }
    input.or_else(|| inbox.recv().ok()).unwrap_or(Input::Quit)
}
