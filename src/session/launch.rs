//! A game that has yet to begin.

use std::sync::Arc;

use crate::game::Game;
use crate::level::{Lesson, Level};
use crate::save::{Origin, Playthrough, Summary};
use crate::source::Report;

#[derive(Clone)]
pub struct Launch {
    pub level: Arc<Level>,
    pub seed: u64,
    pub origin: Origin,
}

impl Launch {
    pub fn lesson(lesson: Lesson) -> Result<Self, Report> {
        let level = lesson.load()?;
        Ok(Self { seed: level.seed(), level: Arc::new(level), origin: Origin::Lesson(lesson.stem.into()) })
    }

    pub fn heist(level: Arc<Level>) -> Self {
        Self { seed: level.seed(), level, origin: Origin::Heist }
    }

    pub fn game(&self) -> Game {
        Game::new(self.level.clone(), self.seed)
    }

    pub fn playthrough(&self) -> Playthrough {
        Playthrough::with_origin(self.game(), self.origin.clone())
    }
}

/// What to ask before a launch takes the place of an unfinished game.
pub fn replace_game(old: &Summary) -> String {
    format!("A game of {} is in progress, at turn {}. Replace it with a new one?", old.title, old.turn)
}
