//! What a `LEVEL` on the command line means.

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::args::{JobArgs, SeedArgs};
use super::{Done, note};
use crate::generate::{Heist, Tier};
use crate::level::{BuiltInPack, Lesson, Level};
use crate::platform::clock::pick_seed;
use crate::platform::threads::on_every_core;
use crate::save::Origin;
use crate::session::{JobRequest, Launch, ListAddress, Seed};
use crate::source::Report;
use crate::storage::{Folder, Store, StoreKey, no_levels};
use crate::text::{composed, file_stem, nearest_word, printable};

const HEIST: &str = "heist";

/// What a name stands for.
pub enum Named {
    Heist,
    Level(Launch),
}

/// Looks a name up as a file, then as a built-in level, then as a folder. If the name is ambiguous, a
/// note says which meaning was chosen.
pub fn find(name: &Path, seed: Option<u64>, job: JobArgs) -> Result<Named, Report> {
    let name = &*as_spelt_on_disk(name);
    let word = name.to_string_lossy();
    if is_built_in(name) && name.is_file() {
        note(format!("{word}: note: this is the file, and not the built-in level of that name"));
    } else if is_built_in(name) && name.is_dir() {
        note(format!("{word}: note: this is the built-in level; write {word}/ for the folder"));
    }
    let (level, origin) = match Lesson::named(&word).filter(|_| !name.is_file()) {
        Some(lesson) => (lesson.load()?, Origin::Lesson(lesson.stem.into())),
        None if word.eq_ignore_ascii_case(HEIST) && !name.is_file() => return Ok(Named::Heist),
        None if name.exists() || word.contains(['.', '/', '\\']) => {
            (Level::load(name)?, Origin::of_file(name))
        }
        None => {
            let names: Vec<&str> = Lesson::all().map(|lesson| lesson.stem).chain([HEIST]).collect();
            let message = format!("there is no such file or built-in level; {}", nearest_word(&word, &names));
            return Err(Report::of_file(&word, &message));
        }
    };
    if job.is_given() {
        return Err(Report::of_file(
            &word,
            "--tier and --place are for a generated job; name `heist`, or leave them out",
        ));
    }
    Ok(Named::Level(Launch::new(level, seed, origin)))
}

/// Matches a path to its spelling on disk, ignoring Unicode normalisation. A file name from macOS has `é` as two
/// characters, but a keyboard types one.
fn as_spelt_on_disk(name: &Path) -> PathBuf {
    let (Some(folder), Some(file), false) = (name.parent(), name.file_name(), name.exists()) else {
        return name.into();
    };
    let (folder, wanted) = (as_spelt_on_disk(folder), composed(&file.to_string_lossy()));
    let entries = Path::new(".").join(&folder).read_dir().into_iter().flatten().flatten();
    let found = entries.map(|entry| entry.file_name()).find(|it| composed(&it.to_string_lossy()) == wanted);
    found.map_or_else(|| name.into(), |file| folder.join(file))
}

/// Looks a name up as [`find`] does, and generates the job if the name is `heist`.
pub fn launch(name: &Path, seed: Option<u64>, job: JobArgs) -> Result<Launch, Report> {
    Ok(match find(name, seed, job)? {
        Named::Heist => job.launch(seed.unwrap_or(0)),
        Named::Level(launch) => launch,
    })
}

/// Looks a name up as a folder, and then as a built-in pack.
pub fn find_pack(name: &Path) -> Option<ListAddress> {
    let name = &*as_spelt_on_disk(name);
    let built_in = BuiltInPack::ALL.into_iter().find(|pack| name.as_os_str().eq_ignore_ascii_case(pack.name));
    match built_in.filter(|_| !name.exists()) {
        Some(pack) => Some(ListAddress::BuiltIn(pack)),
        None => means_a_folder(name).then(|| ListAddress::Pack(name.into())),
    }
}

pub fn built_in(name: &str) -> Result<Lesson, Report> {
    Lesson::named(name).ok_or_else(|| {
        let names: Vec<&str> = Lesson::all().map(|lesson| lesson.stem).collect();
        let mend = match name.eq_ignore_ascii_case(HEIST) {
            true => "`lastknown generate` prints a job".into(),
            false => nearest_word(name, &names),
        };
        Report::of_file(name, &format!("there is no such built-in level; {mend}"))
    })
}

/// Writes a level to start from, unless the file is there already.
pub fn write_new(path: &Path, text: &str) -> Done {
    let name = printable(&path.to_string_lossy());
    let written = File::create_new(path).and_then(|mut file| file.write_all(text.as_bytes()));
    written.map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => {
            Report::of_file(&name, "it is there already, and is left as it is; choose another name")
        }
        _ => Report::of_file(&name, &format!("cannot write it: {error}")),
    })?;
    let typed = as_typed(&name);
    note(format!("{name}: written. Keep an editor open on it, and run: lastknown play {typed} --watch"));
    Ok(())
}

/// A file's name as it must be typed in a shell.
pub fn as_typed(name: &str) -> String {
    if name.contains([' ', '(', ')', '\'', '&']) { format!("\"{name}\"") } else { name.into() }
}

/// Loads every level of a pack in order, each with its name on the command line.
pub fn of_pack(store: &Store, pack: &ListAddress) -> Result<Vec<(String, Launch)>, Report> {
    match pack {
        ListAddress::BuiltIn(pack) => {
            pack.lessons.iter().map(|&it| Ok((it.stem.into(), Launch::lesson(it)?))).collect()
        }
        ListAddress::Pack(folder) => {
            let load = |file: StoreKey| {
                let name = printable(file_stem(&file.file_name()));
                Ok((name, Launch::new(Level::load(file.as_ref())?, None, Origin::of_file(file.as_ref()))))
            };
            store.read_folder(folder)?.pack()?.levels.into_iter().map(load).collect()
        }
        _ => Ok(Vec::new()),
    }
}

pub fn means_a_folder(name: &Path) -> bool {
    name.is_dir() && !is_built_in(name)
}

fn is_built_in(name: &Path) -> bool {
    let word = name.to_string_lossy();
    word.eq_ignore_ascii_case(HEIST) || Lesson::named(&word).is_some()
}

impl JobArgs {
    pub fn is_given(self) -> bool {
        self.tier.is_some() || self.place.is_some()
    }

    pub fn order(self, seed: Seed) -> JobRequest {
        JobRequest { seed, tier: self.tier.unwrap_or(Tier::USUAL), place: self.place }
    }

    pub fn launch(self, seed: u64) -> Launch {
        let terms = self.order(Seed::Given(seed)).terms(seed);
        Launch::job(&Heist::generate(terms, &false.into(), on_every_core).expect("nothing cancels it"))
    }
}

impl SeedArgs {
    pub fn given(&self) -> Option<u64> {
        self.seed.or_else(|| self.daily.then(|| pick_seed(Seed::Daily)))
    }

    pub fn or_fresh(&self) -> Seed {
        self.given().map_or(Seed::Fresh, Seed::Given)
    }
}

/// Expands a folder into the levels in it and below it, in order of name. Any other name stands for itself.
pub fn in_or_below(store: &Store, name: &Path) -> Vec<Result<PathBuf, Report>> {
    if !means_a_folder(name) {
        return vec![Ok(name.to_owned())];
    }
    let mut found = Vec::new();
    gather(store, &name.into(), &mut found);
    if found.is_empty() {
        found.push(Err(no_levels(&name.into())));
    }
    found
}

fn gather(store: &Store, key: &StoreKey, found: &mut Vec<Result<PathBuf, Report>>) {
    match store.read_folder(key) {
        Ok(folder) => {
            let (levels, Folder { folders, manifest, .. }) = (folder.levels(), folder);
            let files = manifest.map(|manifest| manifest.0).into_iter().chain(levels);
            found.extend(files.map(|file| Ok(file.as_ref().into())));
            // A symbolic link to a folder is not followed, since it may form a cycle.
            let real_folders = folders.iter().filter(|folder| !folder.as_ref().is_symlink());
            real_folders.for_each(|folder| gather(store, folder, found));
        }
        Err(report) => found.push(Err(report)),
    }
}
