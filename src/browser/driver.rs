//! Drives the full screen or plain play in a page, as `platform` does in a terminal.

use std::collections::VecDeque;
use std::time::Duration;

use ratatui::layout::{Position, Rect, Size};
use serde::Deserialize;

use super::frame::{Row, ShownFrame};
use super::local_storage::{LocalStorage, now};
use super::tasks::Tasks;
use crate::host::{Host, Step};
use crate::save::{Palette, Playthrough};
use crate::session::{News, Seed, Session};
use crate::storage::{Store, StoreKey};
use crate::ui::app::App;
use crate::ui::event::{FrontEnd, Opening, UiEvent};
use crate::ui::input::keymap::Keymap;
use crate::ui::plain::Plain;
use crate::ui::screen::Request;
use crate::ui::settings::Settings;
use crate::ui::theme::{Depth, Theme};

/// Travel runs for at most this many milliseconds at a time, so that the page can paint and handle keys.
const BUSY_MS: f64 = 30.0;

pub const CHOOSE_A_GAME: &str = "Choose a game from the list, and press Play.\n";

/// The display preferences that the browser reports. The choices under Settings override them.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct BrowserPreferences {
    prefers_light: bool,
    prefers_stillness: bool,
}

pub enum Front {
    Screen(Box<App>),
    /// Plain play has no menu, so it has nothing to run until a game is chosen on the page.
    Plain(Option<Box<Plain>>),
}

pub struct Driver {
    pub storage: LocalStorage,
    pub host: Host,
    pub tasks: Tasks,
    pub front: Front,
    preferences: BrowserPreferences,
    size: Size,
    shown: ShownFrame,
    /// What plain play has printed since the page last took it.
    pub text: String,
}

fn pick_seed(seed: Seed) -> u64 {
    seed.number(Duration::from_millis(now() as u64))
}

impl Driver {
    pub fn new(preferences: BrowserPreferences) -> Self {
        let storage = LocalStorage::default();
        let store = Store::new(storage.clone(), StoreKey::new("saves"));
        store.recover_endings();
        let (host, front) = (Host::new(store, None, pick_seed), Front::Plain(None));
        let (tasks, size, shown, text) = Default::default();
        Self { storage, host, tasks, front, preferences, size, shown, text }
    }

    pub fn session(&self) -> Option<&Session> {
        match &self.front {
            Front::Screen(app) => app.session(),
            Front::Plain(plain) => plain.as_ref()?.session(),
        }
    }

    pub fn playthrough(&self) -> Option<&Playthrough> {
        self.session().map(Session::playthrough)
    }

    fn front_end(&mut self) -> Option<&mut dyn FrontEnd> {
        match &mut self.front {
            Front::Screen(app) => Some(&mut **app),
            Front::Plain(plain) => Some(&mut **plain.as_mut()?),
        }
    }

    /// Starts the full screen in place of whatever was running.
    pub fn show(&mut self, first: Request) {
        let palette = if self.preferences.prefers_light { Palette::Light } else { Palette::Dark };
        let mut settings = Settings::new(Keymap::default(), Theme::new(palette, Depth::True, false));
        settings.has_motion = !self.preferences.prefers_stillness;
        settings.adopt(self.host.store.record().unwrap_or_default());
        self.front = Front::Screen(Box::new(App::new(settings, first)));
        self.resize(self.size);
    }

    /// Starts plain play in place of whatever was running.
    pub fn play_plainly(&mut self, opening: Option<Opening>) {
        if opening.is_none() {
            self.text += CHOOSE_A_GAME;
        }
        self.front = Front::Plain(opening.map(|it| Box::new(Plain::new(it))));
        self.deliver(UiEvent::Tick);
    }

    /// Changes between the full screen and plain play. The game goes on, in the same slot.
    pub fn use_plain_play(&mut self, is_plain: bool) {
        let game = self.playthrough().map(|it| Opening::Resumed(Box::new(it.clone())));
        match (&self.front, is_plain) {
            (Front::Screen(_), true) => self.play_plainly(game),
            (Front::Plain(_), false) => self.show(game.map_or(Request::Menu, Request::Play)),
            _ => {}
        }
    }

    pub fn resize(&mut self, size: Size) {
        (self.size, self.shown) = (size, ShownFrame::default());
        self.deliver(UiEvent::Resize(size));
    }

    /// Gives the front end an event, and then every answer that is ready.
    pub fn deliver(&mut self, event: UiEvent) {
        let mut events = VecDeque::from([event]);
        while let Some((event, front_end)) = events.pop_front().zip(self.front_end()) {
            for effect in front_end.update(event) {
                let news = match self.host.carry_out(effect) {
                    Step::Nothing | Step::SaveSoon => None,
                    Step::Tell(news) => Some(news),
                    Step::Run(task, handle) => self.tasks.start(&self.host, task, handle),
                };
                events.extend(news.map(UiEvent::News));
            }
        }
    }

    pub fn tell(&mut self, news: Option<News>) {
        news.into_iter().for_each(|news| self.deliver(UiEvent::News(news)));
    }

    /// Runs a time-limited slice of pending work (history replay and travel), and saves the game.
    pub fn settle(&mut self) {
        let recalled = self.tasks.replay_a_slice();
        self.tell(recalled);
        let began = now();
        while self.front_end().is_some_and(|it| it.is_busy()) && now() - began < BUSY_MS {
            self.deliver(UiEvent::Tick);
        }
        self.tell(self.host.autosave.save_if_changed().map(News::Saving));
        match &mut self.front {
            // A page has no shell to go back to, so quitting leads to the menu.
            Front::Screen(app) if !app.is_running() => self.show(Request::Menu),
            Front::Screen(_) | Front::Plain(None) => {}
            Front::Plain(Some(plain)) => {
                self.text += &plain.take_text();
                self.text.extend(plain.failure.take().map(|error| format!("{error}\n")));
                if !plain.is_running() {
                    let saved = self.host.autosave.close().err().map(|error| format!("{error}\n"));
                    self.text += &format!("{}The game is closed. {CHOOSE_A_GAME}", saved.unwrap_or_default());
                    self.front = Front::Plain(None);
                }
            }
        }
    }

    /// How soon the front end wants a tick, if it wants one.
    pub fn tick_interval(&self) -> Option<Duration> {
        match &self.front {
            Front::Screen(app) => app.tick_interval(),
            Front::Plain(plain) => plain.as_ref()?.is_busy().then_some(Duration::ZERO),
        }
    }

    pub fn changed_rows(&mut self) -> Vec<Row> {
        match &self.front {
            Front::Screen(app) if self.size.width > 0 => {
                self.shown.redraw(app, Rect::from((Position::ORIGIN, self.size)))
            }
            _ => Vec::new(),
        }
    }
}
