//! The screens, drawn through the painter into an emulated terminal.

use std::collections::HashSet;
use std::sync::mpsc::channel;

use clap::ValueEnum;
use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier};
use strum::VariantArray;
use tempfile::TempDir;

use super::actions::{Action, Verb};
use super::app::{App, Desk};
use super::input::Input;
use super::keys::{Key, Keymap};
use super::painter::Painter;
use super::scene::{mood_look, tile_look};
use super::theme::{Depth, Palette, Role, Theme};
use super::{Launch, Opening};
use crate::dice::{Dice, Purpose};
use crate::game::Mood;
use crate::grid::Dir;
use crate::level::{LESSONS, Lesson, Level};
use crate::save::{Origin, Store};
use crate::world::Tile;

struct Rig {
    app: App,
    _saves: TempDir,
}

impl Rig {
    fn with(opening: Opening, theme: Theme, key_file: &str) -> Self {
        let saves = TempDir::new().unwrap();
        let keys = saves.path().join("keys.toml");
        std::fs::write(&keys, key_file).unwrap();
        let desk = Desk {
            store: Store { folder: saves.path().into() },
            keys: Keymap::default(),
            theme,
            post: channel().0,
        };
        Self { app: App::new(desk, opening, Some(&keys)), _saves: saves }
    }

    fn new(opening: Opening) -> Self {
        Self::with(opening, Theme::new(Palette::Dark, Depth::True, false), "")
    }

    /// Words are key names; `l*3` is three presses.
    fn press(mut self, keys: &str) -> Self {
        for word in keys.split_whitespace() {
            let (name, times) =
                word.split_once('*').map_or((word, 1), |(name, times)| (name, times.parse().unwrap()));
            (0..times).for_each(|_| self.app.handle(Input::Key(Key::parse(name).unwrap())));
        }
        self
    }

    fn screen(&mut self, width: u16, height: u16) -> String {
        let mut terminal = emulator(width, height);
        terminal.process(
            Painter::default()
                .paint(Rect::new(0, 0, width, height), |buffer| self.app.draw(buffer))
                .as_bytes(),
        );
        terminal.screen().rows(0, width).map(|row| row.trim_end().to_owned() + "\n").collect()
    }
}

fn emulator(width: u16, height: u16) -> vt100::Parser {
    vt100::Parser::new(height.try_into().unwrap(), width.try_into().unwrap(), 0)
}

fn lesson(stem: &str) -> Opening {
    Opening::Level(Launch::lesson(Lesson::named(stem).unwrap()).unwrap())
}

fn level(text: &str) -> Opening {
    Opening::Level(Launch {
        level: Level::parse("mine", text).unwrap().into(),
        seed: 0,
        origin: Origin::File("mine".into()),
    })
}

fn every_screen() -> Vec<(&'static str, Rig)> {
    let play = |stem, keys| Rig::new(lesson(stem)).press(keys);
    let fatal = "l*4 l*12 .*9";
    vec![
        ("menu", Rig::new(Opening::Menu)),
        ("patrol", play("first-steps", "l l n n l*4")),
        ("closed_inspector", play("first-steps", "Tab l l n n l*4 n n l")),
        ("pursuit", play("orc", "l*5 n n n l*14")),
        ("trail", play("hound", "l*14 n")),
        ("hints", play("beetle", "h*5 b j j j .*9")),
        ("graph", play("mercenary", ".*6")),
        ("search", play("search", "l*8 k l*25 h*12 .*2")),
        ("look", play("first-steps", "x L j j")),
        ("throw", play("stone", "j l l k k l*16 t L l l")),
        ("help", play("orc", "?")),
        ("bestiary", play("orc", "M")),
        ("question", play("orc", ". R")),
        ("death", play("terminator", fatal)),
        ("messages", play("terminator", fatal).press("m")),
        ("replay", play("terminator", fatal).press("v l*5")),
        ("debrief", play("terminator", fatal).press("w")),
        ("win", Rig::new(level("@.>")).press("l l")),
    ]
}

#[test]
fn the_screens_at_80_by_24() {
    for (name, mut rig) in every_screen() {
        insta::assert_snapshot!(name, rig.screen(80, 24));
    }
    insta::assert_snapshot!("wide", Rig::new(lesson("counting-house")).press("l*7").screen(120, 32));
}

#[test]
fn every_screen_draws_at_every_size_and_a_small_one_says_what_it_needs() {
    for (_, mut rig) in every_screen() {
        for (width, height) in
            (0..=84).chain([200]).flat_map(|width| (0..=25).chain([70]).map(move |height| (width, height)))
        {
            rig.app.draw(&mut Buffer::empty(Rect::new(0, 0, width, height)));
        }
        assert!(rig.screen(40, 5).contains("needs 64x20"));
    }
}

#[test]
fn every_brief_is_whole_at_the_usual_size_and_the_least() {
    for (lesson, (width, height)) in LESSONS.iter().flat_map(|it| [(it, (80, 24)), (it, (64, 20))]) {
        let screen = Rig::new(self::lesson(lesson.stem)).screen(width, height);
        let left: String =
            screen.lines().map(|row| row.split('│').next().unwrap().trim().to_owned() + " ").collect();
        assert!(left.contains(&crate::words::briefing(&lesson.load().unwrap())), "{screen}");
    }
}

fn colour(colour: Color) -> vt100::Color {
    match colour {
        Color::Indexed(index) => vt100::Color::Idx(index),
        Color::Rgb(r, g, b) => vt100::Color::Rgb(r, g, b),
        _ => vt100::Color::Default,
    }
}

#[test]
fn after_any_keys_the_terminal_shows_just_what_was_drawn() {
    let keys: Vec<Key> = Action::all()
        .filter(|&action| {
            ![Verb::Quit, Verb::Hint, Verb::Why, Verb::Cancel].map(Action::Do).contains(&action)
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
            rig.app.handle(if dice.chance(20) {
                Input::Click(click)
            } else {
                Input::Key(dice.pick(&keys).unwrap())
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
fn a_step_in_the_first_lesson_sends_a_couple_of_hundred_bytes() {
    let mut rig = Rig::with(lesson("first-steps"), Theme::new(Palette::Dark, Depth::Indexed, false), "");
    let (mut painter, mut sizes) = (Painter::default(), Vec::new());
    for key in ["h", "l"].repeat(50) {
        rig = rig.press(key);
        sizes.push(painter.paint(Rect::new(0, 0, 80, 24), |buffer| rig.app.draw(buffer)).len());
    }
    sizes.sort_unstable();
    assert!((100..220).contains(&sizes[50]), "{}", sizes[50]);
}

#[test]
fn the_log_counts_a_repeated_message_and_marks_this_turns() {
    let mut rig = Rig::new(level("@>.*")).press("l h l");
    assert!(rig.screen(120, 24).contains("\n▸The exit is shut: you need 1 more relic. ×2 "));
    let screen = rig.press("h l ".repeat(9).as_str()).press("h").screen(120, 24);
    assert!(screen.contains("\n The exit is shut: you need 1 more relic. ×9+ "));
    assert_eq!(screen.matches("The exit is shut").count(), 1);
}

#[test]
fn the_inspector_stays_with_its_monster_until_another_is_clearly_nearer() {
    let mut rig = Rig::new(level(
        "map = 'o........@.........r'\n[legend]\no = { speed = 0, sight = 0 }\nr = { speed = 0, sight = 0 }",
    ));
    for (keys, followed) in
        [("", "▸orc"), ("l l", "▸orc"), ("l", "▸rat"), ("h h h", "▸rat"), ("Tab Tab", "▸orc")]
    {
        rig = rig.press(keys);
        assert!(rig.screen(80, 24).contains(followed), "after {keys}");
    }
}

#[test]
fn the_map_scrolls_to_keep_the_player_clear_of_its_edge() {
    let mut rig = Rig::new(level(&format!("@{}", ".".repeat(199))));
    for step in 1..150 {
        rig = rig.press("l");
        let column =
            rig.screen(80, 24).lines().find_map(|row| row.chars().position(|glyph| glyph == '@')).unwrap();
        assert!(column < 36 && column >= step.min(12));
    }
}

#[test]
fn no_state_is_told_by_colour_alone_in_any_theme() {
    for (&palette, &depth) in Palette::value_variants()
        .iter()
        .flat_map(|palette| Depth::value_variants().iter().map(move |depth| (palette, depth)))
    {
        let theme = Theme::new(palette, depth, false);
        let moods: HashSet<_> =
            Mood::VARIANTS.iter().map(|&mood| theme.style(mood_look(mood).1).add_modifier).collect();
        assert_eq!(moods.len(), Mood::VARIANTS.len());
        assert_ne!(tile_look(Tile::Floor, true).0, tile_look(Tile::Floor, false).0);
        assert_ne!(theme.style(Role::Door), theme.style(Role::Remembered));
        for style in Role::VARIANTS.iter().map(|&role| theme.style(role)) {
            use Color::{Indexed, Reset};
            match depth {
                Depth::None => assert_eq!((style.fg, style.bg), (Some(Reset), None)),
                Depth::Eight => assert!(matches!((style.fg, style.bg), (Some(Reset | Indexed(1..=6)), None))),
                Depth::Sixteen => {
                    assert!(matches!((style.fg, style.bg), (Some(Reset | Indexed(1..=6 | 9 | 13)), None)))
                }
                Depth::Indexed | Depth::True => assert!(style.bg.is_some() && style.fg != style.bg),
            }
        }
    }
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
    let mut rig = Rig::with(lesson("first-steps"), Theme::new(Palette::Dark, Depth::None, true), "")
        .press("l l n n l*4");
    let bytes = Painter::default().paint(Rect::new(0, 0, 80, 24), |buffer| rig.app.draw(buffer)).to_owned();
    assert!(
        bytes.is_ascii() && bytes.contains("\x1b[1m") && !bytes.contains(";5;") && !bytes.contains("[31m")
    );
}

#[test]
fn keys_are_read_the_same_on_every_keyboard() {
    let action =
        |code, modifiers, kind| match Input::of(Event::Key(KeyEvent::new_with_kind(code, modifiers, kind))) {
            Some(Input::Key(key)) => Keymap::default().action(key),
            _ => None,
        };
    let press = |code| action(code, KeyModifiers::NONE, KeyEventKind::Press);
    use KeyCode::{Char, Down, End, Home, Left, PageDown, PageUp, Right, Up};
    let compass: Vec<_> = Dir::VARIANTS.iter().map(|&dir| Some(Action::Move(dir))).collect();
    assert_eq!([Up, PageUp, Right, PageDown, Down, End, Left, Home].map(press)[..], compass);
    assert_eq!("89632147".chars().map(|digit| press(Char(digit))).collect::<Vec<_>>(), compass);
    assert_eq!(action(Char('l'), KeyModifiers::NONE, KeyEventKind::Release), None);
    for modifiers in [KeyModifiers::SHIFT, KeyModifiers::CONTROL | KeyModifiers::ALT] {
        assert_eq!(action(Char('>'), modifiers, KeyEventKind::Press), Some(Verb::Down.into()));
    }
}

#[test]
fn help_and_hints_follow_the_key_file_and_a_bad_one_gives_way_to_the_defaults() {
    let rig = |keys| Rig::with(lesson("orc"), Theme::new(Palette::Dark, Depth::True, false), keys);
    assert!(rig("wait = 'F2'").press(". F2").screen(80, 24).contains("Turn 1 "));
    assert!(rig("wait = 'F2'").screen(80, 24).contains("F2 wait"));
    assert!(rig("wait = 'F2'").press("?").screen(80, 24).contains("F2 wait a turn"));
    assert!(rig("\nwait = 7").screen(120, 24).contains("keys.toml:2:8: error"));
    assert!(rig("\nwait = 7").press("Esc .").screen(80, 24).contains("Turn 1 "));
}

#[test]
fn a_cancelled_aim_takes_no_turn_and_a_confirmed_one_does() {
    let mut rig = Rig::new(level("@,)....r")).press("l l d Esc t l Esc x l Esc f Esc");
    assert!(rig.screen(80, 24).contains("Turn 2 "));
    assert!(rig.press("t l l Enter f f").screen(80, 24).contains("You hurt the rat."));
}

#[test]
fn a_key_that_cannot_work_here_says_what_it_needs() {
    let mut far = Rig::new(level("map = '@).........o'\n[legend.o]\nspeed = 0")).press("l f");
    assert!(far.screen(80, 24).contains("No monster is in sight within 8 tiles."));
    assert!(far.press("l l f f").screen(80, 24).contains("Turn 4 "));
    assert!(Rig::new(level("@#\n./")).press("c").screen(80, 24).contains("Stand in line with the door"));
}

#[test]
fn a_heist_hides_the_minds_and_scores_a_run_that_read_them_as_practice() {
    let heist = || {
        Opening::Level(Launch {
            level: Level::parse("h", "@*.>#o").unwrap().into(),
            seed: 5,
            origin: Origin::Heist,
        })
    };
    let mut clean = Rig::new(heist());
    assert!(!clean.screen(80, 24).contains("Inspector"));
    assert!(clean.press("l z n l l").screen(80, 24).contains("Score 3998: loot 500, escape 1000, speed 998"));
    for keys in ["Tab l l l", "l z y l z l l l"] {
        let scores = Rig::new(heist()).press(keys).press("Esc End k Enter").screen(80, 24);
        assert!(scores.contains("3998  got away") && scores.contains("practice"), "{scores}");
    }
}

/// The test runs itself again in a pseudo-terminal, where it takes the screen and panics.
#[cfg(unix)]
#[test]
fn a_panic_gives_the_terminal_back() {
    use std::io::Read;
    if std::env::var_os("LASTKNOWN_PANIC").is_some() {
        std::mem::forget(super::Terminal::enter(channel().0).unwrap());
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

#[test]
fn resuming_a_recording_that_no_longer_replays_keeps_a_copy_of_it() {
    let (saves, launch) = (TempDir::new().unwrap(), Launch::lesson(LESSONS[0]).unwrap());
    let mut playthrough = launch.playthrough();
    playthrough.step("e".parse().unwrap()).unwrap();
    let sealed: serde_json::Value = serde_json::from_slice(&playthrough.encode()).unwrap();
    let altered =
        crate::save::seal_text(&sealed["body"].to_string().replace(r#""moves":"e""#, r#""moves":"s""#));
    let (store, path) = (Store { folder: saves.path().into() }, saves.path().join("old.save"));
    std::fs::write(&path, &altered).unwrap();
    let mut rig = Rig::new(Opening::Saved(super::Session::reopen(&store, &path).unwrap().into()));
    assert!(rig.screen(120, 24).contains("The rules no longer reproduce this recording at turn 1."));
    assert_eq!(std::fs::read(store.finished().next().unwrap().path).unwrap(), altered);
}
