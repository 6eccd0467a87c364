//! What is sent to a terminal, and what is read from one.

use crossterm::event::{self, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier};
use strum::VariantArray;

use super::rig::{Rig, emulator, lesson, level};
use crate::dice::{Dice, Purpose};
use crate::grid::Dir;
use crate::platform::input::{Input, Post};
use crate::platform::painter::Painter;
use crate::platform::terminal::Terminal;
use crate::ui::actions::{KeyAction, Verb};
use crate::ui::event::Event;
use crate::ui::key::{Key, Press};
use crate::ui::keys::Keymap;
use crate::ui::theme::{Depth, Palette, Theme};

fn colour(colour: Color) -> vt100::Color {
    match colour {
        Color::Indexed(index) => vt100::Color::Idx(index),
        Color::Rgb(r, g, b) => vt100::Color::Rgb(r, g, b),
        _ => vt100::Color::Default,
    }
}

#[test]
fn after_any_keys_the_terminal_shows_just_what_was_drawn() {
    let keys: Vec<Key> = KeyAction::all()
        .filter(|&action| {
            ![Verb::Quit, Verb::Hint, Verb::Why, Verb::Cancel].map(KeyAction::Do).contains(&action)
        })
        .flat_map(|action| Keymap::default().keys(action).next())
        .collect();
    let wide = "name = '地下室の鼠'\nmap = '@,)..A.o.>'\n[legend.A]\nkind = 'rat'\nname = '鼠の王'";
    for (opening, seed) in [lesson("last-known"), lesson("pack"), level(wide)].into_iter().zip(0..) {
        let (mut rig, mut dice, area) =
            (Rig::new(opening), Dice::new(seed, Purpose::Bot, &[]), Rect::new(0, 0, 80, 24));
        let (mut painter, mut terminal) = (Painter::default(), emulator(80, 24));
        for _ in 0..300 {
            let click = ratatui::layout::Position::new(dice.below(80) as u16, dice.below(24) as u16);
            rig.send(if dice.chance(20) {
                Event::Click(click)
            } else {
                Event::Key(dice.pick(&keys).unwrap(), Press::Fresh)
            });
            let mut drawn = Buffer::default();
            let codes = painter.paint(area, |buffer| {
                rig.app.draw(buffer);
                drawn = buffer.clone();
            });
            terminal.process(codes.as_bytes());
            for at in area.positions() {
                let (cell, shown) = (&drawn[at], terminal.screen().cell(at.y, at.x).unwrap());
                assert_eq!(shown.contents().trim(), cell.symbol().trim(), "{at}");
                if shown.is_wide_continuation() {
                    continue;
                }
                assert_eq!(
                    (shown.bgcolor(), shown.inverse()),
                    (colour(cell.bg), cell.modifier.contains(Modifier::REVERSED)),
                    "{at}"
                );
                if cell.symbol() != " " {
                    assert_eq!(
                        (shown.fgcolor(), shown.bold()),
                        (colour(cell.fg), cell.modifier.contains(Modifier::BOLD)),
                        "{at}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_step_sends_far_fewer_bytes_than_a_whole_frame() {
    let mut rig = Rig::with(lesson("first-steps"), Theme::new(Palette::Dark, Depth::Indexed, false), "");
    let (mut painter, mut sizes) = (Painter::default(), Vec::new());
    for key in ["h", "l"].repeat(50) {
        rig = rig.press(key);
        sizes.push(painter.paint(Rect::new(0, 0, 80, 24), |buffer| rig.app.draw(buffer)).len());
    }
    let whole = sizes[0];
    sizes.sort_unstable();
    assert!(sizes[50] < whole / 4, "{} against {whole}", sizes[50]);
}

#[test]
fn the_terminal_decides_how_many_colours_are_sent() {
    let detect = |vars: &[(&str, &str)]| {
        Depth::detect(|name| vars.iter().find(|var| var.0 == name).map_or("", |var| var.1).into())
    };
    assert_eq!(detect(&[("TERM", "xterm-256color"), ("COLORTERM", "truecolor")]), Depth::True);
    assert_eq!(detect(&[("TERM", "xterm-256color")]), Depth::Indexed);
    assert_eq!(detect(&[("TERM", "linux"), ("COLORTERM", "truecolor")]), Depth::Eight);
    assert_eq!(detect(&[("TERM", "xterm-256color"), ("NO_COLOR", "1")]), Depth::None);
}

#[test]
fn ascii_mode_with_no_colours_sends_plain_characters_and_keeps_bold() {
    let rig = Rig::with(lesson("first-steps"), Theme::new(Palette::Dark, Depth::None, true), "")
        .press("l l n n l*4");
    let bytes = Painter::default().paint(Rect::new(0, 0, 80, 24), |buffer| rig.app.draw(buffer)).to_owned();
    assert!(
        bytes.is_ascii() && bytes.contains("\x1b[1m") && !bytes.contains(";5;") && !bytes.contains("[31m")
    );
}

#[test]
fn keys_are_read_the_same_on_every_keyboard() {
    let action = |code, modifiers, kind| match Input::of(event::Event::Key(KeyEvent::new_with_kind(
        code, modifiers, kind,
    ))) {
        Some(Input::Event(Event::Key(key, _))) => Keymap::default().action(key),
        _ => None,
    };
    let press = |code| action(code, KeyModifiers::NONE, KeyEventKind::Press);
    use KeyCode::{Char, Down, End, Home, Left, PageDown, PageUp, Right, Up};
    let compass: Vec<_> = Dir::VARIANTS.iter().map(|&dir| Some(KeyAction::Move(dir))).collect();
    assert_eq!([Up, PageUp, Right, PageDown, Down, End, Left, Home].map(press)[..], compass);
    assert_eq!("89632147".chars().map(|digit| press(Char(digit))).collect::<Vec<_>>(), compass);
    assert_eq!(action(Char('l'), KeyModifiers::NONE, KeyEventKind::Release), None);
    for modifiers in [KeyModifiers::SHIFT, KeyModifiers::CONTROL | KeyModifiers::ALT] {
        assert_eq!(action(Char('>'), modifiers, KeyEventKind::Press), Some(Verb::Down.into()));
    }
}

/// The test runs itself again in a pseudo-terminal, where it takes the screen and panics.
#[cfg(unix)]
#[test]
fn a_panic_gives_the_terminal_back() {
    use std::io::Read;
    if std::env::var_os("LASTKNOWN_PANIC").is_some() {
        std::mem::forget(Terminal::enter(Post::new().0).unwrap());
        panic!("on purpose");
    }
    let pair = portable_pty::native_pty_system().openpty(portable_pty::PtySize::default()).unwrap();
    let (modes, mut command) =
        (pair.master.get_termios(), portable_pty::CommandBuilder::new(std::env::current_exe().unwrap()));
    command.args(["a_panic_gives_the_terminal_back", "--nocapture"]);
    command.env("LASTKNOWN_PANIC", "1");
    command.env("RUST_BACKTRACE", "0");
    let (mut child, mut output) = (pair.slave.spawn_command(command).unwrap(), Vec::new());
    drop(pair.slave);
    let _ = pair.master.try_clone_reader().unwrap().read_to_end(&mut output);
    child.wait().unwrap();
    let mut terminal = emulator(80, 24);
    terminal.process(&output);
    let screen = terminal.screen();
    assert!(
        String::from_utf8_lossy(&output).contains("\x1b[?1049h") && screen.contents().contains("on purpose")
    );
    assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
    assert_eq!(
        (screen.mouse_protocol_mode(), pair.master.get_termios()),
        (vt100::MouseProtocolMode::None, modes)
    );
}
