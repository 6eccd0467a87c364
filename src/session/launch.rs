//! A game that has yet to begin, and what to do about an earlier game in its slot.

use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;
use jiff::tz::TimeZone;

use crate::career::{Career, Contract, KIT_FOR_ONE_JOB};
use crate::game::Game;
use crate::generate::Heist;
use crate::level::{Lesson, Level};
use crate::save::{Origin, Playthrough};
use crate::source::Report;
use crate::storage::{EarlierGame, StoreKey, WantedGame};
use crate::text::quoted;

#[derive(Clone)]
pub struct Launch {
    pub level: Arc<Level>,
    pub seed: u64,
    pub origin: Origin,
    /// A notice to show before the first move.
    pub notice: Option<String>,
    /// Whether the level's file is reloaded whenever it changes.
    pub is_watched: bool,
}

impl Launch {
    /// Uses the level's own seed if `seed` is `None`.
    pub fn new(level: impl Into<Arc<Level>>, seed: Option<u64>, origin: Origin) -> Self {
        let level = level.into();
        Self { seed: seed.unwrap_or(level.seed()), level, origin, notice: None, is_watched: false }
    }

    pub fn lesson(lesson: Lesson) -> Result<Self, Report> {
        Ok(Self::new(lesson.load()?, None, Origin::Lesson(lesson.stem.into())))
    }

    pub fn job(heist: &Heist) -> Self {
        let level = heist.level(KIT_FOR_ONE_JOB.into(), Vec::new(), None);
        Self::new(level, None, Origin::Job(Box::new(Contract::of(heist))))
    }

    /// Starts a career. Until its first job it has a placeholder level, so that it is saved like any other game.
    pub fn career(seed: u64) -> Self {
        let level = Level::parse("hideout", "@.>").expect("it is a valid level");
        Self::new(level, Some(seed), Origin::Career(Box::new(Career::new(seed))))
    }

    /// Adds a notice that these files of the pack were skipped because they do not load.
    pub fn after_passing_over(self, files: &[String]) -> Self {
        let note = |file: &String| format!("{} does not load, so it is passed over.", quoted(file));
        let notes: Vec<String> = files.iter().map(note).collect();
        Self { notice: (!notes.is_empty()).then(|| notes.join(" ")), ..self }
    }

    /// Describes this game, for finding an earlier save of it. `career_seed` is the seed requested for a career.
    pub fn wanted(&self, career_seed: Option<Seed>) -> WantedGame {
        WantedGame {
            origin: self.origin.clone(),
            attempt: self.origin.attempt(self.seed),
            accepts_any_career: matches!(career_seed, Some(Seed::Fresh)),
        }
    }

    /// Decides whether to start, resume or ask, given the earlier save of this level.
    pub fn first_step(&mut self, earlier: EarlierGame) -> FirstStep {
        let beside = SavePlace::Free(self.origin.clone());
        match earlier {
            EarlierGame::None => FirstStep::Start(beside),
            EarlierGame::Same(key) => FirstStep::Resume(key),
            EarlierGame::Unfinished(key, old) => FirstStep::Ask(StartOrResume {
                question: format!(
                    "A game of {} is in progress, at {}. Replace it with a new one?",
                    old.title,
                    old.progress()
                ),
                start: SavePlace::Replacing(key.clone(), self.origin.clone()),
                resume: key,
            }),
            EarlierGame::Damaged(error, spare, old) => FirstStep::Ask(StartOrResume {
                question: format!(
                    "{error}. It is left as it is. Its last good copy has {}, at {}, and can be resumed. \
                     Start a new game instead?",
                    old.title,
                    old.progress()
                ),
                start: beside,
                resume: spare,
            }),
            EarlierGame::Unavailable(error) => {
                let why = format!("{error}. It is left as it is, and this new game is saved beside it.");
                self.notice = Some(self.notice.iter().cloned().chain([why]).collect::<Vec<_>>().join(" "));
                FirstStep::Start(beside)
            }
        }
    }

    pub fn game(&self) -> Game {
        Game::new(self.level.clone(), self.seed)
    }

    pub fn playthrough(&self) -> Playthrough {
        Playthrough::with_origin(self.game(), self.origin.clone())
    }
}

pub enum FirstStep {
    Start(SavePlace),
    Resume(StoreKey),
    Ask(StartOrResume),
}

/// A question for the player: yes starts a new game, and no resumes the earlier one.
#[derive(Clone)]
pub struct StartOrResume {
    pub question: String,
    pub start: SavePlace,
    pub resume: StoreKey,
}

#[derive(Clone)]
pub enum SavePlace {
    /// The player has agreed to lose the game in this file.
    Replacing(StoreKey, Origin),
    /// Any file of this level's that holds no unfinished game.
    Free(Origin),
}

#[derive(Clone, Copy)]
pub enum Seed {
    Given(u64),
    Fresh,
    Daily,
}

impl Seed {
    /// `now` is the time since 1970 began, in UTC.
    pub fn number(self, now: Duration) -> u64 {
        match self {
            Self::Given(seed) => seed,
            // A fresh seed has at most six digits, so that it is easy to share.
            Self::Fresh => crate::dice::mix(now.as_nanos() as u64) % 1_000_000,
            // The daily seed is the date, as YYYYMMDD.
            Self::Daily => {
                let date = TimeZone::UTC.to_datetime(Timestamp::UNIX_EPOCH + now).date();
                date.year() as u64 * 10_000 + date.month() as u64 * 100 + date.day() as u64
            }
        }
    }
}
