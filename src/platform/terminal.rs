//! Sets the terminal up for the game, and restores it however the game ends.

use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crossterm::{cursor, event, execute, queue, style, terminal};
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};

use super::painter::Painter;

pub struct Terminal {
    area: Rect,
    painter: Painter,
    /// Whether the game has just come back from Ctrl-Z, and has yet to receive the SIGCONT that says so.
    is_just_back: bool,
}

impl Terminal {
    pub fn enter() -> io::Result<Self> {
        let terminal = Self { area: Rect::ZERO, painter: Painter::default(), is_just_back: false };
        *is_ours() = true;
        take_over()?;
        Ok(terminal)
    }

    /// Reads the terminal's size, and has the next frame drawn in full.
    pub fn measure(&mut self) -> Size {
        // Some serial lines and containers report no size at all.
        let (columns, rows) = terminal::size().ok().filter(|&size| size != (0, 0)).unwrap_or((80, 24));
        self.area = Rect::new(0, 0, columns.min(1000), rows.min(500));
        self.painter = Painter::default();
        self.area.as_size()
    }

    pub fn draw(&mut self, draw: impl FnOnce(&mut Buffer)) -> io::Result<()> {
        let bytes = self.painter.paint(self.area, draw);
        let mut out = io::stdout();
        let is_ours = is_ours();
        if !*is_ours {
            return Err(io::ErrorKind::BrokenPipe.into());
        }
        out.write_all(bytes.as_bytes())?;
        out.flush()
    }

    /// Suspends the game, as Ctrl-Z does for any program, and returns after `fg`.
    pub fn suspend(&mut self) -> Size {
        #[cfg(unix)]
        {
            give_back(&is_ours());
            let _ = stop_process_group();
        }
        self.is_just_back = false;
        let size = self.enter_again();
        self.is_just_back = true;
        size
    }

    /// Takes the terminal over again, since a shell may have changed its modes while the game was stopped.
    pub fn enter_again(&mut self) -> Size {
        let is_ours = is_ours();
        // Skip this if `suspend` has just done it. A repeat would turn raw mode off for a moment, and could lose a key.
        if *is_ours && !std::mem::take(&mut self.is_just_back) {
            let _ = terminal::disable_raw_mode().and_then(|()| take_over());
        }
        self.measure()
    }
}

/// Whether the game has the terminal. The lock is held while writing, so that nothing is drawn after it is given back.
fn is_ours() -> MutexGuard<'static, bool> {
    static IS_OURS: Mutex<bool> = Mutex::new(false);
    IS_OURS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Restores the terminal, and stops all further drawing. Any thread may call it at any time.
pub fn give_back_for_good() {
    let mut is_ours = is_ours();
    *is_ours = false;
    give_back(&is_ours);
}

/// Stops the whole process group. A script that started the game must stop too, or the shell would keep waiting for it.
#[cfg(unix)]
fn stop_process_group() -> nix::Result<()> {
    use nix::sys::signal::{SigSet, Signal::SIGTSTP, kill, raise};
    // The group's signal may go to another thread, and let this thread run on for a moment. So this thread also raises
    // SIGTSTP on itself, and blocks it until the group's is sent. SIGCONT discards whichever is still pending.
    let stop = SigSet::from(SIGTSTP);
    stop.thread_block()?;
    let sent = raise(SIGTSTP).and_then(|()| kill(nix::unistd::Pid::from_raw(0), SIGTSTP));
    stop.thread_unblock().and(sent)
}

fn take_over() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    queue!(io::stdout(), terminal::EnterAlternateScreen, cursor::Hide, terminal::DisableLineWrap)?;
    // An old console supports neither bracketed paste nor the mouse, so these errors are ignored.
    let _ = queue!(io::stdout(), event::EnableBracketedPaste);
    let _ = set_mouse(true);
    Ok(())
}

/// Restores the terminal, ignoring errors since it may be closed. The lock keeps two threads from both clearing the
/// screen, since the second would clear the shell's.
fn give_back(_held: &MutexGuard<bool>) {
    if terminal::is_raw_mode_enabled().unwrap_or(true) {
        let _ = set_mouse(false);
        let _ = execute!(io::stdout(), event::DisableBracketedPaste);
        let _ = execute!(
            io::stdout(),
            style::ResetColor,
            // A terminal with no alternate screen would keep the picture.
            terminal::Clear(terminal::ClearType::All),
            cursor::MoveTo(0, 0),
            terminal::EnableLineWrap,
            terminal::LeaveAlternateScreen,
            cursor::Show
        );
        let _ = terminal::disable_raw_mode();
    }
}

/// Turns reports of buttons and the wheel on or off. crossterm's own capture would report every movement too.
#[cfg(unix)]
fn set_mouse(on: bool) -> io::Result<()> {
    execute!(io::stdout(), style::Print(if on { "\x1b[?1000h\x1b[?1006h" } else { "\x1b[?1006l\x1b[?1000l" }))
}

#[cfg(not(unix))]
fn set_mouse(on: bool) -> io::Result<()> {
    if on {
        execute!(io::stdout(), event::EnableMouseCapture)
    } else {
        execute!(io::stdout(), event::DisableMouseCapture)
    }
}
