//! The lessons: the files of `levels/`, embedded, in the order in which they teach.

use super::Level;
use crate::source::Report;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lesson {
    /// The file's stem, which is its name on the command line.
    pub stem: &'static str,
    text: &'static str,
}

macro_rules! lessons {
    ($($stem:literal),* $(,)?) => {
        &[$(Lesson { stem: $stem, text: include_str!(concat!("../../levels/", $stem, ".toml")) }),*]
    };
}

pub const LESSONS: &[Lesson] = lessons![
    "first-steps",
    "terminator",
    "orc",
    "sentry",
    "hound",
    "four-minds",
    "shadow",
    "from-behind",
    "stone",
    "dash",
    "kennels",
    "rat",
    "zombies",
    "beetle",
    "heading",
    "warden",
    "search",
    "pack",
    "armoury",
    "mercenary",
    "wraith",
    "counting-house",
    "last-known",
];

impl Lesson {
    pub fn named(stem: &str) -> Option<Self> {
        LESSONS.iter().copied().find(|lesson| lesson.stem.eq_ignore_ascii_case(stem))
    }

    pub fn load(self) -> Result<Level, Report> {
        Level::parse(self.stem, self.text)
    }

    pub fn next(self) -> Option<Self> {
        LESSONS.iter().copied().skip_while(|&lesson| lesson != self).nth(1)
    }
}
