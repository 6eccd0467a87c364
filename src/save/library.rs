//! What is kept of the player's own levels: which were opened, and which were won.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Best, Origin, PathHash};
use crate::game::Game;
use crate::level::Level;

const MOST_RECENT: usize = 30;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Library {
    /// The full paths of levels and of packs, latest first.
    pub recent: Vec<String>,
    /// Every pack that has been played, so that a save can find its own again.
    packs: Vec<String>,
    /// By the name of the level's slot.
    wins: BTreeMap<String, Best>,
}

impl Library {
    pub fn note_opened(&mut self, path: &str, is_a_pack: bool) {
        self.recent.retain(|recent| recent != path);
        self.recent.insert(0, path.into());
        self.recent.truncate(MOST_RECENT);
        if is_a_pack && !self.packs.iter().any(|pack| pack == path) {
            self.packs.push(path.into());
        }
    }

    pub fn folder_of(&self, pack: PathHash) -> Option<&Path> {
        self.packs.iter().map(Path::new).find(|folder| PathHash::of(folder) == pack)
    }

    pub fn note_win(&mut self, origin: &Origin, game: &Game) {
        let win = Best::of(game, Self::map_number(game.level()));
        self.wins.entry(origin.slot_name()).and_modify(|best| best.take_in(win)).or_insert(win);
    }

    pub fn best(&self, origin: &Origin) -> Option<Best> {
        self.wins.get(&origin.slot_name()).copied()
    }

    /// A file's maps have no order, so they are told apart by their text.
    pub fn map_number(level: &Level) -> u32 {
        crc32fast::hash(level.source.text.as_bytes())
    }
}
