//! The exercises, which are data in `exercises.toml`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::text::{nearest_word, quoted};

/// How an answer is judged, which also decides the kind of map that it is tried on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Judge {
    /// The student's monster must move exactly as a built-in monster does.
    Reference,
    /// It must get round a wall in good time.
    Slide,
    /// It must walk where the thief walked.
    Trail,
    /// Each step must be on a shortest path.
    Route,
    /// Each step must be on a cheapest path over control points.
    Links,
    /// It must catch the `sneak` bot often enough.
    Catch,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Exercise {
    pub name: String,
    pub title: String,
    /// The lesson in which to play against the technique first.
    pub lesson: String,
    pub judge: Judge,
    pub task: String,
    /// The routines of the student's monster, if it has more than `answer`.
    pub routines: Option<Vec<String>>,
    /// The least and the most waypoints that a map gives the monster.
    pub waypoints: Option<[i32; 2]>,
    pub monster: String,
    #[serde(default)]
    pub reference: BTreeMap<String, String>,
}

#[derive(Deserialize)]
struct Catalogue {
    exercise: Vec<Exercise>,
}

static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(|| {
    toml::from_str(include_str!("exercises.toml")).expect("the built-in exercises are valid")
});

impl Exercise {
    pub fn all() -> &'static [Self] {
        &CATALOGUE.exercise
    }

    pub fn named(name: &str) -> Result<&'static Self, String> {
        let spelt = name.trim().to_ascii_lowercase().replace(['_', ' '], "-");
        Self::all().iter().find(|it| it.name == spelt).ok_or_else(|| {
            let names: Vec<&str> = Self::all().iter().map(|it| it.name.as_str()).collect();
            format!("there is no exercise {}; {}", quoted(name), nearest_word(&spelt, &names))
        })
    }
}
