//! The API for the page's script. The script sends each input as JSON, and the reply says what it must show and do.

use std::collections::BTreeSet;

use ratatui::layout::{Position, Size};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use super::driver::{BrowserPreferences, CHOOSE_A_GAME, Driver, Front};
use super::editor::{Editor, EditorSource};
use super::frame::Row;
use super::link::Link;
use super::opening::{GameChoice, OpenedFile, Trouble};
use super::tasks::{RequestId, WorkerRequest};
use super::worker::WorkerTask;
use crate::exercises::Exercise;
use crate::save::Playthrough;
use crate::storage::{Backend, StoreKey};
use crate::ui::event::UiEvent;
use crate::ui::input::key::{KeyCombo, Press};

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Input {
    /// The name is as a key file writes it, such as `Shift+Up`.
    Key {
        name: String,
        is_held: bool,
    },
    Click {
        x: u16,
        y: u16,
    },
    Wheel {
        rows: i32,
    },
    Resize {
        columns: u16,
        rows: u16,
    },
    Line {
        text: String,
    },
    Tick,
    /// Carries no input. The page sends it so that the next slice of a history is replayed.
    Poll,
    Answer {
        id: u32,
        answer: String,
    },
    UsePlainPlay {
        is_plain: bool,
    },
    Open {
        choice: GameChoice,
    },
    OpenLink {
        fragment: String,
    },
    /// Opens the files that were handed over by [`WebGame::add_file`].
    OpenFiles,
    Delete {
        choice: GameChoice,
    },
    OpenEditor {
        source: EditorSource,
    },
    CloseEditor,
    Edit {
        text: String,
    },
    Grade,
    PlayFailedCase,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Output {
    rows: Vec<Row>,
    is_plain: bool,
    /// What plain play has printed.
    text: String,
    trouble: Option<Trouble>,
    tick_ms: Option<u128>,
    wants_a_poll: bool,
    requests: Vec<WorkerRequest>,
    wanted_requests: Vec<RequestId>,
    locked_keys: Vec<String>,
    /// Whether a game is open. `is_unsaved` says whether closing the tab would lose any of it.
    has_a_game: bool,
    is_unsaved: bool,
    editor: Option<serde_json::Value>,
}

/// The content to share as a link or a download.
#[derive(Deserialize)]
#[serde(tag = "kind", content = "name", rename_all = "camelCase")]
enum Shared {
    /// The start of the level, the job or the career that is being played.
    Start,
    /// The game that is being played, as it stands.
    Game,
    /// `Level` and `Save` each hold the key of a stored file.
    Level(String),
    Save(String),
}

#[wasm_bindgen]
pub struct WebGame {
    driver: Driver,
    editor: Option<Editor>,
    files: Vec<OpenedFile>,
}

#[wasm_bindgen]
impl WebGame {
    #[wasm_bindgen(constructor)]
    pub fn new(preferences: &str) -> Result<Self, JsError> {
        let preferences: BrowserPreferences = serde_json::from_str(preferences)?;
        Ok(Self { driver: Driver::new(preferences), editor: None, files: Vec::new() })
    }

    /// `locked_elsewhere` has the keys that other tabs have locked.
    pub fn send(&mut self, input: &str, locked_elsewhere: Vec<String>) -> Result<String, JsError> {
        self.driver.storage.set_locked_elsewhere(BTreeSet::from_iter(locked_elsewhere));
        let trouble = self.take(serde_json::from_str(input)?).err();
        let driver = &mut self.driver;
        driver.settle();
        let mut wanted_requests = driver.tasks.wanted();
        wanted_requests.extend(self.editor.iter().flat_map(Editor::awaited));
        Ok(serde_json::to_string(&Output {
            rows: driver.changed_rows(),
            is_plain: matches!(driver.front, Front::Plain(_)),
            text: std::mem::take(&mut driver.text),
            trouble,
            tick_ms: driver.tick_interval().map(|interval| interval.as_millis()),
            wants_a_poll: driver.tasks.is_replaying(),
            requests: driver.tasks.take_requests(),
            wanted_requests,
            locked_keys: driver.storage.locked_keys(),
            has_a_game: driver.session().is_some(),
            is_unsaved: driver.session().is_some_and(|session| session.trouble.is_some()),
            editor: self.editor.as_mut().and_then(Editor::take_view),
        })?)
    }

    #[wasm_bindgen(js_name = addFile)]
    pub fn add_file(&mut self, name: String, bytes: Vec<u8>) {
        self.files.push(OpenedFile { name, bytes });
    }

    pub fn games(&self) -> Result<String, JsError> {
        Ok(serde_json::to_string(&self.driver.games())?)
    }

    /// The name and the title of each exercise.
    pub fn exercises() -> Result<String, JsError> {
        Ok(serde_json::to_string(&Vec::from_iter(Exercise::all().iter().map(|it| [&it.name, &it.title])))?)
    }

    pub fn link(&self, shared: &str) -> Result<String, JsError> {
        let link = match serde_json::from_str(shared)? {
            Shared::Start => Link::to_the_start_of(self.playthrough()?),
            Shared::Game => Link::Replay(self.playthrough()?.encode()),
            Shared::Level(key) => Link::Level(self.read(key)?),
            Shared::Save(key) => Link::Replay(self.read(key)?),
        };
        link.fragment().map_err(|why| JsError::new(&why))
    }

    pub fn download(&self, shared: &str) -> Result<Vec<u8>, JsError> {
        match serde_json::from_str(shared)? {
            Shared::Start => Ok(self.playthrough()?.game().level().source.text.clone().into_bytes()),
            Shared::Game => Ok(self.playthrough()?.encode()),
            Shared::Level(key) | Shared::Save(key) => self.read(key),
        }
    }

    /// The name, without its extension, under which the game that is being played is saved.
    #[wasm_bindgen(js_name = slotName)]
    pub fn slot_name(&self) -> Result<String, JsError> {
        Ok(self.playthrough()?.origin.slot_name())
    }
}

impl WebGame {
    fn playthrough(&self) -> Result<&Playthrough, JsError> {
        self.driver.playthrough().ok_or_else(|| JsError::new("No game is being played."))
    }

    fn read(&self, key: String) -> Result<Vec<u8>, JsError> {
        Ok(self.driver.storage.read(&StoreKey::new(key), u64::MAX)?)
    }

    fn take(&mut self, input: Input) -> Result<(), Trouble> {
        let driver = &mut self.driver;
        match (input, &mut self.editor) {
            (Input::Key { name, is_held }, _) => {
                let press = if is_held { Press::Held } else { Press::Fresh };
                KeyCombo::parse(&name).into_iter().for_each(|key| driver.deliver(UiEvent::Key(key, press)));
            }
            (Input::Click { x, y }, _) => driver.deliver(UiEvent::Click(Position::new(x, y))),
            (Input::Wheel { rows }, _) => driver.deliver(UiEvent::Wheel(rows)),
            (Input::Resize { columns, rows }, _) => driver.resize(Size::new(columns, rows)),
            (Input::Line { .. }, _) if matches!(driver.front, Front::Plain(None)) => {
                driver.text += CHOOSE_A_GAME
            }
            (Input::Line { text }, _) => driver.deliver(UiEvent::Line(text)),
            (Input::Tick, _) => driver.deliver(UiEvent::Tick),
            (Input::Answer { id, answer }, editor) => {
                let answer = serde_json::from_str(&answer)
                    .map_err(|_| "A search has failed, by a fault in the game.")?;
                match editor.as_mut().filter(|editor| editor.awaited().any(|it| it == RequestId(id))) {
                    Some(editor) => editor.hear(answer, driver),
                    None => {
                        let news = driver.tasks.hear(RequestId(id), answer);
                        driver.tell(news);
                    }
                }
            }
            (Input::UsePlainPlay { is_plain }, _) => driver.use_plain_play(is_plain),
            (Input::Open { choice }, _) => driver.open_choice(choice)?,
            (Input::OpenLink { fragment }, _) => {
                let level = driver.open_link(Link::read(&fragment)?)?;
                self.open_level(level)?;
            }
            (Input::OpenFiles, _) => {
                let level = driver.open_files(std::mem::take(&mut self.files))?;
                self.open_level(level)?;
            }
            (Input::Delete { choice }, _) => driver.delete(choice)?,
            (Input::OpenEditor { source }, editor) => *editor = Some(Editor::start(source, driver)?),
            (Input::CloseEditor, editor) => *editor = None,
            (Input::Edit { text }, Some(editor)) => editor.change(text, driver)?,
            (Input::Grade, Some(editor)) => editor.grade(driver),
            (Input::PlayFailedCase, Some(editor)) => editor.play_failed_case(driver)?,
            (Input::Poll, _) | (Input::Edit { .. } | Input::Grade | Input::PlayFailedCase, None) => {}
        }
        Ok(())
    }

    /// Plays a level that has just been stored. It goes to the editor if that is open, or if it has errors to mend.
    fn open_level(&mut self, level: Option<StoreKey>) -> Result<(), Trouble> {
        let Some(key) = level else { return Ok(()) };
        if self.editor.is_some() || self.driver.open_choice(GameChoice::Level(key.to_string())).is_err() {
            self.editor = Some(Editor::open(key, &mut self.driver)?);
        }
        Ok(())
    }
}

/// Runs a request of [`WebGame::send`] in a worker, and returns the answer to send back.
#[wasm_bindgen(js_name = runTask)]
pub fn run_task(task: &str) -> Result<String, JsError> {
    Ok(serde_json::to_string(&serde_json::from_str::<WorkerTask>(task)?.run())?)
}
