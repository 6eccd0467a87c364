//! The editor beside the game. Each change is stored, checked, and played as `play --watch` would play it.

use serde::{Deserialize, Serialize};

use super::driver::Driver;
use super::local_storage::LEVELS;
use super::opening::{TEMPORARY, Trouble};
use super::tasks::RequestId;
use super::worker::{LevelText, Verdict, WorkerAnswer, WorkerTask};
use crate::exercises::Exercise;
use crate::host;
use crate::level::{Level, STARTER};
use crate::session::{Edit, Launch, LevelAddress, LevelPreview, News};
use crate::source::{Message, Report, Source};
use crate::storage::{Backend, StoreKey, read_source};
use crate::text::file_stem;
use crate::ui::event::Opening;

/// The level with which the editor opens.
#[derive(Deserialize)]
#[serde(tag = "kind", content = "name", rename_all = "camelCase")]
pub enum EditorSource {
    /// The player's own level that is being played, else the one that they changed last, else a new one.
    Latest,
    New,
    /// A copy of the level that is being played.
    Copy,
    Exercise(String),
    Level(String),
}

/// What the page shows of the editor.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct EditorView {
    key: String,
    /// The text to put in the editor, when another level has been opened.
    text: Option<String>,
    messages: Vec<EditorMessage>,
    /// Why the text is not stored.
    unsaved: Option<String>,
    /// Whether another game has just been left, so that this level could be played.
    has_left_a_game: bool,
    is_an_exercise: bool,
    is_grading: bool,
    verdict: Option<Verdict>,
}

#[derive(Serialize)]
struct EditorMessage {
    /// The line and the column, counted from 1.
    position: Option<(usize, usize)>,
    text: String,
}

pub struct Editor {
    key: StoreKey,
    /// The bytes that this tab last stored, by which it can tell that another tab has changed the file.
    stored: Vec<u8>,
    text: String,
    /// The pending lint request for the latest text, and the level loaded from that text.
    checking: Option<(RequestId, Launch)>,
    grading: Option<RequestId>,
    view: EditorView,
    /// Whether the player has changed the text since it was opened.
    has_been_edited: bool,
    /// Whether the view has changed since the page last took it.
    has_changed: bool,
}

impl Editor {
    pub fn start(source: EditorSource, driver: &mut Driver) -> Result<Self, Trouble> {
        let key = match source {
            EditorSource::Latest => match latest_level(driver) {
                Some(key) => key,
                None => return Self::start(EditorSource::New, driver),
            },
            EditorSource::New => driver.store_level("level.toml", STARTER.as_bytes()),
            EditorSource::Level(key) => StoreKey::new(key),
            EditorSource::Exercise(name) => {
                let (exercise, file) = (Exercise::named(&name)?, format!("exercise-{name}.toml"));
                let key = StoreKey::new(LEVELS).child(&file);
                if driver.host.store.is_file(&key) {
                    key
                } else {
                    driver.store_level(&file, exercise.starter().as_bytes())
                }
            }
            EditorSource::Copy => {
                let playing = driver.playthrough().filter(|it| !it.origin.is_between_jobs());
                let source = &playing.ok_or("No level is being played.")?.game().level().source;
                driver.store_level(&format!("{}.toml", file_stem(&source.name)), source.text.as_bytes())
            }
        };
        Self::open(key, driver)
    }

    pub fn open(key: StoreKey, driver: &mut Driver) -> Result<Self, Trouble> {
        let text = read_source(&driver.storage, &key).map_err(|report| report.to_string())?.text;
        let stored = driver.storage.read(&key, u64::MAX).unwrap_or_default();
        let view = EditorView { text: Some(text.clone()), ..EditorView::default() };
        let mut editor = Self {
            key,
            stored,
            text,
            checking: None,
            grading: None,
            view,
            has_been_edited: false,
            has_changed: true,
        };
        editor.store(editor.stored.clone(), driver);
        editor.check(driver)?;
        Ok(editor)
    }

    pub fn change(&mut self, text: String, driver: &mut Driver) -> Result<(), Trouble> {
        self.store(text.clone().into_bytes(), driver);
        (self.text, self.has_been_edited) = (text, true);
        (self.grading, self.view.verdict) = (None, None);
        self.check(driver)
    }

    fn store(&mut self, bytes: Vec<u8>, driver: &Driver) {
        if driver.host.store.is_file(&self.key) && !driver.holds(&self.key, &self.stored) {
            // Another tab has edited this level, so both versions are kept.
            self.key = driver.store_level(&self.key.file_name(), &bytes);
        }
        let written = driver.storage.write_or_keep(&self.key, &bytes);
        self.view.unsaved = written.err().map(|error| format!("Not saved: {error}. Download it to keep it."));
        self.stored = bytes;
    }

    /// Loads the text, and has a worker look for warnings. A level that is not being played yet is started.
    fn check(&mut self, driver: &mut Driver) -> Result<(), Trouble> {
        (self.checking, self.has_changed, self.view.has_left_a_game) = (None, true, false);
        let origin = driver.host.store.origin_of(&self.key, None);
        let launch = match host::lists::load_level(&driver.host.store, &LevelAddress::File(self.key.clone()))
        {
            Ok(launch) => Launch { is_watched: true, ..launch },
            Err(report) => {
                self.show(&report);
                driver.tell(Some(News::Edited(Box::new(Edit { origin, level: Err(report) }))));
                return Ok(());
            }
        };
        self.view.messages.clear();
        self.view.is_an_exercise = launch.level.exercise.is_some();
        let request = driver.tasks.ask_a_worker(&WorkerTask::Lint(LevelText::of(&launch.level.source)));
        self.checking = Some((request, launch.clone()));
        if driver.session().is_none_or(|session| session.origin().slot_name() != origin.slot_name()) {
            self.view.has_left_a_game = driver.playthrough().is_some_and(|it| it.game().turn() > 0);
            driver.host.store.note_opened(&self.key);
            driver.open(Opening::Level(launch))?;
        }
        Ok(())
    }

    fn show(&mut self, report: &Report) {
        let file = format!("{}:", self.key);
        let message = |it: &Message| EditorMessage {
            position: it.position(),
            text: it.heading().trim_start_matches(&file).trim_start().into(),
        };
        self.view.messages = report.messages().iter().map(message).collect();
    }

    pub fn grade(&mut self, driver: &mut Driver) {
        let answer = LevelText { name: self.key.file_name(), text: self.text.clone() };
        self.grading = Some(driver.tasks.ask_a_worker(&WorkerTask::Grade(answer)));
        (self.view.verdict, self.has_changed) = (None, true);
    }

    /// Plays the test case that the exercise answer failed, and leaves the answer in the editor.
    pub fn play_failed_case(&self, driver: &mut Driver) -> Result<(), Trouble> {
        let Some(text) = self.view.verdict.as_ref().and_then(|it| it.failed_case.as_ref()) else {
            return Ok(());
        };
        let key =
            StoreKey::new(TEMPORARY).child(&format!("failed-{:08x}.toml", crc32fast::hash(text.as_bytes())));
        let level = Level::read(Source::new(&key.file_name(), text)).map_err(|report| report.to_string())?;
        driver.open(Opening::Level(Launch::new(level, None, driver.host.store.origin_of(&key, None))))
    }

    /// The requests whose answers the editor is waiting for.
    pub fn awaited(&self) -> impl Iterator<Item = RequestId> {
        self.checking.iter().map(|it| it.0).chain(self.grading)
    }

    pub fn hear(&mut self, answer: WorkerAnswer, driver: &mut Driver) {
        self.has_changed = true;
        match answer {
            WorkerAnswer::Grade(verdict) => (self.grading, self.view.verdict) = (None, Some(verdict)),
            WorkerAnswer::Lint(warnings) => {
                self.show(&warnings);
                let Some((_, launch)) = self.checking.take() else { return };
                if self.has_been_edited {
                    let edit =
                        Edit { origin: launch.origin.clone(), level: Ok(LevelPreview { launch, warnings }) };
                    driver.tell(Some(News::Edited(Box::new(edit))));
                }
            }
            _ => {}
        }
    }

    /// Returns the view as JSON if it has changed since it was last taken.
    pub fn take_view(&mut self) -> Option<serde_json::Value> {
        std::mem::take(&mut self.has_changed).then(|| {
            (self.view.key, self.view.is_grading) = (self.key.to_string(), self.grading.is_some());
            let view = serde_json::to_value(&self.view).expect("a view is plain data");
            self.view.text = None;
            view
        })
    }
}

fn latest_level(driver: &Driver) -> Option<StoreKey> {
    let slot = driver.playthrough().map(|it| it.origin.slot_name());
    let is_played = |key: &StoreKey| Some(driver.host.store.origin_of(key, None).slot_name()) == slot;
    let played = driver.storage.files_below(LEVELS).into_iter().map(StoreKey::new).find(is_played);
    let latest_first = driver.storage.list(&StoreKey::new(LEVELS)).unwrap_or_default();
    played.or_else(|| latest_first.into_iter().find(|key| driver.host.store.is_file(key)))
}
