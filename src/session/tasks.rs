//! What the session and the screens want of the world outside, as data. `host` carries it out.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::advice::Advice;
use super::launch::{Launch, SavePlace, Seed};
use super::library::{LevelAddress, LevelPreview, List, ListAddress, ListRow};
use crate::game::{Command, Game, Insight};
use crate::generate::{Heist, Place, Terms, Tier};
use crate::save::{
    Attempt, Ledger, Origin, Past, Playthrough, Preferences, Progress, SaveError, Scores, Snapshot,
};
use crate::source::Report;
use crate::storage::{EarlierGame, Listing, StoreKey, WantedGame};
use crate::timeline::{Preview, Timeline};

pub enum Effect {
    Start(Task, TaskHandle),
    /// From here on, the game is saved in this place.
    SaveIn(SavePlace),
    /// The game has changed. Write it soon, and before the program ends.
    Changed(Box<Snapshot>),
    /// The ranked try at this seed is under way. Note that with the next save.
    Begun(Attempt),
    /// Write the last change now.
    Flush,
    /// The game has ended. Note its result, and keep it for replay.
    Ended(Box<Playthrough>),
    /// The next save will lack this history. The hash is of the turn that it was saved at.
    KeepCopy(Arc<Past>, Origin, u64),
    /// The player has left the game, and its file is free for others.
    StopSaving,
}

/// Work that has an answer.
pub enum Task {
    Heist(JobRequest),
    Career(Seed),
    Board(Vec<Terms>),
    /// Ask whether this seed has been played before.
    WasTried(Attempt),
    /// A job of a career, by the hash of its last turn.
    LoadKept(u64),
    Hint(Box<Game>),
    /// Work out what this use of a tool would change, for a player with this insight.
    Preview(Box<Game>, Insight, Command),
    WayOut(Box<Timeline>),
    /// Load a save, and go on saving there.
    Resume(StoreKey),
    /// Replay the history of a resumed game.
    Recall(Arc<Past>),
    LoadReplay(StoreKey),
    /// Look for an unfinished game that a new one would replace.
    FindGame(WantedGame),
    SaveNow,
    ReadMenuData,
    List(ListAddress),
    LevelPreview(LevelAddress),
    OpenLevel(LevelAddress),
    /// Open the next level of this one's pack.
    OpenNext(Origin),
    ListSaves,
    ListReplays,
    DeleteReplay(StoreKey),
    ReadScores,
    /// Keep this choice with those made before.
    Prefer(Preferences),
}

/// A job on its own, as it is asked for.
#[derive(Clone, Copy)]
pub struct JobRequest {
    pub seed: Seed,
    pub tier: Tier,
    pub place: Option<Place>,
}

impl JobRequest {
    pub fn any(tier: Tier) -> Self {
        Self { seed: Seed::Fresh, tier, place: None }
    }

    pub fn terms(self, seed: u64) -> Terms {
        Terms::of_one_job(seed, self.tier, self.place)
    }
}

pub enum TaskAnswer {
    Launch(Launch),
    Board(Vec<Heist>),
    WasTried(bool),
    Hint(Advice),
    Preview(Box<Preview>),
    /// The latest turn from which the solver wins.
    WayOut(Option<u32>),
    Loaded(Result<Box<Playthrough>, SaveError>),
    /// The history that [`Task::Recall`] replayed.
    Recalled(Box<Timeline>),
    Found(EarlierGame),
    Saved(Result<(), SaveError>),
    Deleted(Result<(), SaveError>),
    MenuData(Box<MenuData>),
    List(Result<List, Report>),
    LevelPreview(Box<Result<LevelPreview, Report>>),
    /// `None` after the last level of a pack.
    Opened(Result<Option<Launch>, Report>),
    Listings(Vec<Listing>),
    Scores(Result<(Ledger, Scores), SaveError>),
}

/// What the main menu is made from.
pub struct MenuData {
    pub progress: Result<Progress, SaveError>,
    /// The latest save that is not of a finished game.
    pub latest: Option<Listing>,
    pub daily_seed: u64,
    /// Those in the data folder.
    pub packs: Vec<ListRow>,
    pub has_recent: bool,
}

/// What comes from outside, but not from the player.
pub enum News {
    Answer(TaskId, TaskAnswer),
    /// Writing has failed, or has worked again after failing.
    Saving(Result<(), SaveError>),
    /// The level file that is being watched has changed.
    Edited(Box<Edit>),
}

pub struct Edit {
    pub origin: Origin,
    pub level: Result<LevelPreview, Report>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TaskId(pub(super) u64);

/// The worker's half of a task.
#[derive(Clone)]
pub struct TaskHandle {
    pub id: TaskId,
    pub called_off: Arc<AtomicBool>,
}

impl TaskHandle {
    pub fn is_called_off(&self) -> bool {
        self.called_off.load(Ordering::Relaxed)
    }
}
