//! Decides, for each task, whether input waits for it to finish.

use crate::session::Task;

/// How the terminal runs a task.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    /// The task is done before the next effect is carried out.
    AtOnce,
    /// The task may be slow. The next key waits a moment for it, so that typing ahead is safe.
    Awaited,
    /// No key waits for the task.
    Background,
    /// Only one such task runs at a time, and of those that are waiting only the latest is kept.
    Preview,
}

impl Pace {
    pub fn of(task: &Task) -> Self {
        match task {
            Task::Career(_)
            | Task::WasTried(_)
            | Task::FindGame(_)
            | Task::SaveNow
            | Task::ReadMenuData
            | Task::ListSaves
            | Task::DeleteReplay(_)
            | Task::Prefer(_)
            | Task::ReadIntroduced
            | Task::ReadScores => Self::AtOnce,
            Task::Heist(_)
            | Task::Hint(_)
            | Task::WayOut(_)
            | Task::LoadKept(_)
            | Task::LoadReplay(_)
            | Task::Resume(_)
            | Task::List(_)
            | Task::FindPath(..)
            | Task::OpenLevel(_)
            | Task::OpenNext(_)
            | Task::ListReplays => Self::Awaited,
            Task::Offer(_) | Task::Recall(_) => Self::Background,
            Task::LevelPreview(_) | Task::Preview(..) => Self::Preview,
        }
    }
}
