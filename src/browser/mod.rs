//! The browser as a platform: local storage, long tasks in a worker, and frames for a canvas.
//!
//! The page's script is in `web/src`, and `web/src/protocol.ts` has the types of the JSON that passes between the two.

mod driver;
mod editor;
mod exports;
mod frame;
mod link;
mod local_storage;
mod opening;
mod tasks;
mod worker;
