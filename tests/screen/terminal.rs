//! What is sent to a terminal, and what is read from one.

use clap::ValueEnum;
use crossterm::event::{self, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use lastknown::internals::dice::{Dice, Purpose};
use lastknown::internals::grid::Dir;
use lastknown::internals::platform::display::{Abilities, TerminfoEntry};
use lastknown::internals::platform::input::Input;
use lastknown::internals::platform::painter::Painter;
use lastknown::internals::platform::terminal::Terminal;
use lastknown::internals::ui::event::UiEvent;
use lastknown::internals::ui::input::actions::{KeyAction, Verb};
use lastknown::internals::ui::input::key::{KeyCombo, Press};
use lastknown::internals::ui::input::keymap::Keymap;
use lastknown::internals::ui::theme::{Depth, Palette, Theme};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier};
use strum::VariantArray;

use crate::support::rig::{Rig, emulator, lesson, level};

fn colour(colour: Color) -> vt100::Color {
    match colour {
        Color::Indexed(index) => vt100::Color::Idx(index),
        Color::Rgb(r, g, b) => vt100::Color::Rgb(r, g, b),
        _ => vt100::Color::Default,
    }
}

#[test]
fn after_any_keys_the_terminal_shows_just_what_was_drawn() {
    let keys: Vec<KeyCombo> = KeyAction::all()
        .filter(|&action| {
            ![Verb::Quit, Verb::Hint, Verb::Why, Verb::Cancel].map(KeyAction::Do).contains(&action)
        })
        .flat_map(|action| Keymap::default().keys(action).next())
        .collect();
    let wide = "name = '地下室の鼠'\nmap = '@,)..A.o.>'\n[legend.A]\nkind = 'rat'\nname = '鼠の王'";
    for (opening, seed) in [lesson("embassy"), lesson("pack"), level(wide)].into_iter().zip(0..) {
        let (mut rig, mut dice, area) =
            (Rig::new(opening), Dice::new(seed, Purpose::Bot, &[]), Rect::new(0, 0, 80, 24));
        let (mut painter, mut terminal) = (Painter::default(), emulator(80, 24));
        for _ in 0..300 {
            let click = ratatui::layout::Position::new(dice.below(80) as u16, dice.below(24) as u16);
            rig.send(if dice.chance(20) {
                UiEvent::Click(click)
            } else {
                UiEvent::Key(dice.pick(&keys).unwrap(), Press::Fresh)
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
fn a_step_sends_far_fewer_bytes_than_the_screen_has_cells() {
    let mut rig = Rig::with(lesson("first-steps"), Theme::new(Palette::Dark, Depth::Indexed, false), "");
    let (mut painter, mut sizes) = (Painter::default(), Vec::new());
    for key in ["h", "l"].repeat(50) {
        rig = rig.press(key);
        sizes.push(painter.paint(Rect::new(0, 0, 80, 24), |buffer| rig.app.draw(buffer)).len());
    }
    // Against the screen's size, so that a cheaper first frame cannot fail this.
    sizes.sort_unstable();
    assert!(sizes[50] < 80 * 24 / 4, "{}", sizes[50]);
}

/// Words such as `TERM=linux`.
fn detect(vars: &str) -> Abilities {
    let value = |name: &str| vars.split(' ').find_map(|var| var.strip_prefix(name)?.strip_prefix('='));
    Abilities::detect(|name| value(name).unwrap_or_default().into())
}

/// It needs the terminfo entries that come with ncurses.
#[cfg(unix)]
#[test]
fn the_terminal_decides_how_many_colours_are_sent() {
    for (vars, depth) in [
        ("TERM=xterm-256color COLORTERM=truecolor", Depth::True),
        ("TERM=xterm-256color", Depth::Indexed),
        ("TERM=xterm-256color NO_COLOR=0", Depth::None),
        ("TERM=xterm", Depth::Eight),
        ("TERM=linux COLORTERM=truecolor", Depth::Eight),
        ("TERM=vt100 COLORTERM=truecolor", Depth::None),
        ("TERM=vte-256color", Depth::Indexed),
        ("TERM=alacritty", Depth::True),
        ("TERM=xterm-kitty", Depth::True),
        ("TERM=screen COLORTERM=truecolor", Depth::Eight),
        ("TERM=screen.xterm-256color COLORTERM=truecolor", Depth::Indexed),
        ("TERM=xterm-256color COLORTERM=truecolor STY=1.pts", Depth::Indexed),
        ("TERM=unheard-of", Depth::Eight),
        ("TERM=unheard-of-256color-bce", Depth::Indexed),
        ("TERM=putty-256color", Depth::Indexed),
    ] {
        assert_eq!(detect(vars).depth, depth, "{vars}");
    }
    let terminals = ["TERM=linux", "TERM=linux NO_COLOR=1", "TERM=xterm", "TERM=alacritty"];
    assert_eq!(terminals.map(|vars| detect(vars).is_console), [true, true, false, false]);
}

#[test]
fn a_terminal_with_256_colours_keeps_them_though_terminfo_says_that_it_cannot_underline_them() {
    let abilities = |colours| {
        let it =
            Abilities::of(Some(TerminfoEntry { colours, cannot_underline_colour: true }), |_| String::new());
        (it.depth, it.is_console)
    };
    assert_eq!([abilities(256), abilities(8)], [(Depth::Indexed, false), (Depth::Eight, true)]);
}

#[test]
fn a_locale_that_names_no_character_set_has_its_usual_one() {
    for name in ["en_IN", "vi_VN", "en_NG", "fil_PH", "sr_RS@latin", "be_BY@latin", "eo"] {
        assert!(!detect(&format!("LANG={name}")).is_ascii, "{name}");
    }
    for name in ["aa_DJ", "en_US", "de_DE", "be_BY", "zu_ZA", "german", "en_IN.ISO8859-1"] {
        assert!(detect(&format!("LANG={name}")).is_ascii, "{name}");
    }
}

#[test]
fn the_first_locale_that_is_set_decides_on_ascii() {
    for vars in ["LC_ALL=C LANG=en_GB.UTF-8", "LANG=de_DE.ISO-8859-1", "LC_CTYPE=POSIX", "LANG=fr_FR@euro"] {
        assert!(detect(vars).is_ascii, "{vars}");
    }
    for vars in ["", "LC_ALL= LANG=C.utf8", "LC_CTYPE=UTF-8 LANG=C", "LANG=sr_RS.UTF-8@latin", "NO_COLOR=1"] {
        assert!(!detect(vars).is_ascii, "{vars}");
    }
}

#[test]
fn on_a_console_that_has_no_underline_watched_ground_differs_by_its_background() {
    let map = "map = \"@~:,\\n....\\n..g.\"\n[legend.g]\ncone = 360\nspeed = 0";
    for &depth in Depth::value_variants() {
        let reversals = |map: &str| {
            let rig =
                Rig::with(level(map), Theme::new(Palette::Dark, depth, false).for_console(), "").press("Tab");
            let mut buffer = Buffer::empty(Rect::new(0, 0, 80, 24));
            rig.app.draw(&mut buffer);
            let as_colours = Modifier::UNDERLINED | Modifier::ITALIC;
            assert!(
                depth == Depth::None || buffer.content.iter().all(|it| !it.modifier.intersects(as_colours))
            );
            let player =
                buffer.content.windows(3).position(|it| it[0].symbol() == "@" && it[2].symbol() == "~");
            let ground = [2, 6].map(|column| buffer.content[player.unwrap() + column].clone());
            ground.into_iter().map(|cell| cell.modifier.contains(Modifier::REVERSED))
        };
        let (watched, safe) = (reversals(map), reversals(&format!("{map}\nsight = 0")));
        assert!(watched.zip(safe).all(|(watched, safe)| watched && !safe), "{depth:?}");
    }
}

#[test]
fn wide_text_is_all_shown_and_keeps_the_inspectors_columns_in_line() {
    let brief = "地下室の鼠は音を聞く".repeat(6) + "終";
    let names = "[legend.A]\nkind = 'rat'\nname = '鼠の王様の家来達'\n[legend.B]\nkind = 'rat'\nname = '鼠ｶﾞ'";
    let rig = Rig::new(level(&format!("brief = '{brief}'\nmap = '@#A#B#r'\n{names}")));
    let mut buffer = Buffer::empty(Rect::new(0, 0, 80, 24));
    rig.app.draw(&mut buffer);
    let count = |glyph| buffer.content.iter().filter(|cell| cell.symbol() == glyph).count();
    assert_eq!((count("地"), count("聞"), count("終")), (6, 6, 1));
    let routine_column = |y| {
        let row: Vec<&str> = (0..80).map(|x| buffer[(x, y)].symbol()).collect();
        row.windows(4).position(|cells| ["idle", "wand"].contains(&cells.concat().as_str()))
    };
    let columns: Vec<usize> = (0..6).filter_map(routine_column).take(3).collect();
    assert_eq!(columns, [columns[0]; 3]);
}

#[test]
fn a_brief_that_is_too_long_for_its_place_says_where_the_rest_is() {
    let rig = Rig::new(level(&format!("brief = '{}終'\nmap = '@.r'", "鼠".repeat(500))));
    rig.shows("m shows the rest").press("m").shows("終");
}

#[test]
fn the_screen_tells_of_a_key_that_cannot_be_sent_and_uses_the_rest_of_the_file() {
    let rig = Rig::with(lesson("orc"), crate::support::rig::dark(), "wait = ['Ctrl+i', 'F2']");
    rig.shows("`Ctrl+i` is not used").press("Esc F2").shows("Turn 1 ");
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
        Some(Input::Event(UiEvent::Key(key, _))) => Keymap::default().action(key),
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

/// Takes the screen, plays two turns and panics. Unwinding would abort the program, as a panic does in the static build.
#[cfg(unix)]
fn play_and_panic(saves: std::path::PathBuf) {
    use lastknown::internals::ui::event::{FrontEnd, Opening};
    struct NoUnwinding;
    impl Drop for NoUnwinding {
        fn drop(&mut self) {
            std::process::abort();
        }
    }
    let runner = lastknown::internals::platform::run::Runner::new(
        lastknown::internals::storage::Store::on_disk(Some(saves)),
        None,
    )
    .unwrap();
    let _screen = Terminal::enter().unwrap();
    let ending = runner.run(drop, |mut workers, _| {
        let level = lastknown::Level::parse("l", "@...>").unwrap();
        let launch = lastknown::internals::session::Launch::new(
            level,
            Some(0),
            lastknown::internals::save::Origin::Heist,
        );
        let mut plain = lastknown::internals::ui::plain::Plain::new(Opening::Level(launch));
        for event in [UiEvent::Tick, UiEvent::Line("e".into()), UiEvent::Line("e".into())] {
            workers.deliver(&mut plain, event);
            while plain.is_busy() {
                workers.deliver(&mut plain, UiEvent::Tick);
            }
        }
        assert_eq!(plain.session().unwrap().whole_game().turn(), 2);
        let _guard = NoUnwinding;
        panic!("on purpose");
    });
    println!("{}", ending.unwrap_err());
    // The test harness would wait for the thread that has panicked.
    std::process::exit(0);
}

/// The test runs itself again in a pseudo-terminal, and there it panics.
#[cfg(unix)]
#[test]
fn a_panic_gives_the_terminal_back_and_saves_the_last_turn() {
    use std::io::Read;
    if let Some(saves) = std::env::var_os("LASTKNOWN_PANIC") {
        return play_and_panic(saves.into());
    }
    let saves = tempfile::tempdir().unwrap();
    let pair = portable_pty::native_pty_system().openpty(portable_pty::PtySize::default()).unwrap();
    let (modes, mut command) =
        (pair.master.get_termios(), portable_pty::CommandBuilder::new(std::env::current_exe().unwrap()));
    command.args(["a_panic_gives_the_terminal_back", "--nocapture"]);
    command.env("LASTKNOWN_PANIC", saves.path());
    command.env("RUST_BACKTRACE", "0");
    let (mut child, mut output) = (pair.slave.spawn_command(command).unwrap(), Vec::new());
    drop(pair.slave);
    let _ = pair.master.try_clone_reader().unwrap().read_to_end(&mut output);
    child.wait().unwrap();
    let mut terminal = emulator(80, 24);
    terminal.process(&output);
    let screen = terminal.screen();
    assert!(
        String::from_utf8_lossy(&output).contains("\x1b[?1049h") && screen.contents().contains("on purpose"),
        "{}",
        screen.contents()
    );
    assert!(screen.contents().contains("its last turn is saved"), "{}", screen.contents());
    assert_eq!(lastknown::Playthrough::load(&saves.path().join("heist.save")).unwrap().game().turn(), 2);
    assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
    assert_eq!(
        (screen.mouse_protocol_mode(), pair.master.get_termios()),
        (vt100::MouseProtocolMode::None, modes)
    );
}
