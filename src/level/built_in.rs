//! The lessons: the files of `levels/`, embedded, in the order in which they teach.

use super::Level;
use crate::source::Report;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lesson {
    /// The file's stem, which is its name on the command line.
    pub stem: &'static str,
    pub chapter: &'static str,
    text: &'static str,
}

macro_rules! chapters {
    ($($title:literal: $($stem:literal),*;)*) => {
        &[$($(Lesson { stem: $stem, chapter: $title, text: include_str!(concat!("../../levels/", $stem, ".toml")) },)*)*]
    };
}

/// The first chapter is all that a newcomer needs before a job.
pub const LESSONS: &[Lesson] = chapters! {
    "A thief's first night": "first-steps", "orc", "shadow", "stone", "hiding", "lamps", "reading";
    "Four classic minds": "terminator", "sentry", "hound", "four-minds";
    "Hands and feet": "from-behind", "dash", "armoury";
    "Locks, bells and bodies": "keys", "fallen", "bell";
    "Ways round a wall": "rat", "zombies", "beetle", "mercenary", "wraith";
    "Minds that remember": "heading", "warden", "search", "kennels", "pack";
    "A lie for every mind": "decoy", "smoke", "scent", "lodestone", "wedge", "chalk", "whisper";
    "Two jobs": "counting-house", "last-known";
};

/// These have other maps than in the first release, so a best from then is no measure now.
const REMADE: [&str; 7] = ["warden", "orc", "heading", "mercenary", "sentry", "kennels", "rat"];

impl Lesson {
    pub fn named(stem: &str) -> Option<Self> {
        LESSONS.iter().copied().find(|lesson| lesson.stem.eq_ignore_ascii_case(stem))
    }

    pub fn load(self) -> Result<Level, Report> {
        Level::parse(self.stem, self.text)
    }

    /// Counts the maps that it has had, from 0.
    pub fn map_number(self) -> u32 {
        REMADE.contains(&self.stem).into()
    }

    /// The same for a game of it, which may have been begun in an earlier release.
    pub fn map_number_of(self, level: &Level) -> u32 {
        let is_todays = self.load().is_ok_and(|todays| todays.source.text == level.source.text);
        if is_todays { self.map_number() } else { 0 }
    }

    pub fn next(self) -> Option<Self> {
        LESSONS.iter().copied().skip_while(|&lesson| lesson != self).nth(1)
    }
}
