//! Reads the lists of levels that the player can choose from, and the levels in them.

use std::path::{Path, PathBuf};

use super::files::full_path;
use super::folders::{Folder, Pack, name_of};
use super::store::Store;
use crate::level::{BuiltInPack, Level};
use crate::save::{LevelFile, Library, Origin, PathHash};
use crate::session::{Address, Glance, Launch, LevelAddress, List, ListAddress, Row};
use crate::source::Report;
use crate::text::{count, printable};

/// Each folder in this one is a pack on the menu.
const PACKS: &str = "packs";

impl LevelAddress {
    pub fn load(&self) -> Result<Launch, Report> {
        let (path, pack) = match self {
            Self::Lesson(lesson) => return Launch::lesson(*lesson),
            Self::File(path) => (path, None),
            Self::InPack(path) => (path, path.parent().map(|folder| PathHash::of(&full_path(folder)))),
        };
        let (level, file) = (Level::load(path)?, LevelFile::at(&full_path(path)));
        Ok(Launch::new(level, None, Origin::File(LevelFile { pack, ..file })))
    }

    pub fn glance(&self) -> Result<Glance, Report> {
        self.load().map(Glance::at)
    }
}

impl Store {
    /// Loads a level in order to play it.
    pub fn open_level(&self, address: &LevelAddress) -> Result<Launch, Report> {
        let launch = address.load()?;
        match address {
            LevelAddress::Lesson(_) => {}
            LevelAddress::File(path) => self.note_opened(path),
            LevelAddress::InPack(path) => {
                path.parent().into_iter().for_each(|folder| self.note_opened(folder))
            }
        }
        Ok(launch)
    }

    /// `None` after the last of a pack.
    pub fn level_after(&self, origin: &Origin) -> Result<Option<Launch>, Report> {
        let next = match origin.lesson() {
            Some(lesson) => lesson.next().map(LevelAddress::Lesson),
            None => {
                let levels = Folder::read(&self.folder_of_pack(origin)?)?.pack()?.levels.into_iter();
                let mut onward =
                    levels.skip_while(|path| Origin::of_file(path).slot_name() != origin.slot_name());
                onward.nth(1).map(LevelAddress::InPack)
            }
        };
        next.map(|address| self.open_level(&address)).transpose()
    }

    pub fn list(&self, address: &ListAddress) -> Result<List, Report> {
        match address {
            ListAddress::Folder(path) => self.list_folder(&full_path(path)),
            ListAddress::Pack(path) => Ok(self.list_pack(Folder::read(path)?.pack()?)),
            ListAddress::BuiltIn(pack) => Ok(self.list_built_in(*pack)),
            ListAddress::PackOf(origin) => match origin.lesson() {
                Some(lesson) => Ok(self.list_built_in(lesson.pack())),
                None => self.list(&ListAddress::Pack(self.folder_of_pack(origin)?)),
            },
            ListAddress::Recent => Ok(self.list_recent()),
        }
    }

    /// Those in the data folder.
    pub fn packs(&self) -> Vec<Row> {
        let folders = Folder::read(&self.folder.join(PACKS)).map(|packs| packs.folders).unwrap_or_default();
        let library = self.library().unwrap_or_default();
        folders.iter().map(|folder| pack_row(folder, &library)).collect()
    }

    fn folder_of_pack(&self, origin: &Origin) -> Result<PathBuf, Report> {
        let (library, lost) = (self.library().unwrap_or_default(), "its pack has not been opened here");
        let Origin::File(file) = origin else { return Err(Report::of_file(&origin.slot_name(), lost)) };
        let folder = file.pack.and_then(|pack| library.folder_of(pack));
        folder.map(Path::to_owned).ok_or_else(|| Report::of_file(&file.name, lost))
    }

    fn list_folder(&self, path: &Path) -> Result<List, Report> {
        let (folder, library) = (Folder::read(path)?, self.library().unwrap_or_default());
        let leads_to = |label: String, about, path: &Path| {
            Row::new(label, about, Address::List(ListAddress::Folder(path.into())))
        };
        let mut rows =
            Vec::from_iter(path.parent().map(|above| leads_to("../".into(), "The folder above.", above)));
        if folder.manifest.is_some() || folder.levels.len() > 1 {
            rows.push(Row { label: "Play this folder as a pack".into(), ..pack_row(path, &library) });
        }
        rows.extend(folder.folders.iter().map(|it| leads_to(format!("{}/", name_of(it)), "A folder.", it)));
        rows.extend(folder.levels.iter().map(|level| file_row(level, &library)));
        Ok(List { title: "Open a level".into(), about: printable(&path.to_string_lossy()), rows })
    }

    fn list_pack(&self, Pack { name, about, levels }: Pack) -> List {
        let library = self.library().unwrap_or_default();
        let row = |(path, number): (PathBuf, usize)| {
            let address = LevelAddress::InPack(path.clone());
            match address.load() {
                Ok(Launch { level, origin, .. }) => {
                    Row::of_level(number, &level, library.best(&origin), Library::map_number(&level), address)
                }
                Err(_) => {
                    let row =
                        Row::new(format!("{number:>2} {}", name_of(&path)), "", Address::Level(address));
                    Row { note: "does not load".into(), ..row }
                }
            }
        };
        List { title: name, about, rows: levels.into_iter().zip(1..).map(row).collect() }
    }

    fn list_built_in(&self, pack: BuiltInPack) -> List {
        let progress = self.progress().unwrap_or_default();
        let rows = pack.lessons.iter().zip(1..).filter_map(|(&lesson, number)| {
            let best = progress.lessons.get(lesson.stem).copied();
            Some(Row::of_level(
                number,
                &lesson.load().ok()?,
                best,
                lesson.map_number(),
                LevelAddress::Lesson(lesson),
            ))
        });
        List { title: pack.title.into(), about: pack.about.into(), rows: rows.collect() }
    }

    fn list_recent(&self) -> List {
        let library = self.library().unwrap_or_default();
        let row = |path: &Path| {
            let row = if path.is_dir() { pack_row(path, &library) } else { file_row(path, &library) };
            Row { about: printable(&path.to_string_lossy()), ..row }
        };
        let rows = library.recent.iter().map(Path::new).filter(|path| path.exists()).map(row).collect();
        List { title: "Recent levels".into(), about: String::new(), rows }
    }
}

fn file_row(path: &Path, library: &Library) -> Row {
    let note =
        library.best(&Origin::of_file(path)).map(|best| format!("✓{:>3}", best.turns)).unwrap_or_default();
    Row { note, ..Row::new(name_of(path), "", Address::Level(LevelAddress::File(path.into()))) }
}

fn pack_row(folder: &Path, library: &Library) -> Row {
    let address = Address::List(ListAddress::Pack(folder.into()));
    match Folder::read(folder).and_then(|folder| folder.pack()) {
        Ok(Pack { name, about, levels }) => {
            let won = levels.iter().filter(|level| library.best(&Origin::of_file(level)).is_some()).count();
            let about = format!("A pack of {}. {about}", count(levels.len(), "level"));
            Row { note: format!("{won} of {}", levels.len()), ..Row::new(name, about, address) }
        }
        Err(_) => Row::new(name_of(folder), "This pack does not open. Choose it to see why.", address),
    }
}
