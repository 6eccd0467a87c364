//! The built-in packs: the files of `levels/` and `packs/`, embedded, in the order in which they teach.

use super::model::Level;
use crate::source::Report;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lesson {
    /// The file's stem, which is its name on the command line.
    pub stem: &'static str,
    pub chapter: &'static str,
    pub text: &'static str,
}

macro_rules! chapters {
    ($folder:literal; $($title:literal: $($stem:literal),*;)*) => {
        &[$($(Lesson { stem: $stem, chapter: $title, text: include_str!(concat!("../../", $folder, "/", $stem, ".toml")) },)*)*]
    };
}

/// The first chapter is all that a newcomer needs before a job.
pub const LESSONS: &[Lesson] = chapters! {
    "levels";
    "A thief's first night": "first-steps", "orc", "shadow", "stone", "hiding", "lamps", "reading";
    "Four classic minds": "terminator", "sentry", "hound", "four-minds";
    "Hands and feet": "from-behind", "dash", "armoury";
    "Locks, bells and bodies": "keys", "fallen", "bell";
    "Ways round a wall": "rat", "zombies", "beetle", "mercenary", "wraith";
    "Minds that remember": "heading", "warden", "search", "kennels", "pack";
    "A lie for every mind": "decoy", "smoke", "scent", "lodestone", "wedge", "chalk", "whisper";
    "Two jobs": "counting-house", "last-known";
};

const GHOSTS: &[Lesson] = chapters! {
    "packs/ghosts";
    "Four ghosts": "ghost-stalker", "ghost-ambusher", "ghost-coward", "ghost-counter", "ghost-house";
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BuiltInPack {
    /// Its name on the command line.
    pub name: &'static str,
    pub title: &'static str,
    pub about: &'static str,
    pub lessons: &'static [Lesson],
}

impl BuiltInPack {
    pub const LESSONS: Self =
        Self { name: "lessons", title: "The lessons", about: "One idea in each.", lessons: LESSONS };
    pub const GHOSTS: Self = Self {
        name: "ghosts",
        title: "Four ghosts",
        about: "Each hunts by a script of a few lines, which `lastknown source` prints.",
        lessons: GHOSTS,
    };
    pub const ALL: [Self; 2] = [Self::LESSONS, Self::GHOSTS];
}

/// These lessons have new maps since the first release, so best scores from that release do not apply to them.
const REMADE: [&str; 7] = ["warden", "orc", "heading", "mercenary", "sentry", "kennels", "rat"];

impl Lesson {
    pub fn named(stem: &str) -> Option<Self> {
        Self::all().find(|lesson| lesson.stem.eq_ignore_ascii_case(stem))
    }

    pub fn all() -> impl Iterator<Item = Self> {
        BuiltInPack::ALL.into_iter().flat_map(|pack| pack.lessons.iter().copied())
    }

    pub fn pack(self) -> BuiltInPack {
        BuiltInPack::ALL.into_iter().find(|pack| pack.lessons.contains(&self)).unwrap_or(BuiltInPack::LESSONS)
    }

    pub fn load(self) -> Result<Level, Report> {
        Level::parse(self.stem, self.text)
    }

    /// Returns the version of the lesson's map, counted from 0.
    pub fn map_number(self) -> u32 {
        REMADE.contains(&self.stem).into()
    }

    /// Returns the version of the map that `level` has, which may come from a save of an earlier release.
    pub fn map_number_of(self, level: &Level) -> u32 {
        let is_todays = self.load().is_ok_and(|todays| todays.source.text == level.source.text);
        if is_todays { self.map_number() } else { 0 }
    }

    pub fn next(self) -> Option<Self> {
        self.pack().lessons.iter().copied().skip_while(|&lesson| lesson != self).nth(1)
    }
}

impl Level {
    /// The built-in level of this name, as `lastknown levels` lists it.
    pub fn built_in(name: &str) -> Option<Self> {
        Lesson::named(name).and_then(|lesson| lesson.load().ok())
    }
}
