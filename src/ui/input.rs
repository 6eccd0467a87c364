//! Everything that can wake the screen, on one channel.

use std::io::{self, IsTerminal};
use std::sync::mpsc::Sender;
use std::thread;
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind};
use ratatui::layout::Position;

use super::Launch;
use super::advice::Advice;
use super::keys::Key;
use crate::save::SaveError;
use crate::source::Report;

pub enum Input {
    Key(Key),
    Click(Position),
    /// Rows down.
    Wheel(i32),
    /// A line of plain play.
    Line(String),
    Resized,
    /// Nothing but a reason to draw.
    Wake,
    Tick,
    /// Ctrl-C, a signal or a closed terminal: save and go, with no questions.
    Quit,
    Suspend,
    #[cfg(unix)]
    Continued,
    Autosaved(Result<(), SaveError>),
    Reloaded(Result<Launch, Report>),
    HeistReady(Launch),
    /// The solver's answers, for the game with this hash.
    Advice {
        hash: u64,
        advice: Advice,
    },
    WayOut {
        hash: u64,
        turn: Option<u32>,
    },
}

impl Input {
    /// Pasted text, key releases and the mouse's wandering are dropped here.
    pub fn of(event: Event) -> Option<Self> {
        match event {
            Event::Key(key) if key.kind == KeyEventKind::Release => None,
            Event::Key(key) => Some(match (key.code, key.modifiers) {
                (KeyCode::Char('c'), KeyModifiers::CONTROL) => Self::Quit,
                (KeyCode::Char('z'), KeyModifiers::CONTROL) => Self::Suspend,
                (KeyCode::Char('l'), KeyModifiers::CONTROL) => Self::Resized,
                _ => Self::Key(Key::of(key)),
            }),
            Event::Mouse(mouse) => match mouse.kind {
                MouseEventKind::Down(MouseButton::Left) => {
                    Some(Self::Click(Position::new(mouse.column, mouse.row)))
                }
                MouseEventKind::ScrollDown => Some(Self::Wheel(1)),
                MouseEventKind::ScrollUp => Some(Self::Wheel(-1)),
                _ => None,
            },
            Event::Resize(..) => Some(Self::Resized),
            Event::Paste(_) | Event::FocusGained | Event::FocusLost => None,
        }
    }
}

pub fn listen_to_terminal(answer: impl Fn(Input) + Send + 'static) {
    // crossterm never reports a hang-up: it spins until its time is up. So it gets a second at a time.
    const PATIENCE: Duration = Duration::from_secs(1);
    let relay = move || {
        loop {
            let input =
                match event::poll(PATIENCE).and_then(|is_ready| is_ready.then(event::read).transpose()) {
                    Ok(Some(event)) => Input::of(event),
                    Ok(None) if io::stdin().is_terminal() => None,
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => None,
                    Ok(None) | Err(_) => return answer(Input::Quit),
                };
            input.into_iter().for_each(&answer);
        }
    };
    thread::spawn(relay);
}

#[cfg(unix)]
pub fn listen_for_signals(post: Sender<Input>) -> io::Result<()> {
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
    let mut signals =
        signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGCONT, SIGXFSZ])?;
    thread::spawn(move || {
        // A file size limit should fail the write, as a full disk does, and not end the game.
        let mut wanted = signals.forever().filter(|&signal| signal != SIGXFSZ);
        wanted.try_for_each(|signal| {
            post.send(if signal == SIGCONT { Input::Continued } else { Input::Quit }).ok()
        })
    });
    Ok(())
}

/// Windows has no such signals; a closed console is covered by the autosave.
#[cfg(not(unix))]
pub fn listen_for_signals(_post: Sender<Input>) -> io::Result<()> {
    Ok(())
}
