//! Everything that can wake a front end, on one channel, and the threads that listen for it.

pub mod timing;

use std::io::{self, IsTerminal};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;
use std::time::{Duration, Instant};

use crossterm::event::{self, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind};
use ratatui::layout::Position;

use self::timing::{InputTiming, Pastes};
use super::pace::Pace;
use crate::host::tasks::Finished;
use crate::session::News;
use crate::ui::event::UiEvent;
use crate::ui::input::key::{KeyCode, KeyCombo, Modifiers, Press};

pub enum Input {
    Event(UiEvent),
    Finished(Pace, Finished),
    Resized,
    Suspend,
    #[cfg(unix)]
    Continued,
    /// Ctrl-C, a signal or a closed terminal: save and go, with no questions.
    Quit,
}

/// Sends input to the front end's thread. A request to quit also goes to the thread that ends the program.
#[derive(Clone)]
pub struct InputSender {
    inputs: Sender<Input>,
    quits: Sender<()>,
}

impl InputSender {
    /// Returns the sender, the receiver of the front end's inputs, and the receiver of requests to quit.
    pub fn new() -> (Self, Receiver<Input>, Receiver<()>) {
        let ((inputs, inbox), (quits, quit_requests)) = (channel(), channel());
        (Self { inputs, quits }, inbox, quit_requests)
    }

    /// Returns whether anyone is still listening.
    pub fn send(&self, input: Input) -> bool {
        let is_quit = matches!(input, Input::Quit);
        let is_heard = self.inputs.send(input).is_ok();
        if is_quit {
            let _ = self.quits.send(());
        }
        is_heard
    }

    pub fn news(&self, news: News) -> bool {
        self.send(Input::Event(UiEvent::News(news)))
    }
}

impl Input {
    /// Converts a terminal event. Key releases and mouse movements are dropped.
    pub fn of(event: event::Event) -> Option<Self> {
        use event::Event::{FocusGained, FocusLost, Mouse, Paste, Resize};
        use event::KeyCode::Char;
        match event {
            event::Event::Key(key) if key.kind == KeyEventKind::Release => None,
            event::Event::Key(key) => Some(match (key.code, key.modifiers) {
                (Char('c'), KeyModifiers::CONTROL) => Self::Quit,
                (Char('z'), KeyModifiers::CONTROL) => Self::Suspend,
                (Char('l'), KeyModifiers::CONTROL) => Self::Resized,
                _ => Self::Event(UiEvent::Key(key_of(key)?, Press::Fresh)),
            }),
            Mouse(mouse) => Some(Self::Event(match mouse.kind {
                MouseEventKind::Down(MouseButton::Left) => {
                    UiEvent::Click(Position::new(mouse.column, mouse.row))
                }
                MouseEventKind::ScrollDown => UiEvent::Wheel(1),
                MouseEventKind::ScrollUp => UiEvent::Wheel(-1),
                _ => return None,
            })),
            Resize(..) => Some(Self::Resized),
            Paste(text) => Some(Self::Event(UiEvent::Paste(text))),
            FocusGained | FocusLost => None,
        }
    }
}

fn key_of(event: KeyEvent) -> Option<KeyCombo> {
    use event::KeyCode as Theirs;
    let code = match event.code {
        Theirs::Char(c) => KeyCode::Char(c),
        Theirs::F(number) => KeyCode::Function(number),
        Theirs::Up => KeyCode::Up,
        Theirs::Down => KeyCode::Down,
        Theirs::Left => KeyCode::Left,
        Theirs::Right => KeyCode::Right,
        Theirs::Home => KeyCode::Home,
        Theirs::End => KeyCode::End,
        Theirs::PageUp => KeyCode::PageUp,
        Theirs::PageDown => KeyCode::PageDown,
        Theirs::KeypadBegin => KeyCode::Centre,
        Theirs::Tab | Theirs::BackTab => KeyCode::Tab,
        Theirs::Enter => KeyCode::Enter,
        Theirs::Esc => KeyCode::Esc,
        Theirs::Backspace => KeyCode::Backspace,
        Theirs::Delete => KeyCode::Delete,
        Theirs::Insert => KeyCode::Insert,
        _ => return None,
    };
    let is_held = |modifier| event.modifiers.contains(modifier);
    let shift = is_held(KeyModifiers::SHIFT) || event.code == Theirs::BackTab;
    Some(KeyCombo::new(
        code,
        Modifiers { ctrl: is_held(KeyModifiers::CONTROL), alt: is_held(KeyModifiers::ALT), shift },
    ))
}

/// Starts a thread that only reads the terminal, so that Ctrl-C works even while earlier keys are being handled.
pub fn listen_to_terminal(post: InputSender) {
    // After a hang-up, crossterm's `poll` spins until its timeout instead of failing, so the timeout is kept short.
    const PATIENCE: Duration = Duration::from_secs(1);
    thread::spawn(move || {
        let mut timing = InputTiming::new(if cfg!(windows) { Pastes::AsKeys } else { Pastes::Bracketed });
        loop {
            let input =
                match event::poll(PATIENCE).and_then(|is_ready| is_ready.then(event::read).transpose()) {
                    Ok(Some(event)) => Input::of(event),
                    Ok(None) if io::stdin().is_terminal() => None,
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => None,
                    Ok(None) | Err(_) => return post.send(Input::Quit),
                };
            let input = match input {
                Some(Input::Event(event)) => timing.read(event, Instant::now()).map(Input::Event),
                other => other,
            };
            if let Some(input) = input {
                post.send(input);
            }
        }
    });
}

/// Catches signals from its creation, and queues them until `listen` is called. Windows has no such signals, and there
/// the autosave covers a closed console.
pub struct Signals(#[cfg(unix)] signal_hook::iterator::Signals);

#[cfg(unix)]
impl Signals {
    pub fn catch() -> io::Result<Self> {
        use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
        signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGCONT, SIGXFSZ]).map(Self)
    }

    pub fn listen(mut self, post: InputSender) {
        use signal_hook::consts::{SIGCONT, SIGXFSZ};
        thread::spawn(move || {
            // Ignore SIGXFSZ, so that a file size limit fails the write, as a full disk does, and does
            // not end the game.
            for signal in self.0.forever().filter(|&signal| signal != SIGXFSZ) {
                post.send(if signal == SIGCONT { Input::Continued } else { Input::Quit });
            }
        });
    }
}

#[cfg(not(unix))]
impl Signals {
    pub fn catch() -> io::Result<Self> {
        Ok(Self())
    }

    pub fn listen(self, _post: InputSender) {}
}
