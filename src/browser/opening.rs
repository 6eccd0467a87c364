//! Opens what the page hands over: a choice from its lists, a link, or files.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::driver::{Driver, Front};
use super::link::Link;
use super::local_storage::LEVELS;
use crate::generate::Tier;
use crate::host;
use crate::level::Lesson;
use crate::save::{SaveFault, envelope};
use crate::session::{Effect, JobRequest, LevelAddress, ListAddress, Outbox, Seed};
use crate::source::Source;
use crate::storage::{Backend, Listing, StoreKey};
use crate::text::{file_name, numbered, printable};
use crate::ui::event::{Opening, UiEvent};
use crate::ui::screen::Request;
use crate::ui::screens::menu::Menu;

/// The in-memory folder for temporary files, such as a replay from a link.
pub const TEMPORARY: &str = "passing";

static LESSON_TITLES: LazyLock<Vec<(&str, String)>> =
    LazyLock::new(|| Lesson::all().filter_map(|it| Some((it.stem, it.load().ok()?.name().into()))).collect());

/// Why something did not open, as a sentence for the player.
pub type Trouble = String;

/// A game that the page's own controls can ask for.
#[derive(Serialize, Deserialize)]
#[serde(tag = "kind", content = "name", rename_all = "camelCase")]
pub enum GameChoice {
    Career,
    DailyCareer,
    Job,
    Lesson(String),
    /// `Level`, `Save` and `Replay` each hold the key of a stored file.
    Level(String),
    Save(String),
    Replay(String),
}

#[derive(Serialize)]
pub struct ListedGame {
    label: String,
    choice: GameChoice,
}

pub struct OpenedFile {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl Driver {
    /// Every game that can be chosen, with the latest save first.
    pub fn games(&self) -> Vec<ListedGame> {
        let listed = |label, choice| ListedGame { label, choice };
        let of_save = |Listing { key, summary, .. }, choice: fn(String) -> GameChoice| {
            let label =
                summary.map_or_else(|it| it.to_string(), |it| format!("{}, {}", it.title, it.progress()));
            listed(label, choice(key.to_string()))
        };
        let saves =
            self.host.store.saves().filter(|it| !it.is_over()).map(|it| of_save(it, GameChoice::Save));
        let new_games = [
            listed("Career".into(), GameChoice::Career),
            listed("Daily career".into(), GameChoice::DailyCareer),
            listed("One job".into(), GameChoice::Job),
        ];
        let lessons = LESSON_TITLES
            .iter()
            .map(|(stem, title)| listed(title.clone(), GameChoice::Lesson((*stem).into())));
        let levels = self.storage.files_below(LEVELS).into_iter();
        let levels = levels.map(|key| listed(key[LEVELS.len() + 1..].into(), GameChoice::Level(key)));
        let replays = self.host.store.replays().map(|it| of_save(it, GameChoice::Replay));
        saves.chain(lessons).chain(new_games).chain(levels).chain(replays).collect()
    }

    pub fn open_choice(&mut self, choice: GameChoice) -> Result<(), Trouble> {
        let level = |address| {
            host::lists::open_level(&self.host.store, &address).map_err(|report| report.to_string())
        };
        match choice {
            GameChoice::Career => self.open(Opening::Career(Seed::Fresh)),
            GameChoice::DailyCareer => {
                self.open(Opening::Career(Seed::Given((self.host.pick_seed)(Seed::Daily))))
            }
            GameChoice::Job => self.open(Opening::Heist(JobRequest::any(Tier::USUAL))),
            GameChoice::Lesson(stem) => {
                let lesson = Lesson::named(&stem).ok_or("There is no such lesson.")?;
                self.open(Opening::Level(level(LevelAddress::Lesson(lesson))?))
            }
            GameChoice::Level(key) => {
                self.open(Opening::Level(level(LevelAddress::File(StoreKey::new(key)))?))
            }
            GameChoice::Save(key) => self.resume(StoreKey::new(key)),
            GameChoice::Replay(key) => self.replay(StoreKey::new(key)),
        }
    }

    /// Deletes a level, a save or a replay. A save that any tab is playing is refused.
    pub fn delete(&self, choice: GameChoice) -> Result<(), Trouble> {
        let store = &self.host.store;
        match choice {
            GameChoice::Level(key) => self.storage.delete(&StoreKey::new(key)).map_err(|it| it.to_string()),
            GameChoice::Replay(key) => store.delete_replay(&StoreKey::new(key)).map_err(|it| it.to_string()),
            GameChoice::Save(key) => {
                store.delete_save(&StoreKey::new(key)).map_err(|error| match error.fault {
                    SaveFault::InUse => "That game is being played. Leave it first.".into(),
                    _ => error.to_string(),
                })
            }
            _ => Ok(()),
        }
    }

    /// Opens a link. A level file in a link is only stored, and its key is returned.
    pub fn open_link(&mut self, link: Link) -> Result<Option<StoreKey>, Trouble> {
        match link {
            Link::Lesson(lesson) => self.open_choice(GameChoice::Lesson(lesson.stem.into()))?,
            Link::Career(seed) => self.open(Opening::Career(Seed::Given(seed)))?,
            Link::Job { seed, tier, place } => {
                self.open(Opening::Heist(JobRequest { seed: Seed::Given(seed), tier, place }))?;
            }
            Link::Level(bytes) => {
                return self.open_files(vec![OpenedFile { name: "shared.toml".into(), bytes }]);
            }
            Link::Replay(bytes) => {
                let key = StoreKey::new(TEMPORARY).child("shared.save");
                self.storage.keep_in_memory(&key, &bytes);
                self.replay(key)?;
            }
        }
        Ok(None)
    }

    /// Opens one save, or several levels as a pack. A single level is stored but not opened, and its key is returned.
    pub fn open_files(&mut self, files: Vec<OpenedFile>) -> Result<Option<StoreKey>, Trouble> {
        let is_a_save = |file: &OpenedFile| envelope::begins(&file.bytes) || file.name.ends_with(".save");
        match &files[..] {
            [] => {}
            [file] if is_a_save(file) => self.import_save(file)?,
            [file] => {
                Source::decode(&file.name, &file.bytes).map_err(|report| report.to_string())?;
                return Ok(Some(self.store_level(&file.name, &file.bytes)));
            }
            _ if files.iter().any(is_a_save) => {
                return Err("Open a save by itself, with no other file.".into());
            }
            _ => self.import_pack(&files)?,
        }
        Ok(None)
    }

    /// Stores a level under its name, or under a numbered one if a different level has that.
    pub fn store_level(&self, name: &str, bytes: &[u8]) -> StoreKey {
        let name = printable(file_name(name));
        let (stem, extension) = name.rsplit_once('.').unwrap_or((&name, "txt"));
        let mut keys = numbered(stem).map(|stem| StoreKey::new(LEVELS).child(&format!("{stem}.{extension}")));
        let is_free = |key: &StoreKey| self.storage.kind(key).is_none() || self.holds(key, bytes);
        let key = keys.find(is_free).expect("there is always another number");
        // With no room, the level is played from memory. The editor says so before any change could be lost.
        let _ = self.storage.write_or_keep(&key, bytes);
        key
    }

    pub fn holds(&self, key: &StoreKey, bytes: &[u8]) -> bool {
        self.storage.read(key, u64::MAX).is_ok_and(|stored| stored == bytes)
    }

    fn import_pack(&mut self, files: &[OpenedFile]) -> Result<(), Trouble> {
        for file in files {
            Source::decode(&file.name, &file.bytes).map_err(|report| report.to_string())?;
        }
        let key = |folder: &StoreKey, file: &OpenedFile| folder.child(&printable(file_name(&file.name)));
        let is_free = |folder: &StoreKey| {
            self.storage.kind(folder).is_none()
                || files.iter().all(|it| self.holds(&key(folder, it), &it.bytes))
        };
        let folder = numbered("pack").map(|name| StoreKey::new(LEVELS).child(&name)).find(is_free);
        let folder = folder.expect("there is always another number");
        // With no room, the pack is played from memory. The player still has its files.
        files.iter().for_each(|file| _ = self.storage.write_or_keep(&key(&folder, file), &file.bytes));
        self.on_the_screen(Request::Browse(ListAddress::Pack(folder)))
    }

    /// Resumes a save, after copying it into a free slot unless a slot already holds an identical file.
    fn import_save(&mut self, OpenedFile { name, bytes }: &OpenedFile) -> Result<(), Trouble> {
        let key = self.host.store.place_to_import(bytes).map_err(|fault| fault.at(name).to_string())?;
        if !self.holds(&key, bytes) {
            // With no room, the game tells the player when it first tries to save.
            let _ = self.storage.write_or_keep(&key, bytes);
        }
        self.resume(key)
    }

    pub fn open(&mut self, opening: Opening) -> Result<(), Trouble> {
        if let Front::Screen(_) = self.front {
            return self.on_the_screen(Request::Play(opening));
        }
        self.leave_plain_play()?;
        self.play_plainly(Some(opening));
        Ok(())
    }

    fn resume(&mut self, key: StoreKey) -> Result<(), Trouble> {
        if let Front::Screen(_) = self.front {
            return self.on_the_screen(Request::Resume(key, None));
        }
        self.leave_plain_play()?;
        let (playthrough, slot) = self.host.store.reopen(&key).map_err(|error| error.to_string())?;
        self.host.autosave.use_slot(Some(slot));
        self.play_plainly(Some(Opening::Resumed(Box::new(playthrough))));
        Ok(())
    }

    fn replay(&mut self, key: StoreKey) -> Result<(), Trouble> {
        self.on_the_screen(Request::Later(Box::new(|outbox: &mut Outbox| Menu::replay(key, outbox))))
    }

    /// Follows a request on the full screen, which takes the place of plain play if need be.
    fn on_the_screen(&mut self, request: Request) -> Result<(), Trouble> {
        if let Front::Screen(app) = &mut self.front {
            app.leave_for(request);
            self.deliver(UiEvent::Tick);
        } else {
            self.leave_plain_play()?;
            self.show(Request::OverMenu(Box::new(request)));
        }
        Ok(())
    }

    fn leave_plain_play(&mut self) -> Result<(), Trouble> {
        let refusal =
            |error| format!("{error}. Download this game under Files, and type `quit` to leave it unsaved.");
        self.host.autosave.save_now().map_err(refusal)?;
        self.host.carry_out(Effect::StopSaving);
        self.front = Front::Plain(None);
        Ok(())
    }
}
