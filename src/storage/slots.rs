//! Save slots: which file a game is saved in, and which earlier game a new one would displace.
//!
//! A level's first slot is `NAME.save`. If that cannot be used, the game takes `NAME-2.save`, and so on.

use super::backend::{FileLock, LockMode, StoreKey};
use super::store::{Store, read_save};
use crate::game::Outcome;
use crate::save::{Attempt, Ledger, Origin, Playthrough, SaveError, SaveFault, Summary, Writer};
use crate::text::numbered;

/// The file that one running game writes.
pub struct Slot {
    pub key: StoreKey,
    /// The lock on the file. It is `None` while the folder cannot be written, and then each write tries again.
    lock: Option<FileLock>,
}

/// A save, as a menu lists it.
pub struct Listing {
    pub key: StoreKey,
    pub summary: Result<Summary, SaveError>,
    /// The last good copy of a damaged save.
    pub spare: Option<(StoreKey, Summary)>,
}

impl Listing {
    /// Whether the save opens, and its game has been won or lost.
    pub fn is_over(&self) -> bool {
        self.summary.as_ref().is_ok_and(|it| it.outcome != Outcome::Playing)
    }
}

/// The game that the player has asked to begin.
pub struct WantedGame {
    pub origin: Origin,
    pub attempt: Option<Attempt>,
    /// The player named no seed, so a career in progress is the one that they mean.
    pub accepts_any_career: bool,
}

/// The earlier save, if any, that a new game would collide with.
pub enum EarlierGame {
    None,
    /// The save holds the very game that was asked for.
    Same(StoreKey),
    /// The save holds an unfinished game, which must not be replaced without asking.
    Unfinished(StoreKey, Summary),
    /// The save does not open, but its spare copy does.
    Damaged(SaveError, StoreKey, Summary),
    /// The save does not open, or another running copy of the game is using it.
    Unavailable(SaveError),
}

impl Slot {
    /// Releases the lock until the next write, so that the file can be opened again.
    pub(super) fn release(&mut self) {
        self.lock = None;
    }

    pub(super) fn write(&mut self, store: &Store, bytes: &[u8]) -> Result<(), SaveError> {
        if self.lock.is_none() {
            self.lock = Some(store.lock(&self.key, LockMode::Try)?);
        }
        store.write(&self.key, bytes)?;
        store.write(&store.spare_of(&self.key), bytes)
    }
}

impl Store {
    /// The saves in the data folder, latest first.
    pub fn saves(&self) -> impl Iterator<Item = Listing> {
        self.saves_in(&self.folder).map(|key| self.listing(key))
    }

    /// The games kept for replay, latest first.
    pub fn replays(&self) -> impl Iterator<Item = Listing> {
        self.saves_in(&self.replays_folder()).map(|key| self.listing(key))
    }

    fn saves_in(&self, folder: &StoreKey) -> impl Iterator<Item = StoreKey> + use<'_> {
        let keys = self.backend.list(folder).unwrap_or_default();
        keys.into_iter().filter(|key| key.file_name().ends_with(".save") && self.is_file(key))
    }

    fn summary(&self, key: &StoreKey) -> Result<Summary, SaveError> {
        read_save(self.backend(), key, Summary::decode)
    }

    pub fn listing(&self, key: StoreKey) -> Listing {
        let summary = self.summary(&key);
        let is_damaged = summary.as_ref().is_err_and(|error| matches!(error.fault, SaveFault::Damaged(_)));
        let spare = is_damaged.then(|| self.spare_of(&key));
        let spare = spare.and_then(|spare| self.summary(&spare).ok().map(|summary| (spare, summary)));
        Listing { key, summary, spare }
    }

    /// Records each game that ended but was not recorded. One that fails is tried again at the next start.
    pub fn recover_endings(&self) {
        for Listing { key, summary, .. } in self.saves() {
            let _ = summary.and_then(|summary| self.recover_ending(&key, &summary));
        }
    }

    /// The saves in one level's slots, latest first.
    fn slots_of(&self, origin: &Origin) -> impl Iterator<Item = Listing> {
        let name = origin.slot_name();
        let is_its_slot = move |key: &StoreKey| {
            let file = key.file_name();
            let suffix = file.strip_prefix(&name).and_then(|rest| rest.strip_suffix(".save"));
            let is_numbered = |it: &str| it.strip_prefix('-').is_some_and(|it| it.parse::<u16>().is_ok());
            suffix.is_some_and(|suffix| suffix.is_empty() || is_numbered(suffix))
        };
        self.saves_in(&self.folder).filter(is_its_slot).map(|key| self.listing(key))
    }

    pub fn earlier_game(&self, wanted: &WantedGame) -> EarlierGame {
        // Slots are listed latest first. An unreadable save is skipped if the player has finished a game since, because
        // they were told about it then.
        let mut has_been_told = false;
        for Listing { key, summary, spare } in self.slots_of(&wanted.origin) {
            let old = match (summary, spare) {
                (Ok(old), _) => old,
                (Err(_), _) if has_been_told => continue,
                (Err(error), Some((spare, old))) if old.is_under_way() => {
                    return EarlierGame::Damaged(error, spare, old);
                }
                (Err(error), _) => return EarlierGame::Unavailable(error),
            };
            has_been_told |= old.outcome != Outcome::Playing;
            let has_its_seed = wanted.attempt.is_some() && wanted.attempt == old.attempt;
            let is_same = match old.career {
                _ if old.outcome != Outcome::Playing => false,
                Some(_) => has_its_seed || wanted.accepts_any_career && old.is_under_way(),
                None => has_its_seed && !old.is_under_way(),
            };
            if is_same || old.is_under_way() {
                return match self.open_slot(&key) {
                    Err(in_use) => EarlierGame::Unavailable(in_use),
                    Ok(_) if is_same => EarlierGame::Same(key),
                    Ok(_) => EarlierGame::Unfinished(key, old),
                };
            }
        }
        EarlierGame::None
    }

    /// Takes this file as the game's slot. It fails only if another running copy of the game has the file.
    pub fn open_slot(&self, key: &StoreKey) -> Result<Slot, SaveError> {
        match self.lock(key, LockMode::Try) {
            Err(error) if matches!(error.fault, SaveFault::InUse) => Err(error),
            lock => Ok(Slot { key: key.clone(), lock: lock.ok() }),
        }
    }

    /// The level's first slot that can be written without losing anything.
    pub fn free_slot(&self, origin: &Origin) -> Slot {
        let is_free = |key: &StoreKey| {
            let is_done_with = |old: Summary| !old.is_under_way() && self.recover_ending(key, &old).is_ok();
            self.backend.kind(key).is_none() || self.summary(key).is_ok_and(is_done_with)
        };
        let name = origin.slot_name();
        let keys = numbered(&name).map(|name| self.folder.child(&format!("{name}.save")));
        let mut slots = keys.filter_map(|key| self.open_slot(&key).ok());
        slots.find(|slot| is_free(&slot.key)).expect("there is always another number")
    }

    /// Returns the key for an imported save: the slot that already holds the same bytes, or else a free one.
    #[cfg(any(feature = "internals", target_arch = "wasm32"))]
    pub fn place_to_import(&self, save: &[u8]) -> Result<StoreKey, SaveFault> {
        let origin = Playthrough::decode_present(save)?.origin;
        let holds_it = |key: &StoreKey| self.backend.read(key, u64::MAX).is_ok_and(|stored| stored == save);
        Ok(self.saves().map(|it| it.key).find(holds_it).unwrap_or_else(|| self.free_slot(&origin).key))
    }

    /// Deletes a save and its spare copy, unless a game is being played in it.
    #[cfg(any(feature = "internals", target_arch = "wasm32"))]
    pub fn delete_save(&self, key: &StoreKey) -> Result<(), SaveError> {
        let slot = self.open_slot(key)?;
        self.delete_if_there(&self.spare_of(&slot.key)).and(self.delete_if_there(&slot.key))
    }

    /// Opens a save to resume it, without replaying its history. The game keeps saving to the same file, unless that is
    /// a spare copy or a replay.
    pub fn reopen(&self, key: &StoreKey) -> Result<(Playthrough, Slot), SaveError> {
        let resolved = self.backend.resolve(key);
        let is_a_copy = resolved.file_name().ends_with(".bak")
            || self.backend.parent(&resolved) == Some(self.backend.resolve(&self.replays_folder()));
        // The lock comes first, so that no other copy of the game writes after the file is read.
        let slot = (self.is_file(key) && !is_a_copy).then(|| self.open_slot(key)).transpose()?;
        let mut playthrough = self.load_present(key)?;
        if slot.is_some() && playthrough.writer == Some(Writer::Game) {
            // This records the endings of games that are saved outside the data folder.
            let _ = self.summary(key).and_then(|summary| self.recover_ending(key, &summary));
        }
        // Resuming a copy counts as practice, since a player could otherwise go back to one after each mistake.
        playthrough.practice |=
            is_a_copy && playthrough.has_a_rank_to_lose() && !self.is_last_good_copy(&resolved, &playthrough);
        let slot = slot.unwrap_or_else(|| self.free_slot(&playthrough.origin));
        Ok((playthrough, slot))
    }

    /// Whether `copy` is the spare of a damaged save, and no readable slot holds the same attempt.
    fn is_last_good_copy(&self, copy: &StoreKey, game: &Playthrough) -> bool {
        let slots: Vec<Listing> = self.slots_of(&game.origin).collect();
        slots.iter().any(|slot| slot.spare.as_ref().is_some_and(|spare| spare.0 == *copy))
            && !slots.iter().any(|slot| slot.summary.as_ref().is_ok_and(|it| it.attempt == game.attempt()))
    }

    /// Opens a save with its whole history.
    pub fn load(&self, key: &StoreKey) -> Result<Playthrough, SaveError> {
        let mut playthrough = self.load_present(key)?;
        playthrough.recall();
        Ok(playthrough)
    }

    /// Opens a save without replaying its history. A ranked game becomes practice if the ledger shows its attempt as
    /// spent.
    pub fn load_present(&self, key: &StoreKey) -> Result<Playthrough, SaveError> {
        let mut playthrough = read_save(self.backend(), key, Playthrough::decode_present)?;
        let is_spent = |attempt| self.record::<Ledger>().is_ok_and(|ledger| ledger.is_spent(attempt));
        playthrough.practice |=
            playthrough.has_a_rank_to_lose() && playthrough.attempt().is_some_and(is_spent);
        Ok(playthrough)
    }
}
