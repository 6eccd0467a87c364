//! A front end with the real host under it: jobs run, and saves are written.

use std::sync::mpsc::Receiver;
use std::time::Duration;

use lastknown::internals::host::Host;
use lastknown::internals::level::Lesson;
use lastknown::internals::platform::input::{Input, InputSender};
use lastknown::internals::platform::painter::Painter;
use lastknown::internals::platform::workers::Workers;
use lastknown::internals::save::Origin;
use lastknown::internals::session::Launch;
use lastknown::internals::source::Source;
use lastknown::internals::storage::Store;
use lastknown::internals::ui::app::App;
use lastknown::internals::ui::event::{FrontEnd, Opening, UiEvent};
use lastknown::internals::ui::input::key::{KeyCombo, Press};
use lastknown::internals::ui::input::keymap::Keymap;
use lastknown::internals::ui::plain::Plain;
use lastknown::internals::ui::screen::Request;
use lastknown::internals::ui::settings::Settings;
use lastknown::internals::ui::theme::{Depth, Palette, Theme};
use ratatui::layout::{Rect, Size};
use tempfile::TempDir;

use super::jobs::make_job_once;
use super::parse;

pub struct Rig<F = App> {
    pub app: F,
    pub workers: Workers,
    inbox: Receiver<Input>,
    pub saves: TempDir,
    /// While this is set, the answers to long jobs are kept back.
    pub is_slow: bool,
}

impl<F: FrontEnd> Rig<F> {
    /// It has yet to send the first event.
    pub fn around(app: F, saves: TempDir) -> Self {
        let (post, inbox, _) = InputSender::new();
        let (mut workers, autosaver) = Workers::new(
            Host::new(
                Store::on_disk(Some(saves.path().into())),
                None,
                lastknown::internals::platform::clock::pick_seed,
            ),
            post.clone(),
        );
        autosaver.start(post);
        (workers.patience, workers.host.make_job) = (None, make_job_once);
        Self { app, workers, inbox, saves, is_slow: false }
    }

    pub fn send(&mut self, event: UiEvent) {
        self.workers.deliver(&mut self.app, event);
        loop {
            self.workers.after_frame();
            if self.app.is_busy() {
                self.workers.deliver(&mut self.app, UiEvent::Tick);
            } else if self.workers.tasks_running > 0 && !self.is_slow {
                self.await_input();
            } else {
                return;
            }
        }
    }

    /// Passes on the next thing that another thread reports, such as the answer to a long job.
    pub fn await_input(&mut self) {
        match self.inbox.recv_timeout(Duration::from_secs(300)).expect("every job ends") {
            Input::Finished(pace, finished) => self.workers.deliver_finished(&mut self.app, pace, finished),
            Input::Event(event) => self.workers.deliver(&mut self.app, event),
            _ => {}
        }
    }

    pub fn store(&self) -> Store {
        Store::on_disk(Some(self.saves.path().into()))
    }

    /// Ends the program, and gives the folder of saves for the next run.
    pub fn close(self) -> TempDir {
        self.workers.host.autosave.close().unwrap();
        self.saves
    }
}

pub fn app(first: Request, theme: Theme, key_file: &str) -> App {
    let keys = Keymap::read(&Source::new("keys.toml", key_file));
    let mut app = App::new(Settings::new(keys.clone().unwrap_or_default(), theme), first);
    if let Err(report) = keys {
        app.tell_of_bad_keys(&report);
    }
    app
}

pub fn dark() -> Theme {
    Theme::new(Palette::Dark, Depth::True, false)
}

/// With no colours, glyphs tell the ground, and a `│` parts the panel from the map.
pub fn colourless() -> Theme {
    Theme::new(Palette::Dark, Depth::None, false)
}

impl Rig {
    pub fn with(first: Request, theme: Theme, key_file: &str) -> Self {
        Self::around(app(first, theme, key_file), TempDir::new().unwrap()).shown()
    }

    pub fn new(first: Request) -> Self {
        Self::with(first, dark(), "")
    }

    /// Starts the program on a folder of saves that an earlier run left.
    pub fn on(saves: TempDir, first: Request) -> Self {
        Self::around(app(first, dark(), ""), saves).shown()
    }

    /// With motion on. The test sends its ticks.
    pub fn moving(first: Request) -> Self {
        let settings = Settings { has_motion: true, ..Settings::new(Keymap::default(), dark()) };
        Self::around(App::new(settings, first), TempDir::new().unwrap()).shown()
    }

    pub fn narrow(first: Request) -> Self {
        let settings = Settings { is_narrow: true, ..Settings::new(Keymap::default(), dark()) };
        Self::around(App::new(settings, first), TempDir::new().unwrap()).shown()
    }

    pub fn shown(mut self) -> Self {
        self.send(UiEvent::Resize(Size::new(80, 24)));
        self
    }

    /// Words are key names; `l*3` is three presses.
    pub fn press(mut self, keys: &str) -> Self {
        for word in keys.split_whitespace() {
            let (name, times) = word
                .split_once('*')
                .filter(|it| !it.0.is_empty())
                .map_or((word, 1), |(name, times)| (name, times.parse().unwrap()));
            for _ in 0..times {
                self.send(UiEvent::Key(KeyCombo::parse(name).unwrap(), Press::Fresh));
            }
        }
        self
    }

    pub fn screen(&mut self, width: u16, height: u16) -> String {
        self.send(UiEvent::Resize(Size::new(width, height)));
        let mut terminal = emulator(width, height);
        terminal.process(
            Painter::default()
                .paint(Rect::new(0, 0, width, height), |buffer| self.app.draw(buffer))
                .as_bytes(),
        );
        terminal.screen().rows(0, width).map(|row| row.trim_end().to_owned() + "\n").collect()
    }

    #[track_caller]
    pub fn shows(self, text: &str) -> Self {
        self.shows_at((80, 24), text)
    }

    #[track_caller]
    pub fn shows_at(mut self, (width, height): (u16, u16), text: &str) -> Self {
        let screen = self.screen(width, height);
        assert!(screen.contains(text), "no {text:?} in\n{screen}");
        self
    }

    #[track_caller]
    pub fn lacks(mut self, text: &str) -> Self {
        let screen = self.screen(80, 24);
        assert!(!screen.contains(text), "{text:?} is in\n{screen}");
        self
    }
}

impl Rig<Plain> {
    pub fn plain(text: &str, origin: Origin) -> Self {
        Self::around(Plain::new(Opening::Level(launch(text, origin))), TempDir::new().unwrap())
    }

    /// Returns all that plain play has said by the end of its answer to this line.
    pub fn answer(&mut self, line: &str) -> String {
        self.send(UiEvent::Line(line.into()));
        self.app.take_text()
    }
}

pub fn emulator(width: u16, height: u16) -> vt100::Parser {
    vt100::Parser::new(height.try_into().unwrap(), width.try_into().unwrap(), 0)
}

pub fn launch(text: &str, origin: Origin) -> Launch {
    Launch::new(parse(text), Some(5), origin)
}

pub fn mine() -> Origin {
    Origin::of_file("mine".as_ref())
}

pub fn lesson(stem: &str) -> Request {
    Request::Play(Opening::Level(Launch::lesson(Lesson::named(stem).unwrap()).unwrap()))
}

pub fn level(text: &str) -> Request {
    Request::Play(Opening::Level(launch(text, mine())))
}

pub fn heist(text: &str) -> Request {
    Request::Play(Opening::Level(launch(text, Origin::Heist)))
}
