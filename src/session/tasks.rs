//! What the session and the screens ask of the outside world, and its answers, as plain data. `host` carries it out.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::advice::Advice;
use super::launch::{Launch, SavePlace, Seed};
use super::library::{Address, LevelAddress, LevelPreview, List, ListAddress, ListRow};
use crate::game::{Command, Game, Insight};
use crate::generate::{Heist, Place, Terms, Tier};
use crate::save::{
    Attempt, Introduced, Ledger, Origin, Past, Playthrough, Preferences, Progress, SaveError, Scores,
    Snapshot,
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
    /// The ranked attempt at this seed has begun. Record that with the next save.
    Begun(Attempt),
    /// This thing has been explained to the player. Record that with the next save.
    Introduced(String),
    /// Write the last change now.
    Flush,
    /// The game has ended. Note its result, and keep it for replay.
    Ended(Box<Playthrough>),
    /// Back up the old save, since the next one will lack this history. The number is the hash of the saved state.
    KeepCopy(Arc<Past>, Origin, u64),
    /// The player has left the game, and its file is free for others.
    StopSaving,
}

/// Work for the host, which replies with a [`TaskAnswer`].
pub enum Task {
    Heist(JobRequest),
    Career(Seed),
    /// Make one of the jobs on a career's board.
    Offer(Terms),
    /// Ask whether this seed has been played before.
    WasTried(Attempt),
    /// Load the replay of a career's job, given the hash of the job's final state.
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
    ReadIntroduced,
    /// Find the level file or the folder that a typed path names. A relative path starts from the given folder.
    FindPath(String, StoreKey),
    /// Store these preferences, on top of those that are stored already.
    Prefer(Preferences),
}

/// The player's request for one generated job, outside a career.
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
    Offer(Box<Heist>),
    WasTried(bool),
    Introduced(Introduced),
    Path(Result<Address, Report>),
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

/// The stored data that the main menu is built from.
pub struct MenuData {
    pub progress: Result<Progress, SaveError>,
    /// The latest save that is not of a finished game.
    pub latest: Option<Listing>,
    /// The career in progress, whether or not it is the latest save.
    pub career: Option<Listing>,
    pub daily_seed: u64,
    /// The packs that are installed in the data folder.
    pub packs: Vec<ListRow>,
    pub has_recent: bool,
    /// The folder that "Open a level" begins in.
    pub last_folder: StoreKey,
}

/// An event that a front end receives from the host, as opposed to input from the player.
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

/// Given to whoever runs a task: it names the task, and says whether the task has been cancelled.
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
