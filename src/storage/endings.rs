//! Games that have ended: recording each result exactly once, and keeping the game for replay.
//!
//! An ending takes three writes, in this order: the save, the record, and the replay in `finished/`. If an ended game
//! has a save but no replay, the process may have been killed in between, so the last two writes are repeated. That is
//! safe, because recording the same result twice changes nothing.

use std::io::ErrorKind;

use super::backend::StoreKey;
use super::store::{Store, read_save};
use crate::game::Outcome;
use crate::save::{
    DeletedReplays, Ledger, Library, Origin, Past, Playthrough, Progress, REPLAYS_FOLDER, SaveError,
    SaveFault, Score, Scores, Summary, replay_file_name,
};

impl Store {
    pub(super) fn replays_folder(&self) -> StoreKey {
        self.folder.child(REPLAYS_FOLDER)
    }

    /// Returns the key of the replay of a game whose last turn has this hash.
    fn replay_key(&self, slot_name: &str, hash: u64) -> StoreKey {
        self.replays_folder().child(&replay_file_name(slot_name, hash))
    }

    pub fn replay_of_job(&self, hash: u64) -> StoreKey {
        self.replay_key(&Origin::Heist.slot_name(), hash)
    }

    pub(super) fn record_ending(&self, ended: &Playthrough) -> Result<(), SaveError> {
        let (game, is_won) = (ended.game(), ended.game().outcome() == Outcome::Won);
        let noted = match &ended.origin {
            Origin::Lesson(stem) if is_won => self.update(|it: &mut Progress| it.note_win(stem, game)),
            Origin::File(_) if is_won => self.update(|it: &mut Library| it.note_win(&ended.origin, game)),
            Origin::Lesson(_) | Origin::File(_) => Ok(()),
            Origin::Heist => self.update(|it: &mut Scores| it.add(Score::of(ended))),
            Origin::Job(_) | Origin::Career(_) => self.update(|it: &mut Ledger| it.note_end(ended)),
        };
        // The replay is written only once the record is, unless the record is from a newer release, which this one can
        // never update.
        if noted.as_ref().err().is_none_or(SaveError::is_newer) {
            let replay = ended.as_replay();
            self.write(&self.replay_key(&replay.origin.slot_name(), game.hash()), &replay.encode())?;
        }
        noted
    }

    /// Finishes recording the ended game in this save, if a crash or a full disk interrupted that.
    pub(super) fn recover_ending(&self, save: &StoreKey, summary: &Summary) -> Result<(), SaveError> {
        if summary.game_outcome == Outcome::Playing {
            return Ok(());
        }
        let load = || read_save(self.backend(), save, Playthrough::decode_present);
        // Formats 1 and 2 do not hold the hash.
        let hash = summary.hash.map_or_else(|| load().map(|ended| ended.game().hash()), Ok)?;
        let replay = self.replay_key(&summary.replay_slot_name, hash);
        let was_deleted =
            || self.record::<DeletedReplays>().is_ok_and(|it| it.0.contains(&replay.file_name()));
        if self.is_file(&replay) || was_deleted() {
            return Ok(());
        }
        let mut ended = load()?;
        let lost_history = ended.recall();
        self.record_ending(&ended)?;
        lost_history.map_or(Ok(()), |past| self.keep_copy(&past, &ended.origin, hash))
    }

    /// Keeps the file that a game was loaded from among the replays, byte for byte.
    pub fn keep_copy(&self, past: &Past, origin: &Origin, hash: u64) -> Result<(), SaveError> {
        self.write(&self.replay_key(&origin.slot_name(), hash), &past.file)
    }

    /// Deletes a replay. If it is a link, only the link goes. A file that is missing already is no failure.
    pub fn delete_replay(&self, replay: &StoreKey) -> Result<(), SaveError> {
        self.delete_if_there(replay)?;
        // Delete before recording the deletion, since the player may be making room on a full disk.
        self.update(|it: &mut DeletedReplays| _ = it.0.insert(replay.file_name()))
    }

    pub(super) fn delete_if_there(&self, key: &StoreKey) -> Result<(), SaveError> {
        match self.backend.delete(key) {
            Err(error) if error.kind() != ErrorKind::NotFound => Err(SaveFault::Delete(error).at(key)),
            _ => Ok(()),
        }
    }
}
