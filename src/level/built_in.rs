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
    "A thief's first night": "first-steps", "orc", "lamps", "hiding", "reading", "keys", "hound", "from-behind", "coin", "knock", "first-trade";
    "Habits, and trading them": "both-halves", "gossips", "stand-in", "night-shift", "long-way-out";
    "Four classic minds": "terminator", "sentry", "four-minds";
    "Hands and feet": "shadow", "stone", "dash", "armoury", "fallen", "bell";
    "Ways round a wall": "rat", "zombies", "beetle", "mercenary", "wraith";
    "Minds that remember": "heading", "warden", "search", "pack";
    "A lie for every mind": "decoy", "smoke", "scent", "lodestone", "wedge", "chalk", "whisper";
    "Four jobs": "counting-house", "mint", "infirmary", "embassy";
};

const GHOSTS: &[Lesson] = chapters! {
    "packs/ghosts";
    "Five ghosts": "ghost-stalker", "ghost-ambusher", "ghost-coward", "ghost-counter", "ghost-house", "ghost-partner";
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
        title: "Five ghosts",
        about: "Each hunts by a script of a few lines, which `lastknown source` prints.",
        lessons: GHOSTS,
    };
    pub const ALL: [Self; 2] = [Self::LESSONS, Self::GHOSTS];
}

/// The name of each lesson that has been merged into another, and the name of that other.
const RETIRED: [(&str, &str); 2] = [("kennels", "hound"), ("last-known", "counting-house")];

impl Lesson {
    pub fn named(stem: &str) -> Option<Self> {
        Self::all().find(|lesson| lesson.stems().any(|it| it.eq_ignore_ascii_case(stem)))
    }

    /// The lesson's own stem, followed by those of any retired lessons that it replaces.
    pub fn stems(self) -> impl Iterator<Item = &'static str> {
        let retired = RETIRED.into_iter().filter(move |pair| pair.1 == self.stem).map(|pair| pair.0);
        std::iter::once(self.stem).chain(retired)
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
        // Maps 0 and 1 of the lessons belong to earlier releases, and stored wins may refer to them.
        if self.pack() == BuiltInPack::LESSONS { 2 } else { 0 }
    }

    /// Returns `map_number` if `level` has the lesson's current text. Otherwise, as in an older save, returns 0.
    pub fn map_number_of(self, level: &Level) -> u32 {
        let is_todays = self.load().is_ok_and(|todays| todays.source.text == level.source.text);
        if is_todays { self.map_number() } else { 0 }
    }

    pub fn ends_the_first_chapter(self) -> bool {
        self.chapter == LESSONS[0].chapter && self.next().is_some_and(|next| next.chapter != self.chapter)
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
