//! What is stored where, and when: save slots, records, replays and folders of levels.
//!
//! All of it goes through a [`Backend`], which maps keys to bytes. `platform` has the one for a disk.

mod autosave;
mod backend;
mod endings;
mod folders;
#[cfg(feature = "internals")]
mod memory;
mod records;
mod slots;
mod store;

pub use autosave::Autosave;
pub use backend::{Backend, EntryKind, FileLock, LockMode, StoreKey};
pub use folders::Pack;
#[cfg(feature = "internals")]
pub use memory::MemoryBackend;
pub use slots::{EarlierGame, Listing, Slot, WantedGame};
pub use store::{Store, read_source};
#[cfg(not(target_arch = "wasm32"))]
pub use {
    folders::{Folder, no_levels},
    store::read_save,
};
