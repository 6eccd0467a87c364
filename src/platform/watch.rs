//! `play --watch`: reloads a level whenever its file changes.

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::thread;
use std::time::Duration;

use super::input::InputSender;
use super::threads;
use crate::level::Level;
use crate::session::{Edit, Launch, LevelPreview, News};
use crate::source::Source;

const INTERVAL: Duration = Duration::from_millis(100);

/// Polls the file by its path, which works with editors that replace it, with links and with network folders. A change
/// counts once two reads agree, so that a half-written file is not loaded.
pub fn watch(path: PathBuf, seed: Option<u64>, first: &Launch, post: InputSender) {
    let (origin, mut loaded) = (first.origin.clone(), Ok(first.level.source.text.clone()));
    let mut last_read = loaded.clone();
    threads::spawn(move || {
        loop {
            thread::sleep(INTERVAL);
            let source = Source::read(&path);
            let read = source.clone().map(|source| source.text);
            if read == last_read && read != loaded {
                loaded = read.clone();
                let level = source.and_then(Level::read);
                let level = level.map(|level| Launch::new(level, seed, origin.clone()));
                let level = level.map(|launch| LevelPreview::of(launch, &AtomicBool::new(false)));
                if !post.news(News::Edited(Box::new(Edit { origin: origin.clone(), level }))) {
                    return;
                }
            }
            last_read = read;
        }
    });
}
