//! What a `LEVEL` on the command line means.

use std::path::Path;
use std::sync::Arc;

use super::args::HeistSeed;
use crate::generate;
use crate::level::{LESSONS, Lesson, Level};
use crate::save::Origin;
use crate::session::{Launch, Seed};
use crate::source::Report;
use crate::text::nearest_word;

/// A file of the same name comes first.
pub fn is_heist(name: &Path) -> bool {
    name.as_os_str().eq_ignore_ascii_case("heist") && !name.is_file()
}

pub fn launch(name: &Path, seed: Option<u64>) -> Result<Launch, Report> {
    let word = name.to_string_lossy();
    if is_heist(name) {
        return Ok(Launch::heist(generate::heist(seed.unwrap_or(0))));
    }
    let (level, origin) = match Lesson::named(&word).filter(|_| !name.is_file()) {
        Some(lesson) => (lesson.load()?, Origin::Lesson(lesson.stem.into())),
        None if name.exists() || word.contains(['.', '/', '\\']) => {
            (Level::load(name)?, Origin::of_file(name))
        }
        None => {
            let stems: Vec<&str> = LESSONS.iter().map(|lesson| lesson.stem).collect();
            let message = format!("there is no such file or built-in level; {}", nearest_word(&word, &stems));
            return Err(Report::of_file(&word, &message));
        }
    };
    Ok(Launch { seed: seed.unwrap_or(level.seed()), level: Arc::new(level), origin })
}

impl HeistSeed {
    pub fn given(&self) -> Option<u64> {
        self.seed.or_else(|| self.daily.then(|| Seed::Daily.number()))
    }

    pub fn or_fresh(&self) -> Seed {
        self.given().map_or(Seed::Fresh, Seed::Given)
    }
}
