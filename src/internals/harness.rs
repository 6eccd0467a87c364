//! Drives parts of the game for the benchmarks and the fuzzers.

use std::path::Path;
use std::sync::Arc;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use toml_writer::{ToTomlValue, TomlStringBuilder};

use crate::ai::Navigator;
use crate::game::{Command, Game, Insight, Knowledge, ParseCommandError};
use crate::grid::{Dir, Pos};
use crate::lab::moving_ai;
use crate::level::{Level, LoadOptions, Manifest};
use crate::lint;
use crate::save::{Playthrough, Recording, seal_text};
use crate::source::{Report, Source};
use crate::ui::app::App;
use crate::ui::event::{FrontEnd, Opening, UiEvent};
use crate::ui::input::key::{KeyCombo, Press};
use crate::ui::input::keymap::Keymap;
use crate::ui::screen::Request;
use crate::ui::settings::Settings;
use crate::ui::theme::{Depth, Palette, Theme};
use crate::world::{Gait, Terrain};

/// Renders frames as an SVG in the dark theme.
pub fn picture(frames: impl IntoIterator<Item = ratatui::buffer::Buffer>, columns: u16) -> String {
    crate::cli::export::svg::picture(frames, columns, Palette::Dark)
}

/// A Moving AI map with its scenario.
pub struct RouteSet {
    terrain: Terrain,
    navigator: Navigator,
    pub trips: Vec<(Pos, Pos)>,
}

impl RouteSet {
    pub fn load(map: &Path, scenario: &Path) -> Result<Self, Report> {
        Self::read(&Source::read(map)?, &Source::read(scenario)?)
    }

    fn read(map: &Source, scenario: &Source) -> Result<Self, Report> {
        let terrain = moving_ai::read_map(map)?;
        let trips = moving_ai::read_scenario(scenario, terrain.layout())?
            .iter()
            .map(|trip| (trip.from, trip.to))
            .collect();
        Ok(Self { terrain, navigator: Navigator::new(true), trips })
    }

    pub fn is_open(&self, pos: Pos) -> bool {
        !self.terrain.tile(pos).is_solid()
    }

    pub fn length(&mut self, from: Pos, to: Pos) -> Option<f64> {
        Some(moving_ai::length(
            from,
            &self.navigator.route(self.terrain.untouched().walker(Gait::PERSON), from, to)?,
        ))
    }
}

/// The game at any turn of a history.
pub fn seek(playthrough: &Playthrough, turn: u32) -> Game {
    playthrough.timeline.seek(turn)
}

/// The game's screen at 80×24, with no terminal and no disk. The tasks that it requests are never run.
pub struct HeadlessApp {
    app: App,
    frame: Buffer,
}

impl HeadlessApp {
    pub fn new(playthrough: Playthrough) -> Self {
        let theme = Theme::new(Palette::Dark, Depth::True, false);
        let settings = Settings::new(Keymap::default(), theme);
        let app = App::new(settings, Request::Play(Opening::Resumed(Box::new(playthrough))));
        let mut desk = Self { app, frame: Buffer::empty(Rect::new(0, 0, 80, 24)) };
        desk.send(UiEvent::Resize(desk.frame.area.as_size()));
        desk
    }

    pub fn resume(save: &[u8]) -> Self {
        Self::new(Playthrough::decode_present(save).expect("a save"))
    }

    pub fn press(&mut self, keys: &[&str]) {
        keys.iter()
            .for_each(|name| self.send(UiEvent::Key(KeyCombo::parse(name).expect("a key"), Press::Fresh)));
    }

    fn send(&mut self, event: UiEvent) {
        self.app.update(event);
        self.frame.reset();
        self.app.draw(&mut self.frame);
    }
}

pub fn save(playthrough: &Playthrough) -> Vec<u8> {
    playthrough.encode()
}

/// A small level with one active monster that runs this script. The level's sleeping monsters cut the script's budget
/// to 75,000 steps, so that a fuzzer runs it quickly.
pub fn level_with_script(script: &str) -> String {
    let script = TomlStringBuilder::new(script).as_default().to_toml_value();
    let legend = "g = { radar = 3, routines = ['it'] }\nz = { wakes = 1000000, routines = ['it'] }";
    format!("map = '@.,g.o>#{}'\n[scripts]\nit = {script}\n[legend]\n{legend}", "z".repeat(390))
}

/// Feeds bytes to the named parser, and exercises the result. Panics if anything is wrong.
pub fn fuzz(reader: &str, bytes: &[u8]) {
    let source = |bytes| Source::decode("input", bytes);
    let told = match reader {
        "level" => {
            source(bytes).and_then(|source| Level::from_source(source, LoadOptions::default())).map(|level| {
                let level = Arc::new(level);
                format!(
                    "{}{}",
                    lint::lint(&level, &Default::default()).warnings,
                    exercise(Game::new(level, 0))
                )
            })
        }
        "moving_ai" => {
            let (map, scenario) =
                bytes.split_at(bytes.iter().position(|&byte| byte == b'|').unwrap_or(bytes.len()));
            source(map)
                .and_then(|map| RouteSet::read(&map, &source(scenario.get(1..).unwrap_or_default())?))
                .map(|mut set| {
                    set.trips
                        .clone()
                        .into_iter()
                        .map(|(from, to)| format!("{:?}", set.length(from, to)))
                        .collect()
                })
        }
        "keys" => source(bytes).and_then(|source| Keymap::read(&source)).map(|keys| keys.to_file()),
        "pack" => source(bytes).and_then(|source| {
            let files = ["1.txt", "a.toml", "a.txt", "Last.toml"].map(String::from);
            let Manifest { name, about, order } = Manifest::read(&source, &files)?;
            Ok(order
                .iter()
                .map(|&index| files[index].as_str())
                .chain([&*name.unwrap_or_default(), &about])
                .collect())
        }),
        "script" => return fuzz("level", level_with_script(&String::from_utf8_lossy(bytes)).as_bytes()),
        "moves" => Level::parse("input", "maps = ['@,)!?>/g', '.h.+.<~>']").map(|level| {
            let mut game = Game::new(level, 0);
            let told = |word: Result<Command, ParseCommandError>| {
                word.map(|command| drop(game.step(command))).err().map(|error| error.to_string())
            };
            crate::cli::commands(bytes).flatten().filter_map(told).collect()
        }),
        // A fuzzer would never guess a checksum, so its bytes are also tried as the body of a save with a valid one.
        "save" => Ok([bytes.to_vec(), seal_text(&String::from_utf8_lossy(bytes))]
            .iter()
            .inspect(|bytes| drop(Recording::decode(bytes)))
            .filter_map(|bytes| Playthrough::decode(bytes).ok())
            .map(|saved| exercise(saved.game().clone()))
            .collect()),
        _ => panic!("there is no reader called {reader}"),
    };
    let told: String = told.unwrap_or_else(|report| report.to_string());
    assert!(!told.contains(|c| c != '\n' && crate::text::is_control(c)), "a control code in {told:?}");
}

/// Plays a few moves, checks that the game can be saved and loaded, and describes the player's surroundings.
fn exercise(game: Game) -> String {
    let mut playthrough = Playthrough::new(game);
    for command in
        Dir::ALL.map(Command::Move).into_iter().chain([Command::Down, Command::Dash(Dir::E), Command::Wait])
    {
        let _ = playthrough.step(command);
    }
    let loaded = Playthrough::decode(&playthrough.encode()).expect("a game's own save loads");
    assert_eq!(loaded.game().hash(), playthrough.game().hash());
    crate::words::surroundings(
        &Knowledge::new(loaded.game(), &crate::game::KnowledgeCache::new(Insight::Everything)),
        &mut crate::words::Recap::default(),
    )
    .concat()
}
