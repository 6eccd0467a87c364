//! The top of the menu: the game's name, and a short scene that is played once under the real rules.

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::game::Game;
use crate::level::Level;
use crate::save::Playthrough;
use crate::session::Review;
use crate::text::capitalised;
use crate::timeline::Forecast;
use crate::ui::scene::map;
use crate::ui::scene::map::marks::MapMarks;
use crate::ui::scene::viewport::{Detail, Viewport};
use crate::ui::settings::Settings;
use crate::ui::theme::Role;
use crate::ui::widgets::{put_lines, styled_lines};
use crate::words::{self, Voice};

const NAME: [&str; 3] = [
    "█    ▄▀▀▄ ▄▀▀▀ ▀▀█▀▀   █ ▄▀ █▄  █ ▄▀▀▄ █   █ █▄  █",
    "█    █▄▄█  ▀▀▄   █     █▀▄  █ ▀▄█ █  █ █ █ █ █ ▀▄█",
    "▀▀▀▀ ▀  ▀ ▀▀▀    ▀     ▀  ▀ ▀   ▀  ▀▀   ▀ ▀  ▀   ▀",
];
const MIN_ROWS_FOR_NAME: u16 = 24;
/// The thief tosses a coin, and takes the relic while the guard counts it.
const MOVES: &str = "toss:4,7 ne e e e e e se s s e e ne s s s";
/// The turn on which the guard has begun to count the coin.
const TELLING_TURN: u32 = 9;
const TURN_TIME: Duration = Duration::from_millis(350);

/// The lines of the game's name and motto, with a blank line above and below.
pub fn banner(screen: Rect, settings: &Settings) -> Vec<Line<'static>> {
    let theme = &settings.theme;
    let mut lines = vec![Line::default()];
    if screen.height >= MIN_ROWS_FOR_NAME && !theme.is_ascii {
        lines.extend(NAME.map(|row| Line::from(theme.span(Role::Title, row))));
    }
    let motto = theme.span(Role::Faint, ": read a mind, then fool it.");
    lines.extend([vec![theme.span(Role::Title, "Last Known"), motto].into(), Line::default()]);
    lines
}

pub struct TitleScene {
    review: Review,
    is_still: bool,
}

impl TitleScene {
    pub fn new() -> Self {
        let level = Level::parse("title", include_str!("title.toml")).expect("a test plays it");
        let mut playthrough = Playthrough::new(Game::new(level, 0));
        for word in MOVES.split(' ') {
            playthrough.step(word.parse().expect("a test plays it")).expect("a test plays it");
        }
        Self { review: Review::of(playthrough), is_still: false }
    }

    pub fn still() -> Self {
        let mut scene = Self::new();
        scene.freeze();
        scene
    }

    /// Stops the animation, and shows its most telling frame.
    pub fn freeze(&mut self) {
        if !std::mem::replace(&mut self.is_still, true) {
            self.review.go_to(TELLING_TURN);
        }
    }

    /// Returns `None` once the animation is over, so that a menu that is left open uses no CPU.
    pub fn tick_interval(&self) -> Option<Duration> {
        (!self.is_still && self.review.turn() < *self.review.turns().end()).then_some(TURN_TIME)
    }

    pub fn go_on(&mut self) {
        self.review.go_to(self.review.turn() + 1);
    }

    fn map_in(&self, area: Rect, settings: &Settings) -> Rect {
        let layout = self.review.view().knows.senses().layout();
        Rect { width: layout.width as u16 * settings.tile_columns(), height: layout.height as u16, ..area }
    }

    pub fn fits(&self, area: Rect, settings: &Settings) -> bool {
        area.union(self.map_in(area, settings)) == area
    }

    /// Draws the map, and under it what the guard thinks. Nothing is drawn if the map does not fit.
    pub fn draw(&self, area: Rect, settings: &Settings, buffer: &mut Buffer) {
        let (view, map) = (self.review.view(), self.map_in(area, settings));
        let Some(guard) = view.knows.minds().next().filter(|_| self.fits(area, settings)) else { return };
        let marks = MapMarks::of(guard, &view.knows, &Forecast::of(guard, &view.knows), Detail::Little)
            .with_gazes(&view.knows);
        map::draw(&view, &Viewport::of_map_alone(map, settings), &marks, settings, buffer);
        let routine = capitalised(guard.routine_name());
        let thought = format!("{routine}: {}", words::reason_as_sentence(guard, Voice::of(&view.knows)));
        let below = Rect { y: map.bottom(), height: area.height - map.height, ..area };
        put_lines(&styled_lines(&thought, Role::Thought, area.width, settings), below, buffer);
    }
}
