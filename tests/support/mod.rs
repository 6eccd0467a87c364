//! Scenarios drawn as maps, and the program as a child process.

pub mod jobs;
pub mod rig;
pub mod worlds;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command as Process, Stdio};

use lastknown::internals::level::{Edition, LoadOptions};
use lastknown::internals::source::Source;
use lastknown::{Command, Game, Inspection, Level, Pos, Refusal, Routine};
use serde_json::Value;
use tempfile::TempDir;

pub fn at(x: i32, y: i32) -> Pos {
    Pos::new(x, y, 0)
}

/// The edition of the rules for a test that names none. A new edition therefore changes no test's numbers.
const EDITION: Edition = Edition::Second;

/// The text of a level. `rest` is TOML, in which `; ` ends a line, and may begin with `rules = N`.
pub fn long_form(maps: &[&str], rest: &str) -> String {
    let maps: Vec<String> = maps.iter().map(|map| format!("'''{map}'''")).collect();
    let rules = if rest.starts_with("rules = ") { String::new() } else { format!("rules = {EDITION}\n") };
    format!("maps = [{}]\n{rules}{}", maps.join(", "), rest.replace("; ", "\n"))
}

/// `e*3 wait` is `e e e wait`.
pub fn spell_out(moves: &str) -> String {
    let repeat = |word: &str| {
        word.split_once('*').map_or(word.into(), |(word, n)| format!("{word} ").repeat(n.parse().unwrap()))
    };
    moves.split_whitespace().map(repeat).collect::<Vec<String>>().join(" ")
}

pub fn commands(moves: &str) -> Vec<Command> {
    spell_out(moves).split_whitespace().map(|word| word.parse().unwrap()).collect()
}

/// Reads a level. One with no `rules` key is under [`EDITION`].
pub fn parse(text: &str) -> Level {
    let options = LoadOptions { edition: EDITION, ..LoadOptions::default() };
    Level::from_source(Source::new("mine", text), options).unwrap()
}

pub fn played(text: &str, moves: &str) -> Game {
    let mut game = Game::new(parse(text), 0);
    commands(moves).into_iter().for_each(|command| _ = game.step(command).unwrap());
    game
}

/// A game, with each turn that it has been through.
pub struct Scenario {
    pub turns: Vec<Game>,
}

/// `rest` is TOML, in which `; ` ends a line.
pub fn scenario(map: &str, rest: &str) -> Scenario {
    storeys(&[map], rest)
}

pub fn storeys(maps: &[&str], rest: &str) -> Scenario {
    let level = Level::parse("scenario", &long_form(maps, rest)).unwrap_or_else(|report| panic!("{report}"));
    Scenario { turns: vec![Game::new(level, 0)] }
}

impl Scenario {
    /// Plays until the moves or the game end.
    #[track_caller]
    pub fn play(mut self, moves: &str) -> Self {
        for command in commands(moves) {
            let mut game = self.now().clone();
            match game.step(command) {
                Ok(_) => self.turns.push(game),
                Err(Refusal::GameOver) => break,
                Err(refusal) => {
                    panic!("`{command}` on turn {} at {}: {refusal}", game.turn(), game.view().pos())
                }
            }
        }
        self
    }

    pub fn now(&self) -> &Game {
        self.turns.last().unwrap()
    }

    /// How many monsters have not been felled.
    pub fn standing(&self) -> usize {
        self.now().inspect().count()
    }

    pub fn hp(&self) -> u32 {
        self.now().view().hp()
    }

    pub fn refusal(&self, word: &str) -> Option<Refusal> {
        self.now().clone().step(word.parse().unwrap()).err()
    }

    pub fn monster(&self, id: u32) -> Inspection<'_> {
        self.now().inspect().find(|it| it.id().0 == id).unwrap()
    }

    pub fn history(&self, id: u32) -> impl Iterator<Item = Inspection<'_>> {
        self.turns[1..].iter().filter_map(move |game| game.inspect().find(|it| it.id().0 == id))
    }

    /// Its routines in order, with repeats left out.
    pub fn routines(&self, id: u32) -> Vec<Routine> {
        let mut routines: Vec<Routine> = self.history(id).map(Inspection::routine).collect();
        routines.dedup();
        routines
    }

    pub fn walk(&self, id: u32) -> Vec<Pos> {
        self.history(id).map(Inspection::pos).collect()
    }

    pub fn was_seen(&self) -> bool {
        self.turns.iter().any(|game| game.inspect().any(Inspection::sees_player))
    }
}

/// The size of a costly search or random test: all of `full` if `THOROUGH` is set, as it is in CI, and otherwise a fifth.
pub fn scaled(full: u32) -> u32 {
    if std::env::var_os("THOROUGH").is_some() { full } else { full / 5 }
}

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn read_repository(path: &str) -> String {
    std::fs::read_to_string(repository(path)).expect(path)
}

/// The moves of a built-in level's recorded win. The file has a move and its hash on each line.
pub fn recorded_moves(stem: &str) -> String {
    let recording = read_repository(&format!("tests/recordings/{stem}.txt"));
    recording.split_whitespace().step_by(2).collect::<Vec<_>>().join(" ")
}

/// The hash as a trace prints it.
pub fn hash(game: &Game) -> String {
    format!("{:016x}", game.hash())
}

/// What a stored file holds, without its format and its checksum.
pub fn body(path: &Path) -> Value {
    serde_json::from_slice::<Value>(&std::fs::read(path).unwrap()).unwrap()["body"].take()
}

/// A stored file of this format, with the right checksum.
pub fn sealed(format: u32, body: &str) -> String {
    format!(
        "{{\"format\":{format},\"checksum\":\"{:08x}\",\"body\":{body}}}\n",
        crc32fast::hash(body.as_bytes())
    )
}

#[track_caller]
pub fn assert_says(told: &str, parts: &[&str]) {
    assert!(parts.iter().all(|part| told.contains(part)), "not all of {parts:?} are in: {told}");
}

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_lastknown");

/// An empty folder in which the program runs and saves.
pub struct Home(pub TempDir);

pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Home {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn with(name: &str, contents: impl AsRef<[u8]>) -> Self {
        let home = Self::new();
        home.write(name, contents);
        home
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn process(&self, args: &[&str]) -> Process {
        let mut process = Process::new(PROGRAM);
        process
            .args(args)
            .current_dir(self.0.path())
            .env("LASTKNOWN_SAVES", "saves")
            .env("XDG_CONFIG_HOME", self.path("config"));
        process.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        process
    }

    pub fn feed(&self, args: &[&str], input: &str) -> Ran {
        let mut child = self.process(args).spawn().unwrap();
        // A program that fails at once may never read it.
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
    }

    pub fn run(&self, args: &str) -> Ran {
        self.feed(&args.split_whitespace().collect::<Vec<_>>(), "")
    }

    /// Runs a command with `--plain`, and returns what it says in answer to the input.
    #[track_caller]
    pub fn plain(&self, args: &str, input: &str) -> String {
        let ran = self.feed(&args.split_whitespace().chain(["--plain"]).collect::<Vec<_>>(), input);
        assert!(ran.status == 0 && !ran.out.contains('\x1b'), "{}", ran.err);
        ran.out
    }

    #[track_caller]
    pub fn trace(&self, args: &str, moves: &str) -> Vec<Value> {
        let moves = spell_out(moves);
        let args: Vec<&str> =
            ["trace"].into_iter().chain(args.split_whitespace()).chain(["--moves", &moves]).collect();
        self.feed(&args, "").lines()
    }
}

impl Ran {
    #[track_caller]
    pub fn lines(&self) -> Vec<Value> {
        assert_eq!(self.status, 0, "{}", self.err);
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    pub fn fails_with(&self, words: &str) {
        assert_eq!(self.status, 1, "{}", self.err);
        assert!(self.err.contains(words), "{words:?} is not in: {}", self.err);
    }
}
