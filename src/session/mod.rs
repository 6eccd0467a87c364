//! What a player can ask for, whatever the front end. The screen and plain play both send an
//! [`Intent`] to one [`Session`], show its [`Reply`], and draw only from its [`View`].

mod advice;
mod asking;
mod career;
mod career_words;
pub mod chart;
mod ending;
mod hideout;
mod intent;
mod launch;
mod library;
mod outbox;
mod play;
mod review;
mod tasks;
mod travel;
mod travelling;
mod tuning;
mod view;

pub use advice::Advice;
pub use hideout::{Choice, Hideout, Offer};
pub use intent::{Intent, Reply};
pub use launch::{FirstStep, Launch, SavePlace, Seed, StartOrResume};
pub use library::{Address, Glance, LevelAddress, List, ListAddress, Row};
pub use outbox::{Outbox, Receipt, TaskId, Ticket};
pub use play::Session;
pub use review::{Milestone, Review};
pub use tasks::{Answer, Edit, Effect, News, Order, Shelf, Task};
pub use travel::Journey;
pub use view::{Message, Moment, View};
