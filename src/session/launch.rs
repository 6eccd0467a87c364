//! A game that has yet to begin.

use std::sync::Arc;

use super::jobs::Seed;
use crate::career::{Career, Contract, kit_for};
use crate::game::Game;
use crate::generate::Heist;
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
    /// With the level's own seed, unless another is given.
    pub fn new(level: Level, seed: Option<u64>, origin: Origin) -> Self {
        Self { seed: seed.unwrap_or(level.seed()), level: Arc::new(level), origin }
    }

    pub fn lesson(lesson: Lesson) -> Result<Self, Report> {
        Ok(Self::new(lesson.load()?, None, Origin::Lesson(lesson.stem.into())))
    }

    pub fn job(heist: &Heist) -> Self {
        let level = heist.level(kit_for(heist), Vec::new());
        Self { seed: level.seed(), level, origin: Origin::Job(Contract::of(heist)) }
    }

    /// Before its first job, a career's game is a room that is never shown, so that it is saved like any other.
    pub fn career(seed: u64) -> Self {
        let level = Level::parse("hideout", "@.>").expect("it is a valid level");
        Self { level: Arc::new(level), seed, origin: Origin::Career(Box::new(Career::new(seed))) }
    }

    /// Whether asking for this means going on with the game that it would replace.
    pub fn goes_on_with(&self, old: &Summary, asked_for: Option<Seed>) -> bool {
        let is_the_one = |career: &Career| matches!(asked_for, Some(Seed::Fresh)) || career.seed == self.seed;
        asked_for.is_some() && old.career.as_deref().is_some_and(is_the_one)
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
    format!("A game of {} is in progress, at {}. Replace it with a new one?", old.title, old.progress())
}
