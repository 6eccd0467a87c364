//! The save folder: a slot for each level, and the finished games.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

use super::disk::{self, Claim};
use crate::save::{Fault, Listing, Origin, Past, Playthrough, SaveError, Summary};

const FINISHED: &str = "finished";

#[derive(Clone, Debug)]
pub struct Store {
    pub folder: PathBuf,
}

/// The file that one running game writes.
#[derive(Debug)]
pub struct Slot {
    pub path: PathBuf,
    /// `None` while the folder cannot be written, in which case each write tries again.
    claim: Option<Claim>,
}

impl Store {
    /// `given`, else `$LASTKNOWN_SAVES`, else the platform's data folder.
    pub fn locate(given: Option<PathBuf>) -> Self {
        let from_env =
            || std::env::var_os("LASTKNOWN_SAVES").filter(|value| !value.is_empty()).map(PathBuf::from);
        let platform = || {
            etcetera::base_strategy::choose_native_strategy()
                .ok()
                .map(|base| base.data_dir().join("lastknown"))
        };
        Self { folder: given.or_else(from_env).or_else(platform).unwrap_or_else(|| "saves".into()) }
    }

    /// The slots, latest first.
    pub fn saves(&self) -> impl Iterator<Item = Listing> + use<> {
        latest_first(&self.folder).into_iter().map(Listing::read)
    }

    /// The games kept for replay, latest first.
    pub fn finished(&self) -> impl Iterator<Item = Listing> + use<> {
        latest_first(&self.folder.join(FINISHED)).into_iter().map(Listing::read)
    }

    /// The level's own slot, or the next beside it if that is in use or holds a save that does not
    /// open. With it comes any game in it that is begun and unfinished, which must not be replaced without asking.
    pub fn slot_for(&self, origin: &Origin) -> (Slot, Option<Summary>) {
        self.first_slot(origin, true)
    }

    /// A slot with no unfinished game in it, for a game that must replace none.
    pub fn empty_slot(&self, origin: &Origin) -> Slot {
        self.first_slot(origin, false).0
    }

    fn first_slot(&self, origin: &Origin, may_be_in_play: bool) -> (Slot, Option<Summary>) {
        disk::sweep(&self.folder);
        let mut number = 0;
        loop {
            number += 1;
            let suffix = if number == 1 { String::new() } else { format!("-{number}") };
            let path = self.folder.join(format!("{}{suffix}.save", origin.slot_name()));
            let Ok(slot) = Slot::open(&path) else { continue };
            match path.exists().then(|| summarise(&path)) {
                Some(Ok(summary)) if !summary.is_under_way() => {
                    return (slot, None);
                }
                Some(Ok(summary)) if may_be_in_play => return (slot, Some(summary)),
                Some(_) => {}
                None => return (slot, None),
            }
        }
    }

    /// A save goes on in its own file, unless that is a spare copy or is kept for replay. Its past is still to be recalled.
    pub fn reopen(&self, path: &Path) -> Result<(Playthrough, Slot), SaveError> {
        let is_a_copy = self.is_kept(path) || disk::target_of(path).extension().is_some_and(|it| it == "bak");
        // The claim comes first, so that what is read is the last word of any other copy.
        let slot = (path.is_file() && !is_a_copy).then(|| Slot::open(path)).transpose()?;
        let mut playthrough = self.load_present(path)?;
        // A copy could be gone back to after a mistake.
        playthrough.practice |= is_a_copy && playthrough.has_secrets();
        let slot = slot.unwrap_or_else(|| self.empty_slot(&playthrough.origin));
        Ok((playthrough, slot))
    }

    pub fn keep_finished(&self, playthrough: &Playthrough) -> Result<(), SaveError> {
        let kept = playthrough.for_keeping();
        disk::write(&self.kept_path(&kept), &kept.encode())
    }

    pub fn load(&self, path: &Path) -> Result<Playthrough, SaveError> {
        let mut playthrough = self.load_present(path)?;
        playthrough.recall();
        Ok(playthrough)
    }

    /// A game bears the mark of practice here too if it has lost its rank elsewhere.
    fn load_present(&self, path: &Path) -> Result<Playthrough, SaveError> {
        let mut playthrough = Playthrough::load_present(path)?;
        let is_spent = |attempt| self.ledger().is_ok_and(|ledger| ledger.is_spent(attempt));
        playthrough.practice |= playthrough.has_secrets() && playthrough.attempt().is_some_and(is_spent);
        Ok(playthrough)
    }

    /// The job whose last turn has this hash.
    pub fn kept_job(&self, hash: u64) -> PathBuf {
        self.kept_as(&Origin::Heist, hash)
    }

    /// Keeps the file that a game was loaded from, byte for byte, among those for replay.
    pub fn keep_copy(&self, past: &Past, origin: &Origin, hash: u64) -> Result<(), SaveError> {
        disk::write(&self.kept_as(origin, hash), &past.file)
    }

    fn kept_path(&self, playthrough: &Playthrough) -> PathBuf {
        self.kept_as(&playthrough.origin, playthrough.game().hash())
    }

    fn kept_as(&self, origin: &Origin, hash: u64) -> PathBuf {
        self.folder.join(FINISHED).join(format!("{}-{hash:016x}.save", origin.slot_name()))
    }

    /// Whether this is one of the games kept for replay, which play must not write over.
    fn is_kept(&self, path: &Path) -> bool {
        let folder = |path: &Path| path.canonicalize().ok();
        folder(path).is_some_and(|path| path.parent() == folder(&self.folder.join(FINISHED)).as_deref())
    }
}

/// Of a link, only the link goes. A file that has gone already is no failure.
pub fn delete(path: &Path) -> Result<(), SaveError> {
    match fs::remove_file(path) {
        Err(error) if error.kind() != ErrorKind::NotFound => Err(Fault::Delete(error).at(path)),
        _ => Ok(()),
    }
}

fn latest_first(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut saves: Vec<PathBuf> =
        paths.filter(|path| path.extension().is_some_and(|it| it == "save") && path.is_file()).collect();
    saves.sort_by_cached_key(|path| {
        (std::cmp::Reverse(path.metadata().and_then(|it| it.modified()).ok()), path.clone())
    });
    saves
}

fn summarise(path: &Path) -> Result<Summary, SaveError> {
    disk::read(path).and_then(|bytes| Summary::decode(&bytes)).map_err(|fault| fault.at(path))
}

impl Listing {
    pub fn read(path: PathBuf) -> Self {
        let summary = summarise(&path);
        let is_damaged = summary.as_ref().is_err_and(|error| matches!(error.fault, Fault::Damaged(_)));
        let spare = is_damaged
            .then(|| disk::spare_of(&path))
            .and_then(|spare| Some((summarise(&spare).ok()?, spare)));
        Self { path, summary, spare: spare.map(|(summary, path)| (path, summary)) }
    }
}

impl Slot {
    /// It fails only if another copy of the game has the file.
    pub fn open(path: &Path) -> Result<Self, SaveError> {
        match Claim::take(path) {
            Err(Fault::InUse) => Err(Fault::InUse.at(path)),
            claim => Ok(Self { path: path.to_owned(), claim: claim.ok() }),
        }
    }

    /// Gives the file up until the next write, so that it can be opened afresh.
    pub fn release(&mut self) {
        self.claim = None;
    }

    pub(super) fn write(&mut self, bytes: &[u8]) -> Result<(), SaveError> {
        if self.claim.is_none() {
            self.claim = Some(Claim::take(&self.path).map_err(|fault| fault.at(&self.path))?);
        }
        disk::write_with_spare(&self.path, bytes)
    }
}
