//! The game on a terminal: on the whole screen, or as plain lines of text.

mod actions;
mod advice;
mod app;
mod input;
mod keys;
mod painter;
mod phrases;
mod plain;
mod scene;
mod screens;
mod session;
mod terminal;
#[cfg(test)]
mod tests;
mod theme;
mod travel;
mod watch;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::channel;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use app::{App, Desk};
use input::Input;
pub use keys::Keymap;
pub use plain::play_plain;
pub use session::{Launch, Saved, Session};
use terminal::Terminal;
pub use theme::Looks;
use theme::Theme;

use crate::save::{Playthrough, SaveError, Store};

/// What the player asked to see first.
pub enum Opening {
    Menu,
    Level(Launch),
    Watch { launch: Launch, path: PathBuf, seed: Option<u64> },
    Heist(u64),
    Saved(Box<Saved>),
    Replay(Box<Playthrough>),
}

/// Runs until the player quits, or is made to. The inner result is that of the last save.
pub fn play(
    opening: Opening,
    store: Store,
    keys: Option<&Path>,
    looks: Looks,
) -> io::Result<Result<(), SaveError>> {
    let (post, inbox) = channel();
    input::listen_for_signals(post.clone())?;
    let terminal = Terminal::enter(post.clone())?;
    let desk = Desk { store, keys: Keymap::default(), theme: Theme::choose(looks), post: post.clone() };
    let stage = Arc::new(Mutex::new(Some(Stage { app: App::new(desk, opening, keys), terminal })));
    let mut wait = Stage::answer(&stage, Input::Wake);
    // The thread that reads a key answers it, since waking another would add to the delay.
    let theirs = stage.clone();
    input::listen_to_terminal(move |input| {
        let wait = Stage::answer(&theirs, input);
        if wait != Wait::ForInput {
            let _ = post.send(if wait == Wait::NoLonger { Input::Quit } else { Input::Wake });
        }
    });
    loop {
        let input = match wait {
            Wait::ForInput => inbox.recv().unwrap_or(Input::Quit),
            Wait::AtMost(interval) => inbox.recv_timeout(interval).unwrap_or(Input::Tick),
            Wait::NoLonger => break,
        };
        wait = Stage::answer(&stage, input);
    }
    let last = stage.lock().unwrap_or_else(PoisonError::into_inner).take();
    if stage.is_poisoned() {
        // The turn may be half played, so the save is left as the last frame had it.
        return Err(io::Error::other("the game has stopped on a fault of its own; its last turn is saved"));
    }
    Ok(last.map_or(Ok(()), |stage| stage.app.close()))
}

struct Stage {
    app: App,
    terminal: Terminal,
}

#[derive(PartialEq, Eq)]
enum Wait {
    ForInput,
    AtMost(Duration),
    NoLonger,
}

impl Stage {
    /// Handles one input and draws the result. The stage is gone once the game has ended.
    fn answer(stage: &Mutex<Option<Self>>, input: Input) -> Wait {
        stage.lock().ok().and_then(|mut stage| Some(stage.as_mut()?.react(input))).unwrap_or(Wait::NoLonger)
    }

    fn react(&mut self, input: Input) -> Wait {
        let Self { app, terminal } = self;
        match input {
            Input::Suspend => terminal.suspend(),
            #[cfg(unix)]
            Input::Continued => terminal.enter_again(),
            Input::Resized => terminal.measure(),
            Input::Wake => {}
            input => app.handle(input),
        }
        // A terminal that cannot be written to has been closed, which is one more way to quit.
        if !app.is_running() || terminal.draw(|buffer| app.draw(buffer)).is_err() {
            return Wait::NoLonger;
        }
        app.after_frame();
        app.tick_interval().map_or(Wait::ForInput, Wait::AtMost)
    }
}
