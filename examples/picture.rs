//! Plays the release build in a pseudo-terminal, and draws its screen as `docs/screen.svg`:
//! `cargo build --release && cargo run --example picture`

use std::error::Error;
use std::fmt::Write as _;
use std::io::{Read, Write};

use portable_pty::{CommandBuilder, PtySize, native_pty_system};
use vt100::{Cell, Color};

const LEVEL: &str = "search";
const KEYS: &str = "llllllllklllllllllllllllllllllllllhhhhhhhhhhhh";
const COLUMNS: u16 = 80;
const ROWS: u16 = 24;
const CELL: (u16, u16) = (9, 19);

fn main() -> Result<(), Box<dyn Error>> {
    let (root, saves) = (env!("CARGO_MANIFEST_DIR"), tempfile::tempdir()?);
    let pair = native_pty_system().openpty(PtySize { rows: ROWS, cols: COLUMNS, ..PtySize::default() })?;
    let mut command = CommandBuilder::new(format!("{root}/target/release/lastknown"));
    command.args(["play", LEVEL, "--colours", "true", "--theme", "dark"]);
    command.env("LASTKNOWN_SAVES", saves.path());
    let mut child = pair.slave.spawn_command(command)?;
    drop(pair.slave);
    let (mut keys, mut output) = (pair.master.take_writer()?, Vec::new());
    for key in KEYS.bytes().chain([b'q']) {
        std::thread::sleep(std::time::Duration::from_millis(100));
        keys.write_all(&[key])?;
    }
    // Linux ends the reading with an error when the game has gone.
    let _ = pair.master.try_clone_reader()?.read_to_end(&mut output);
    child.wait()?;
    let mut terminal = vt100::Parser::new(ROWS.try_into()?, COLUMNS.try_into()?, 0);
    terminal.process(String::from_utf8(output)?.split("\x1b[?1049l").next().unwrap_or_default().as_bytes());
    Ok(std::fs::write(format!("{root}/docs/screen.svg"), svg(terminal.screen())?)?)
}

fn svg(screen: &vt100::Screen) -> Result<String, std::fmt::Error> {
    let (width, height) = CELL;
    let paper = screen.cell(0, 0).map(|cell| hex(cell.bgcolor())).unwrap_or_default();
    let (mut shapes, mut glyphs) = (String::new(), String::new());
    for (row, column) in (0..ROWS).flat_map(|row| (0..COLUMNS).map(move |column| (row, column))) {
        let Some(cell) = screen.cell(row, column) else { continue };
        let (x, y, (ink, fill)) = (8 + column * width, 8 + row * height, colours(cell));
        if fill != paper {
            writeln!(shapes, r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{fill}"/>"#)?;
        }
        let text = cell.contents().trim().replace('&', "&amp;").replace('<', "&lt;");
        if !text.is_empty() {
            let weight = if cell.bold() { r#" font-weight="bold""# } else { "" };
            writeln!(glyphs, r#"<text x="{x}" y="{}" fill="{ink}"{weight}>{text}</text>"#, y + 14)?;
        }
    }
    let size = format!(r#"width="{}" height="{}""#, COLUMNS * width + 16, ROWS * height + 16);
    let font = r#"font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="15""#;
    Ok(format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" {size} {font}>\n<rect {size} rx=\"6\" fill=\"{paper}\"/>\n{shapes}{glyphs}</svg>\n"
    ))
}

fn colours(cell: &Cell) -> (String, String) {
    let (ink, paper) = (hex(cell.fgcolor()), hex(cell.bgcolor()));
    if cell.inverse() { (paper, ink) } else { (ink, paper) }
}

fn hex(colour: Color) -> String {
    let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    let [r, g, b] = match colour {
        Color::Rgb(r, g, b) => [r, g, b],
        Color::Idx(grey @ 232..) => [8 + 10 * (grey - 232); 3],
        Color::Idx(index @ 16..) => [36, 6, 1].map(|place| level((index - 16) / place % 6)),
        _ => [128; 3],
    };
    format!("#{r:02x}{g:02x}{b:02x}")
}
