//! A game that is being played by a person: it saves itself, and its ending is recorded.

use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::Sender;

use super::input::Input;
use crate::game::{Command, Game, Outcome, Refusal};
use crate::generate;
use crate::level::{Lesson, Level};
use crate::save::{Autosaver, Origin, Playthrough, SaveError, Score, Slot, Store};
use crate::source::Report;
use crate::text::count;

/// A game that has yet to begin.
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

    pub fn heist(seed: u64) -> Self {
        Self { level: generate::heist(seed), seed, origin: Origin::Heist }
    }

    pub fn game(&self) -> Game {
        Game::new(self.level.clone(), self.seed)
    }

    pub fn playthrough(&self) -> Playthrough {
        Playthrough::with_origin(self.game(), self.origin.clone())
    }
}

/// A game, and the file that it is to be saved in.
pub struct Saved {
    pub playthrough: Playthrough,
    pub slot: Slot,
}

pub struct Session {
    pub playthrough: Playthrough,
    /// Why the last write failed, until one succeeds.
    pub trouble: Option<SaveError>,
    store: Store,
    autosaver: Autosaver,
    has_changed: bool,
}

impl Session {
    /// A save goes on in its own file, unless that is a spare copy or is kept for replay.
    pub fn reopen(store: &Store, path: &Path) -> Result<Saved, SaveError> {
        let is_a_copy = store.is_kept(path) || path.extension().is_some_and(|extension| extension == "bak");
        // The claim comes first, so that what is read is the last word of any other copy.
        let slot = (path.is_file() && !is_a_copy).then(|| Slot::open(path)).transpose()?;
        let playthrough = Playthrough::load(path)?;
        if playthrough.broken_past.is_some() && !is_a_copy {
            // The next save will hold only the history from here on.
            store.keep_copy(path, &playthrough)?;
        }
        Ok(Saved { slot: slot.unwrap_or_else(|| store.empty_slot(&playthrough.origin)), playthrough })
    }

    pub fn new(Saved { playthrough, slot }: Saved, store: Store, post: Sender<Input>) -> Self {
        let autosaver = Autosaver::start(slot, move |result| drop(post.send(Input::Autosaved(result))));
        Self { playthrough, trouble: None, store, autosaver, has_changed: true }
    }

    pub fn game(&self) -> &Game {
        self.playthrough.game()
    }

    pub fn is_heist(&self) -> bool {
        self.playthrough.origin == Origin::Heist
    }

    /// Whether the inspector or a rewind would cost this run its place in the scores.
    pub fn is_for_score(&self) -> bool {
        self.is_heist() && !self.playthrough.practice
    }

    pub fn mark_as_practice(&mut self) {
        self.has_changed |= !std::mem::replace(&mut self.playthrough.practice, true);
    }

    pub fn step(&mut self, command: Command) -> Result<(), Refusal> {
        self.playthrough.step(command)?;
        self.has_changed = true;
        if self.game().outcome() != Outcome::Playing {
            self.trouble = self.save_now().and(self.store.record(&self.playthrough)).err();
        }
        Ok(())
    }

    pub fn rewind_to(&mut self, turn: u32) {
        self.playthrough.rewind_to(turn);
        self.has_changed = true;
    }

    pub fn start_over(&mut self, launch: &Launch) {
        (self.playthrough, self.has_changed) = (launch.playthrough(), true);
    }

    /// The same level from its start. A heist that is known by now is practice.
    pub fn retry(&mut self) {
        let (level, seed) = (self.game().shared_level(), self.game().state().seed);
        self.start_over(&Launch { level, seed, origin: self.playthrough.origin.clone() });
        self.playthrough.practice = true;
    }

    /// Call once the player has been answered.
    pub fn save_soon(&mut self) {
        if std::mem::take(&mut self.has_changed) {
            self.autosaver.save_soon(&self.playthrough);
        }
    }

    pub fn save_now(&mut self) -> Result<(), SaveError> {
        self.has_changed = false;
        self.autosaver.save_now(&self.playthrough)
    }

    /// How the game ended, in a sentence or two.
    pub fn verdict(&self) -> Option<String> {
        let (game, state) = (self.game(), self.game().state());
        let mut verdict = match game.outcome() {
            Outcome::Playing => return None,
            Outcome::Dead => format!("You died on turn {}.", game.turn()),
            Outcome::Won => {
                let par = game.level().par().map(|par| format!(" (par {par})")).unwrap_or_default();
                let seen = if state.sightings == 0 {
                    "unseen".into()
                } else {
                    format!("seen {}", count(state.sightings, "time"))
                };
                format!("You won in {}{par}, {seen}.", count(game.turn(), "turn"))
            }
        };
        if self.is_heist() {
            let parts =
                Score::parts(&self.playthrough).map(|(name, points)| format!("{name} {points}")).join(", ");
            let practice = if self.playthrough.practice { ", as practice" } else { "" };
            verdict += &format!(" Score {}{practice}: {parts}.", Score::of(&self.playthrough).points);
        }
        Some(verdict)
    }
}

/// A panic unwinds through here, so the autosaver still gets the last turn.
impl Drop for Session {
    fn drop(&mut self) {
        self.save_soon();
    }
}
