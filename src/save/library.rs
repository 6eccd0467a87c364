//! What is kept of the player's own levels: which were opened, and which were won.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Best, Origin};
use crate::game::Game;
use crate::source::Source;

const MAX_RECENT: usize = 30;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Library {
    /// The full paths of levels and of packs, latest first.
    pub recent: Vec<String>,
    /// The path of every pack that has been played, so that a save can find its pack from the hash of the path.
    pub packs: Vec<String>,
    /// The best win of each level, by the name of the level's save slot.
    wins: BTreeMap<String, Best>,
}

impl Library {
    pub fn note_opened(&mut self, path: &str, is_a_pack: bool) {
        self.recent.retain(|recent| recent != path);
        self.recent.insert(0, path.into());
        self.recent.truncate(MAX_RECENT);
        if is_a_pack && !self.packs.iter().any(|pack| pack == path) {
            self.packs.push(path.into());
        }
    }

    pub fn note_win(&mut self, origin: &Origin, game: &Game) {
        let win = Best::of(game, Self::map_number(&game.level().source));
        self.wins.entry(origin.slot_name()).and_modify(|best| best.take_in(win)).or_insert(win);
    }

    /// The best win of a level file. A file that has been moved is recognised by its name and its `map_number`.
    pub fn best(&self, origin: &Origin, map_number: impl FnOnce() -> Option<u32>) -> Option<Best> {
        let slot = origin.slot_name();
        let stem_of = |slot: &str| slot.rsplit_once('-').map(|parts| parts.0.to_owned());
        self.wins.get(&slot).copied().or_else(|| {
            let mut namesakes = self.wins.iter().filter(|win| stem_of(win.0) == stem_of(&slot)).peekable();
            let map = namesakes.peek().and_then(|_| map_number())?;
            namesakes.map(|win| *win.1).filter(|best| best.map == map).min_by_key(|best| best.turns)
        })
    }

    /// Identifies one version of a level file by a checksum of its text.
    pub fn map_number(source: &Source) -> u32 {
        crc32fast::hash(source.text.as_bytes())
    }
}
