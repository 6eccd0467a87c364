//! The real program in a pseudo-terminal.

use std::io::{Read, Write};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use lastknown::Playthrough;
use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::support::{Home, PROGRAM};

/// Only a broken game takes this long; no test is about speed.
const PATIENCE: Duration = Duration::from_secs(30);

pub struct Terminal {
    master: Box<dyn MasterPty + Send>,
    keys: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    screen: vt100::Parser,
    child: Box<dyn Child + Send + Sync>,
    modes_before: String,
}

fn emulator(width: u16, height: u16) -> vt100::Parser {
    vt100::Parser::new(height.try_into().unwrap(), width.try_into().unwrap(), 0)
}

fn rows(screen: &vt100::Screen) -> impl Iterator<Item = String> {
    screen.rows(0, screen.size().1.into())
}

fn size(cols: u16, rows: u16) -> PtySize {
    PtySize { rows, cols, pixel_width: 0, pixel_height: 0 }
}

#[track_caller]
fn until(what: &str, mut holds: impl FnMut() -> bool) {
    let began = Instant::now();
    while !holds() {
        assert!(began.elapsed() < PATIENCE, "never happened: {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}

fn command(home: &Home, script: &str) -> CommandBuilder {
    let mut command = CommandBuilder::new("sh");
    command.args(["-c", script, PROGRAM]);
    command.cwd(home.0.path());
    for (name, value) in [
        ("TERM", "xterm-256color"),
        ("LASTKNOWN_SAVES", "saves"),
        ("XDG_CONFIG_HOME", "/nowhere"),
        ("NO_COLOR", ""),
        ("LC_ALL", "C.UTF-8"),
    ] {
        command.env(name, value);
    }
    command
}

impl Terminal {
    pub fn open(home: &Home, args: &str) -> Self {
        Self::run(home, &format!("exec \"$0\" {args}"))
    }

    /// The menu, with room for all of its entries.
    pub fn tall_menu(home: &Home) -> Self {
        Self::run_at_size(home, "exec \"$0\"", 120, 100)
    }

    /// `$0` in the script is the program.
    fn run(home: &Home, script: &str) -> Self {
        Self::run_at_size(home, script, 80, 24)
    }

    fn run_at_size(home: &Home, script: &str, cols: u16, rows: u16) -> Self {
        let pair = native_pty_system().openpty(size(cols, rows)).unwrap();
        let modes_before = format!("{:?}", pair.master.get_termios());
        let child = pair.slave.spawn_command(command(home, script)).unwrap();
        let (mut reader, (post, output)) = (pair.master.try_clone_reader().unwrap(), channel());
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut bytes) {
                let _ = post.send(bytes[..count].to_vec());
            }
        });
        let keys = pair.master.take_writer().unwrap();
        Self { master: pair.master, keys, output, screen: emulator(cols, rows), child, modes_before }
    }

    fn press(&mut self, keys: &str) -> &mut Self {
        self.keys.write_all(keys.as_bytes()).unwrap();
        self
    }

    #[track_caller]
    fn wait_until(&mut self, holds: impl Fn(&vt100::Screen) -> bool) -> &mut Self {
        while !holds(self.screen.screen()) {
            let Ok(bytes) = self.output.recv_timeout(PATIENCE) else {
                panic!("stuck on:\n{}", self.screen.screen().contents())
            };
            self.screen.process(&bytes);
        }
        self
    }

    #[track_caller]
    fn shows(&mut self, text: &str) -> &mut Self {
        self.wait_until(|screen| screen.contents().contains(text))
    }

    #[track_caller]
    pub fn shows_in_one_row(&mut self, parts: &[&str]) -> &mut Self {
        self.wait_until(|screen| rows(screen).any(|row| parts.iter().all(|part| row.contains(part))))
    }

    #[track_caller]
    pub fn click_on(&mut self, text: &str) -> &mut Self {
        let click = self.click_codes(text);
        self.press(&click)
    }

    /// What a terminal sends for a click on this text.
    #[track_caller]
    fn click_codes(&mut self, text: &str) -> String {
        self.shows(text);
        let find = |(row, y): (String, u32)| Some((row.split_once(text)?.0.chars().count() + 1, y));
        let (x, y) = rows(self.screen.screen()).zip(1..).find_map(find).unwrap();
        format!("\x1b[<0;{x};{y}M\x1b[<0;{x};{y}m")
    }

    /// What the program sends until it has sent this text. The emulator does not get it.
    fn bytes_up_to(&self, text: &str) -> Vec<u8> {
        let mut sent = Vec::new();
        while !String::from_utf8_lossy(&sent).contains(text) {
            sent.extend(self.output.recv_timeout(PATIENCE).unwrap());
        }
        sent
    }

    fn signal(&mut self, name: &str) -> &mut Self {
        let script = format!("kill -{name} {}", self.child.process_id().unwrap());
        assert!(std::process::Command::new("sh").args(["-c", &script]).status().unwrap().success());
        self
    }

    fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.screen.screen_mut().set_size(rows.try_into().unwrap(), cols.try_into().unwrap());
        self.master.resize(size(cols, rows)).unwrap();
        self
    }

    #[track_caller]
    fn is_given_back(&mut self) -> &mut Self {
        self.wait_until(|screen| {
            let has_mouse = screen.mouse_protocol_mode() != vt100::MouseProtocolMode::None;
            !(screen.alternate_screen() || screen.hide_cursor() || screen.bracketed_paste() || has_mouse)
        });
        until("the line modes are as they were", || {
            format!("{:?}", self.master.get_termios()) == self.modes_before
        });
        self
    }

    #[track_caller]
    fn ends(&mut self) -> u32 {
        self.is_given_back().child.wait().unwrap().exit_code()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
    }
}

fn saved_turn(home: &Home, name: &str) -> Option<u32> {
    Playthrough::load(&home.path(&format!("saves/{name}.save"))).ok().map(|saved| saved.game().turn())
}

#[test]
fn a_newcomer_plays_inspects_saves_is_cut_off_and_comes_back() {
    let home = Home::new();
    let mut terminal = Terminal::open(&home, "");
    terminal
        .shows("Begin: The night watch")
        .press("\r")
        .shows("The guard")
        .press("l\x1b[B")
        .shows("Turn 2")
        .shows("walks to waypoint");
    terminal
        .press("\t")
        .wait_until(|screen| !screen.contents().contains("walks to waypoint"))
        .press("S")
        .shows("Saved.");
    assert_eq!(saved_turn(&home, "first-steps"), Some(2));
    terminal.press(".").shows("Turn 3").signal("HUP").ends();
    Terminal::open(&home, "")
        .shows("Continue: The night watch")
        .press("\r")
        .shows("Turn 3")
        .press("zzz")
        .shows("Turn 0")
        .press("q")
        .ends();
    assert_eq!(saved_turn(&home, "first-steps"), Some(0));
}

#[test]
fn every_way_out_saves_and_gives_the_terminal_back() {
    for way in ["q", "\x03", "TERM", "INT", "HUP"] {
        let home = Home::new();
        let mut terminal = Terminal::open(&home, "play orc");
        terminal.shows("Turn 0").press("..").shows("Turn 2");
        let status = if way.len() == 1 { terminal.press(way) } else { terminal.signal(way) }.ends();
        assert_eq!((status, saved_turn(&home, "orc")), (0, Some(2)), "{way:?}");
    }
}

#[test]
fn ctrl_c_and_a_signal_do_not_wait_for_the_keys_before_them() {
    const KEYS: usize = 50_000;
    for way in ["\x03", "TERM"] {
        let home = Home::new();
        let crowd = format!("{}\n", "r.".repeat(40)).repeat(10);
        std::fs::write(home.path("crowd.txt"), format!("@{}\n{}\n{crowd}", "#".repeat(79), "#".repeat(80)))
            .unwrap();
        let mut terminal = Terminal::open(&home, "play crowd.txt");
        terminal.shows("Turn 0").press(".").shows("Turn 1 ").press(&".".repeat(KEYS));
        let status = if way.len() == 1 { terminal.press(way) } else { terminal.signal(way) }.ends();
        let save = home.path("saves").read_dir().unwrap().flatten().map(|entry| entry.path());
        let saved = save
            .filter(|path| path.extension().unwrap_or_default() == "save")
            .find_map(|path| Playthrough::load(&path).ok());
        assert!(status == 0 && (1..KEYS as u32).contains(&saved.unwrap().game().turn()), "{way:?}");
    }
}

#[test]
fn a_terminal_closed_on_any_screen_with_or_without_a_signal_saves_and_ends() {
    let screens = [
        ("", "Turn 1"),
        ("?", "Help"),
        ("x", "go there"),
        ("v", "Paused"),
        ("R", "start again"),
        ("\x1b", "Continue"),
    ];
    let close = |(keys, sign): (&str, &str), is_signalled: bool| {
        let (home, pair) = (Home::new(), native_pty_system().openpty(size(80, 24)).unwrap());
        // The hang-up goes to the session's leader. A shell that ignores it leaves the game none.
        let script = if is_signalled { "exec \"$0\" play orc" } else { "trap '' HUP; \"$0\" play orc; exit" };
        let mut child = pair.slave.spawn_command(command(&home, script)).unwrap();
        let (mut reader, mut writer) =
            (pair.master.try_clone_reader().unwrap(), pair.master.take_writer().unwrap());
        let (mut screen, mut bytes) = (emulator(80, 24), [0; 4096]);
        for (keys, sign) in [("", "Turn 0"), (".", "Turn 1"), (keys, sign)] {
            writer.write_all(keys.as_bytes()).unwrap();
            while !screen.screen().contents().contains(sign) {
                let count = reader.read(&mut bytes).unwrap();
                screen.process(&bytes[..count]);
            }
        }
        // The writer types a newline as it is dropped, so a key that changes nothing takes its place.
        writer.write_all(b"\x1b[200~").unwrap();
        drop((reader, writer, pair));
        until("the game ends", || child.try_wait().unwrap().is_some());
        assert_eq!(saved_turn(&home, "orc"), Some(1), "{sign}");
    };
    std::thread::scope(|scope| {
        for screen in screens {
            [true, false]
                .into_iter()
                .for_each(|is_signalled| drop(scope.spawn(move || close(screen, is_signalled))));
        }
    });
}

#[test]
fn the_game_saves_as_it_is_played() {
    let home = Home::new();
    let mut terminal = Terminal::open(&home, "play orc");
    terminal.shows("Turn 0").press("...");
    until("the autosave", || saved_turn(&home, "orc") == Some(3));
    terminal.signal("KILL").child.wait().unwrap();
    Terminal::open(&home, "resume").shows("Turn 3");
}

#[test]
fn ctrl_z_stops_the_game_and_the_script_that_started_it_and_fg_takes_the_terminal_again() {
    let home = Home::with("wrapper", "\"$1\" play orc && echo wrapped up\n");
    let script = "set -m; sh wrapper \"$0\"; for round in 1 2 3; do echo halted $round; read line; fg; done";
    let mut terminal = Terminal::run(&home, script);
    for round in 1..=3 {
        terminal.shows("Turn").press(".").shows(&format!("Turn {round}")).press("\x1a");
        terminal.shows(&format!("halted {round}")).is_given_back().press("\n");
    }
    terminal.shows("Turn 3").press(".").shows("Turn 4").press("q").shows("wrapped up");
}

#[test]
fn a_terminal_with_no_alternate_screen_is_left_clean() {
    let home = Home::new();
    let mut terminal = Terminal::run(&home, "\"$0\" play orc; echo prompt");
    let mut sent = terminal.bytes_up_to("Turn");
    sent.extend(terminal.press("q").bytes_up_to("prompt\r\n"));
    let mut simple = emulator(80, 24);
    simple.process(
        String::from_utf8_lossy(&sent).replace("\x1b[?1049h", "").replace("\x1b[?1049l", "").as_bytes(),
    );
    assert_eq!(simple.screen().contents().trim_end(), "prompt");
    assert_eq!(simple.screen().cell(23, 79).unwrap().bgcolor(), vt100::Color::Default);
}

#[test]
fn a_locale_that_is_not_utf_8_gets_ascii_on_the_screen_and_in_plain_play() {
    for (flag, sign, quit) in [("", "Turn", "q"), ("--plain", "Caf?", "quit\n")] {
        let home = Home::with("l.toml", "name = 'Café'\nmap = '@...o'");
        let mut terminal = Terminal::run(&home, &format!("LC_ALL=C exec \"$0\" play l.toml {flag}"));
        let mut sent = terminal.bytes_up_to(sign);
        sent.extend(terminal.press(quit).output.iter().flatten());
        assert!(sent.is_ascii(), "{}", String::from_utf8_lossy(&sent));
    }
}

#[test]
fn pasting_and_resizing_do_no_harm() {
    let home = Home::new();
    let mut terminal = Terminal::open(&home, "play orc");
    terminal.shows("Turn 0").press(&format!("\x1b[200~{}\x1b[201~.", "lllq".repeat(800))).shows("Turn 1");
    terminal.resize(40, 10).shows("needs 64x20").resize(120, 40).shows("Turn 1").press("q").ends();
    assert_eq!(saved_turn(&home, "orc"), Some(1));
}

#[test]
fn the_mouse_travels_and_selects() {
    let home = Home::new();
    let mut terminal = Terminal::open(&home, "play four-minds");
    terminal
        .shows("Turn 0")
        .press("\x1b[<0;54;2M")
        .shows("The terminator")
        .press("\x1b[<65;54;2M")
        .shows("The orc");
    terminal.press("\x1b[<0;7;3M").shows("Turn 1");
}

#[test]
fn a_double_click_on_a_lesson_opens_it_and_plays_no_turn() {
    let home = Home::new();
    let mut terminal = Terminal::open(&home, "");
    let click = terminal.click_codes("Two corners");
    terminal.press(&click.repeat(2)).shows("The orc").press("S").shows("Saved.");
    assert_eq!(saved_turn(&home, "orc"), Some(0));
}

#[test]
fn a_double_click_on_a_thief_takes_no_job() {
    let home = Home::new();
    let mut terminal = Terminal::open(&home, "career --seed 4");
    let click = terminal.click_codes("Watcher");
    terminal.press(&click.repeat(2)).shows("Be another thief").press("q").ends();
    assert!(home.plain("career", "").contains("Pick your first job"));
}

#[test]
fn two_copies_never_share_a_save() {
    let home = Home::new();
    let mut first = Terminal::open(&home, "play orc");
    first.shows("Turn 0").press(".S").shows("Saved.");
    home.run("resume saves/orc.save --plain").fails_with("another copy");
    home.run("trace orc --save saves/orc.save").fails_with("another copy");
    Terminal::open(&home, "play orc").shows("another copy").press("\r").shows("Turn 0").press("...q").ends();
    first.press("q").ends();
    assert_eq!((saved_turn(&home, "orc"), saved_turn(&home, "orc-2")), (Some(1), Some(3)));
}

#[test]
fn a_full_or_unwritable_folder_is_reported_and_play_goes_on() {
    let home = Home::with("file", "");
    home.trace("orc --save saves/orc.save", "wait");
    for script in ["exec \"$0\" play orc --saves file/saves", "ulimit -f 1; exec \"$0\" resume"] {
        let mut terminal = Terminal::run(&home, script);
        terminal
            .shows("Not saved!")
            .press("....")
            .shows("Not saved!")
            .press("q")
            .shows("Leave anyway?")
            .press("n")
            .shows("Turn");
        assert_eq!(terminal.press("\x03").ends(), 1);
    }
    assert_eq!(saved_turn(&home, "orc"), Some(1));
}

#[test]
fn the_menu_offers_the_last_good_copy_of_a_damaged_save() {
    let home = Home::new();
    Terminal::open(&home, "play orc").shows("Turn 0").press("..q").ends();
    let damaged = home.read("saves/orc.save").replace(r#""turn":2"#, r#""turn":3"#);
    home.write("saves/orc.save", &damaged);
    Terminal::open(&home, "").shows("Last good copy").press("\r").shows("Turn 2").press(".q").ends();
    assert_eq!((home.read("saves/orc.save"), saved_turn(&home, "orc-2")), (damaged, Some(3)));
}

#[test]
fn watch_reloads_a_replaced_file_and_shows_a_broken_edit_over_the_last_good_one() {
    let home = Home::with("l.txt", "#@..o#");
    let mut terminal = Terminal::open(&home, "play l.txt --watch");
    terminal.shows("orc");
    home.write("l.txt", "#@.%o#");
    terminal.shows("l.txt:1:4: error").shows("orc");
    home.write("new", "#@..r#");
    std::fs::rename(home.path("new"), home.path("l.txt")).unwrap();
    terminal.shows("rat").shows("reloaded");
}

#[test]
fn a_hint_and_a_way_out_come_from_another_thread() {
    let home = Home::with(
        "l.txt",
        "rules = 2\nmap = '>....@T'\n[player]\ndash = false\n[legend.T]\nwakes = 3\ndamage = 6",
    );
    let mut terminal = Terminal::open(&home, "play l.txt");
    terminal
        .shows("Turn 0")
        .press("a")
        .shows("Hint: go west.")
        .press("..5")
        .shows("You died on turn 3.")
        .shows("killed you");
    terminal
        .press("w")
        .shows("finds a way to win")
        .press("jjj\r")
        .shows("Turn 1 ")
        .press("hhhhh")
        .shows("You won");
    terminal.press("q").ends();
    let kept = home.path("saves/finished").read_dir().unwrap().next().unwrap().unwrap().path();
    Terminal::open(&home, &format!("replay {}", kept.display()))
        .shows("Paused at turn 0")
        .press(" ")
        .shows("turn 3 of");
}
