//! Reads the lists of levels that the player can choose from, and the levels in them.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::level::{BuiltInPack, Level};
use crate::save::{Best, Library, Origin, Progress};
use crate::session::{Address, Launch, LevelAddress, List, ListAddress, ListRow};
use crate::source::Report;
use crate::storage::{Pack, Store, StoreKey, read_source};
use crate::text::count;
use crate::words::PLATFORM;

pub fn load_level(store: &Store, address: &LevelAddress) -> Result<Launch, Report> {
    let (file, pack) = match address {
        LevelAddress::Lesson(lesson) => return Launch::lesson(*lesson),
        LevelAddress::File(file) => (file, None),
        LevelAddress::InPack { file, pack } => (file, Some(pack)),
    };
    let level = Level::read(read_source(store.backend(), file)?)?;
    Ok(Launch::new(level, None, store.origin_of(file, pack)))
}

/// Loads a level in order to play it, and adds it to the recent ones.
pub fn open_level(store: &Store, address: &LevelAddress) -> Result<Launch, Report> {
    let launch = load_level(store, address)?;
    if let LevelAddress::File(key) | LevelAddress::InPack { pack: key, .. } = address {
        store.note_opened(key);
    }
    Ok(launch)
}

/// Returns `None` after the last level of a pack. A file that does not load is passed over, with a note.
pub fn level_after(store: &Store, origin: &Origin) -> Result<Option<Launch>, Report> {
    if let Some(lesson) = origin.lesson() {
        return lesson.next().map(Launch::lesson).transpose();
    }
    let pack = store.pack_of(origin)?;
    let files = store.read_folder(&pack)?.pack()?.levels.into_iter();
    let onward = files.skip_while(|file| store.origin_of(file, None).slot_name() != origin.slot_name());
    let mut passed_over = Vec::new();
    for file in onward.skip(1) {
        match open_level(store, &LevelAddress::InPack { file: file.clone(), pack: pack.clone() }) {
            Ok(launch) => return Ok(Some(launch.after_passing_over(&passed_over))),
            Err(_) => passed_over.push(file.file_name()),
        }
    }
    match passed_over.first() {
        Some(name) => {
            Err(Report::of_file(name, "it does not load, and the pack has no later level that does"))
        }
        None => Ok(None),
    }
}

pub fn list(store: &Store, address: &ListAddress, called_off: &AtomicBool) -> Result<List, Report> {
    let lists = Lists::of(store);
    match address {
        ListAddress::Folder(folder) => lists.folder(&store.backend().resolve(folder)),
        ListAddress::Pack(folder) => lists.pack(folder, called_off),
        ListAddress::BuiltIn(pack) => Ok(lists.built_in(*pack)),
        ListAddress::PackOf(origin) => match origin.lesson() {
            Some(lesson) => Ok(lists.built_in(lesson.pack())),
            None => lists.pack(&store.pack_of(origin)?, called_off),
        },
        ListAddress::Recent => Ok(lists.recent()),
    }
}

/// The folder of the level or the pack that was opened last, or else the working folder.
pub fn last_folder(store: &Store) -> StoreKey {
    let latest = store.record::<Library>().unwrap_or_default().recent.into_iter().next();
    let folder = latest.and_then(|path| store.backend().parent(&StoreKey::new(path)));
    folder.filter(|folder| store.is_folder(folder)).unwrap_or(StoreKey::new("."))
}

/// Finds the level or the folder that the player has typed or pasted the path of.
pub fn find_path(store: &Store, typed: &str, folder: &StoreKey) -> Result<Address, Report> {
    // A terminal quotes or escapes the path of a file that is dragged into it, as a shell would need it.
    let as_one_word = shlex::split(typed).filter(|words| words.len() == 1).map(|mut words| words.remove(0));
    let spellings = [typed.trim().to_owned(), typed.trim().trim_matches(['"', '\'']).to_owned()]
        .into_iter()
        .chain(as_one_word);
    let mut keys = spellings.map(|path| store.backend().typed_path(&path, folder));
    match keys.find(|key| store.is_file(key) || store.is_folder(key)) {
        Some(key) if store.is_folder(&key) => Ok(Address::List(ListAddress::Folder(key))),
        Some(key) => Ok(Address::Level(LevelAddress::File(key))),
        None => {
            let key = store.backend().typed_path(typed.trim(), folder);
            Err(Report::of_file(&key.to_string(), "there is no such file or folder"))
        }
    }
}

/// A row for each folder under `packs` in the data folder.
pub fn installed_packs(store: &Store) -> Vec<ListRow> {
    let Ok(packs) = store.read_folder(&store.folder.child("packs")) else { return Vec::new() };
    let lists = Lists::of(store);
    packs.folders.iter().map(|folder| lists.pack_row(folder)).collect()
}

struct Lists<'a> {
    store: &'a Store,
    library: Library,
}

impl<'a> Lists<'a> {
    fn of(store: &'a Store) -> Self {
        Self { store, library: store.record().unwrap_or_default() }
    }

    fn folder(&self, key: &StoreKey) -> Result<List, Report> {
        let folder = self.store.read_folder(key)?;
        let levels = folder.levels();
        let leads_to =
            |label: String, about, key| ListRow::new(label, about, Address::List(ListAddress::Folder(key)));
        let above = self.store.backend().parent(key);
        let mut rows = Vec::from_iter(above.map(|above| leads_to("../".into(), "The folder above.", above)));
        if folder.manifest.is_some() || levels.len() > 1 {
            rows.push(ListRow { label: "Play this folder as a pack".into(), ..self.pack_row(key) });
        }
        rows.extend(folder.folders.into_iter().map(|it| leads_to(it.file_name() + "/", "A folder.", it)));
        rows.extend(levels.iter().map(|level| self.file_row(level)));
        let about = (PLATFORM.about_a_folder)(&key.to_string());
        Ok(List { title: "Open a level".into(), about, rows })
    }

    fn pack(&self, folder: &StoreKey, called_off: &AtomicBool) -> Result<List, Report> {
        let Pack { name, about, levels } = self.store.read_folder(folder)?.pack()?;
        let row = |(file, number): (StoreKey, usize)| {
            let address = LevelAddress::InPack { file: file.clone(), pack: folder.clone() };
            match load_level(self.store, &address) {
                Ok(Launch { level, .. }) => ListRow::of_level(
                    number,
                    &level,
                    self.best(&file),
                    Library::map_number(&level.source),
                    address,
                ),
                Err(_) => ListRow::of_broken_level(number, &file.file_name(), address),
            }
        };
        let wanted = levels.into_iter().zip(1..).take_while(|_| !called_off.load(Ordering::Relaxed));
        Ok(List { title: name, about, rows: wanted.map(row).collect() })
    }

    fn built_in(&self, pack: BuiltInPack) -> List {
        let progress: Progress = self.store.record().unwrap_or_default();
        let rows = pack.lessons.iter().zip(1..).filter_map(|(&lesson, number)| {
            let (level, best) = (lesson.load().ok()?, progress.best(lesson));
            Some(ListRow::of_level(number, &level, best, lesson.map_number(), LevelAddress::Lesson(lesson)))
        });
        List { title: pack.title.into(), about: pack.about.into(), rows: rows.collect() }
    }

    fn recent(&self) -> List {
        let row = |key: StoreKey| {
            let row = if self.store.is_folder(&key) { self.pack_row(&key) } else { self.file_row(&key) };
            ListRow { about: key.to_string(), ..row }
        };
        let keys = self.library.recent.iter().map(StoreKey::new);
        let rows = keys.filter(|key| self.store.backend().kind(key).is_some()).map(row).collect();
        List { title: "Recent levels".into(), about: String::new(), rows }
    }

    fn best(&self, file: &StoreKey) -> Option<Best> {
        let map_number = || read_source(self.store.backend(), file).ok().as_ref().map(Library::map_number);
        self.library.best(&self.store.origin_of(file, None), map_number)
    }

    fn file_row(&self, file: &StoreKey) -> ListRow {
        let note = self.best(file).map(|best| format!("✓{:>3}", best.turns)).unwrap_or_default();
        ListRow {
            note,
            ..ListRow::new(file.file_name(), "", Address::Level(LevelAddress::File(file.clone())))
        }
    }

    fn pack_row(&self, folder: &StoreKey) -> ListRow {
        let address = Address::List(ListAddress::Pack(folder.clone()));
        match self.store.read_folder(folder).and_then(|folder| folder.pack()) {
            Ok(Pack { name, about, levels }) => {
                let won = levels.iter().filter(|level| self.best(level).is_some()).count();
                let about = format!("A pack of {}. {about}", count(levels.len(), "level"));
                ListRow { note: format!("{won} of {}", levels.len()), ..ListRow::new(name, about, address) }
            }
            Err(_) => {
                ListRow::new(folder.file_name(), "This pack does not open. Choose it to see why.", address)
            }
        }
    }
}
