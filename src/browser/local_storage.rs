//! The browser's `localStorage` as a storage backend.
//!
//! A file is one item: the time at which it was written, a colon, and its deflated bytes in base64. A folder is only a
//! prefix of keys. The page's script keeps the locks in step with Web Locks, which a closed tab gives up by itself.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, ErrorKind};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use base64::prelude::{BASE64_STANDARD, Engine};
use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec;
use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

use crate::storage::{Backend, EntryKind, FileLock, LockMode, StoreKey};

/// In Chromium, all `file://` pages share one `localStorage`, so the game's items have a prefix.
const PREFIX: &str = "lastknown:";
/// The folder of the player's own levels, which is also the working folder.
pub const LEVELS: &str = "levels";
/// Deflate's quickest level, since the game is saved after every move.
const QUICKEST: u8 = 1;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = localStorage, js_name = getItem, catch)]
    fn get_item(name: &str) -> Result<Option<String>, JsValue>;
    #[wasm_bindgen(js_namespace = localStorage, js_name = setItem, catch)]
    fn set_item(name: &str, value: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(js_namespace = localStorage, js_name = removeItem, catch)]
    fn remove_item(name: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(js_namespace = localStorage, js_name = key, catch)]
    fn item_name(index: u32) -> Result<Option<String>, JsValue>;
    /// The milliseconds since 1970.
    #[wasm_bindgen(js_namespace = Date)]
    pub fn now() -> f64;
}

#[derive(Clone, Default)]
pub struct LocalStorage(Arc<Mutex<TabState>>);

#[derive(Default)]
struct TabState {
    /// The keys that this tab has locked, each with the item that it last saw there.
    locked: BTreeMap<String, Option<String>>,
    locked_elsewhere: BTreeSet<String>,
    /// Files that last only as long as the tab.
    in_memory: BTreeMap<String, Vec<u8>>,
    last_write_time: u64,
}

fn stored(key: &str) -> Option<String> {
    get_item(&format!("{PREFIX}{key}")).ok().flatten()
}

fn stored_keys() -> impl Iterator<Item = String> {
    (0..)
        .map_while(|index| item_name(index).ok().flatten())
        .filter_map(|it| Some(it.strip_prefix(PREFIX)?.into()))
}

fn write_time(key: &str) -> Option<u64> {
    stored(key)?.split_once(':')?.0.parse().ok()
}

fn no_room(_: JsValue) -> io::Error {
    io::Error::new(ErrorKind::StorageFull, "the browser's storage is full, or is turned off")
}

impl LocalStorage {
    fn tab(&self) -> MutexGuard<'_, TabState> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn locked_keys(&self) -> Vec<String> {
        self.tab().locked.keys().cloned().collect()
    }

    pub fn set_locked_elsewhere(&self, keys: BTreeSet<String>) {
        self.tab().locked_elsewhere = keys;
    }

    /// Makes a file readable until the tab closes, or until it is written.
    pub fn keep_in_memory(&self, key: &StoreKey, bytes: &[u8]) {
        self.tab().in_memory.insert(key.to_string(), bytes.to_vec());
    }

    /// Writes a file. If there is no room it is kept in memory, so that it can still be played and downloaded.
    pub fn write_or_keep(&self, key: &StoreKey, bytes: &[u8]) -> io::Result<()> {
        self.write(key, bytes).inspect_err(|_| self.keep_in_memory(key, bytes))
    }

    /// The keys of all files in a folder, at any depth.
    pub fn files_below(&self, folder: &str) -> BTreeSet<String> {
        let prefix = format!("{folder}/");
        let in_memory: Vec<String> = self.tab().in_memory.keys().cloned().collect();
        stored_keys().chain(in_memory).filter(|key| key.starts_with(&prefix)).collect()
    }
}

struct HeldLock(LocalStorage, String);

impl Drop for HeldLock {
    fn drop(&mut self) {
        self.0.tab().locked.remove(&self.1);
    }
}

impl Backend for LocalStorage {
    fn kind(&self, key: &StoreKey) -> Option<EntryKind> {
        let key = key.to_string();
        if self.tab().in_memory.contains_key(&key) || stored(&key).is_some() {
            return Some(EntryKind::File);
        }
        (key == LEVELS || !self.files_below(&key).is_empty()).then_some(EntryKind::Folder)
    }

    fn read(&self, key: &StoreKey, most: u64) -> io::Result<Vec<u8>> {
        let key = key.to_string();
        let in_memory = self.tab().in_memory.get(&key).cloned();
        let mut bytes = match in_memory {
            Some(bytes) => bytes,
            None => {
                let item = stored(&key).ok_or(ErrorKind::NotFound)?;
                let deflated = item.split_once(':').and_then(|(_, text)| BASE64_STANDARD.decode(text).ok());
                // An item that does not unpack is returned as it is, so that it counts as a damaged file.
                deflated.and_then(|it| decompress_to_vec(&it).ok()).unwrap_or(item.into_bytes())
            }
        };
        bytes.truncate(most.try_into().unwrap_or(usize::MAX));
        Ok(bytes)
    }

    fn write(&self, key: &StoreKey, bytes: &[u8]) -> io::Result<()> {
        let (key, mut tab) = (key.to_string(), self.tab());
        // A page served over plain HTTP has no Web Locks, and then only this check keeps two tabs apart.
        if tab.locked.get(&key).is_some_and(|last_seen| *last_seen != stored(&key)) {
            return Err(io::Error::new(
                ErrorKind::WouldBlock,
                "another tab has saved there since this one did",
            ));
        }
        tab.last_write_time = (now() as u64).max(tab.last_write_time + 1);
        let item =
            format!("{}:{}", tab.last_write_time, BASE64_STANDARD.encode(compress_to_vec(bytes, QUICKEST)));
        set_item(&format!("{PREFIX}{key}"), &item).map_err(no_room)?;
        tab.in_memory.remove(&key);
        if let Some(last_seen) = tab.locked.get_mut(&key) {
            *last_seen = Some(item);
        }
        Ok(())
    }

    fn delete(&self, key: &StoreKey) -> io::Result<()> {
        self.tab().in_memory.remove(&key.to_string());
        remove_item(&format!("{PREFIX}{key}")).map_err(no_room)
    }

    fn list(&self, folder: &StoreKey) -> io::Result<Vec<StoreKey>> {
        let files = self.files_below(&folder.to_string());
        let skipped = folder.to_string().len() + 1;
        let names: BTreeSet<&str> = files.iter().filter_map(|key| key[skipped..].split('/').next()).collect();
        let mut keys: Vec<StoreKey> = names.into_iter().map(|name| folder.child(name)).collect();
        keys.sort_by_cached_key(|key| Reverse(write_time(&key.to_string())));
        Ok(keys)
    }

    /// `LockMode::Wait` takes no lock. Only record updates use it, and no other script of this tab can run during one.
    fn lock(&self, key: &StoreKey, mode: LockMode) -> io::Result<FileLock> {
        let (key, mut tab) = (key.to_string(), self.tab());
        if mode == LockMode::Wait {
            return Ok(Box::new(()));
        }
        if tab.locked.contains_key(&key) || tab.locked_elsewhere.contains(&key) {
            return Err(ErrorKind::WouldBlock.into());
        }
        tab.locked.insert(key.clone(), stored(&key));
        Ok(Box::new(HeldLock(self.clone(), key)))
    }

    fn resolve(&self, key: &StoreKey) -> StoreKey {
        if key.as_os_str() == "." { StoreKey::new(LEVELS) } else { key.clone() }
    }

    fn parent(&self, key: &StoreKey) -> Option<StoreKey> {
        key.to_string().rsplit_once('/').map(|(folder, _)| StoreKey::new(folder))
    }

    fn typed_path(&self, path: &str, folder: &StoreKey) -> StoreKey {
        self.resolve(folder).child(path.trim_matches('/'))
    }
}
