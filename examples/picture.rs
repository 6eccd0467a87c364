//! Plays the game in a pseudo-terminal, and prints its screen as SVG.

use std::error::Error;
use std::io::{Read, Write};
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use clap::Parser;
use lastknown::internals::picture;
use portable_pty::{CommandBuilder, PtySize, native_pty_system};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier};

/// Longer than a held key's repeat, so that each key counts as a press of its own.
const QUIET: Duration = Duration::from_millis(250);

#[derive(Parser)]
struct Args {
    /// The build to run
    #[arg(long, default_value = "target/release/lastknown")]
    program: PathBuf,
    #[arg(long, default_value_t = 80)]
    columns: u16,
    #[arg(long, default_value_t = 24)]
    rows: u16,
    /// A character for each key, with \r for Enter, \t for Tab and \e for Esc
    #[arg(long, default_value = "")]
    keys: String,
    /// The game's own arguments, after --
    #[arg(last = true)]
    game: Vec<String>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let (args, saves) = (Args::parse(), tempfile::tempdir()?);
    let pair =
        native_pty_system().openpty(PtySize { rows: args.rows, cols: args.columns, ..PtySize::default() })?;
    let mut command = CommandBuilder::new(args.program.canonicalize()?);
    command.args(&args.game);
    command.cwd(std::env::current_dir()?);
    command.env("LASTKNOWN_SAVES", saves.path());
    command.env("LASTKNOWN_COLOURS", "true");
    command.env("TERM", "xterm-256color");
    command.env("LC_ALL", "C.UTF-8");
    let mut child = pair.slave.spawn_command(command)?;
    drop(pair.slave);
    let (mut keyboard, output) = (pair.master.take_writer()?, listen(pair.master.try_clone_reader()?));

    let mut terminal = vt100::Parser::new(args.rows.try_into()?, args.columns.try_into()?, 0);
    let keys = args.keys.replace("\\r", "\r").replace("\\t", "\t").replace("\\e", "\x1b");
    for key in [String::new()].into_iter().chain(keys.chars().map(String::from)) {
        keyboard.write_all(key.as_bytes())?;
        // The game may take a moment to start.
        let patience = if key.is_empty() { Duration::from_secs(1) } else { QUIET };
        while let Ok(bytes) = output.recv_timeout(patience) {
            terminal.process(&bytes);
        }
    }
    child.kill()?;
    child.wait()?;
    let frame = cells_of(terminal.screen(), Rect::new(0, 0, args.columns, args.rows));
    Ok(std::io::stdout().write_all(picture([frame], args.columns).as_bytes())?)
}

fn cells_of(screen: &vt100::Screen, area: Rect) -> Buffer {
    let colour = |colour| match colour {
        vt100::Color::Default => Color::Reset,
        vt100::Color::Idx(index) => Color::Indexed(index),
        vt100::Color::Rgb(r, g, b) => Color::Rgb(r, g, b),
    };
    let mut frame = Buffer::empty(area);
    for (at, shown) in area.positions().filter_map(|at| Some((at, screen.cell(at.y, at.x)?))) {
        let cell = frame[at].set_fg(colour(shown.fgcolor())).set_bg(colour(shown.bgcolor()));
        cell.set_symbol(if shown.has_contents() { shown.contents() } else { " " });
        cell.modifier.set(Modifier::BOLD, shown.bold());
        cell.modifier.set(Modifier::DIM, shown.dim());
        cell.modifier.set(Modifier::ITALIC, shown.italic());
        cell.modifier.set(Modifier::UNDERLINED, shown.underline());
        cell.modifier.set(Modifier::REVERSED, shown.inverse());
    }
    frame
}

fn listen(mut reader: Box<dyn Read + Send>) -> Receiver<Vec<u8>> {
    let (sender, receiver) = channel();
    std::thread::spawn(move || {
        let mut bytes = [0; 4096];
        while let Ok(length @ 1..) = reader.read(&mut bytes) {
            let _ = sender.send(bytes[..length].to_vec());
        }
    });
    receiver
}
