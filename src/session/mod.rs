//! What a player can ask for, whatever the front end. The screen and plain play both send an
//! [`Intent`] to one [`Session`], show its [`Reply`], and draw only from its [`View`].

mod advice;
pub mod chart;
mod hideout;
mod intent;
mod launch;
mod library;
mod outbox;
mod play;
mod review;
mod tasks;
mod travel;
mod view;

pub use advice::Advice;
pub use hideout::{Choice, Hideout, Offer};
pub use intent::{Intent, Reply};
pub use launch::{FirstStep, Launch, SavePlace, Seed, StartOrResume};
pub use library::{Address, LevelAddress, LevelPreview, List, ListAddress, ListRow};
pub use outbox::{Outbox, Ticket};
pub use play::Session;
pub use review::{Milestone, Review};
pub use tasks::{Edit, Effect, JobRequest, MenuData, News, Task, TaskAnswer, TaskHandle, TaskId};
pub use travel::Journey;
pub use view::{LogMessage, Moment, View};
