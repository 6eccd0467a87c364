//! The game on a terminal: on the whole screen, or as plain lines of text.

mod actions;
mod advice;
mod app;
mod input;
mod keys;
mod painter;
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
use std::sync::mpsc::{RecvTimeoutError, channel};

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
    let mut terminal = Terminal::enter()?;
    input::listen_to_terminal(post.clone());
    let mut app =
        App::new(Desk { store, keys: Keymap::default(), theme: Theme::choose(looks), post }, opening, keys);
    // A terminal that cannot be written to has been closed, which is one more way to quit.
    while app.is_running() && terminal.draw(|buffer| app.draw(buffer)).is_ok() {
        app.after_frame();
        let first = match app.tick_interval().map(|interval| inbox.recv_timeout(interval)) {
            Some(Err(RecvTimeoutError::Timeout)) => Input::Tick,
            Some(received) => received.unwrap_or(Input::Quit),
            None => inbox.recv().unwrap_or(Input::Quit),
        };
        // Keys that came while a frame was drawn share the next one.
        for input in std::iter::once(first).chain(inbox.try_iter().take(32)) {
            match input {
                Input::Suspend => {
                    app.after_frame();
                    terminal.suspend();
                }
                #[cfg(unix)]
                Input::Continued => terminal.enter_again(),
                Input::Resized => terminal.measure(),
                input => app.handle(input),
            }
        }
    }
    Ok(app.close())
}
