//! The places, rooms, obstacles and names that jobs are made of. They are data, in the TOML files beside this one.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use strum::{Display, IntoStaticStr, VariantArray};

use crate::ai::Routine;
use crate::grid::Dir;
use crate::world::Item;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[derive(Display, IntoStaticStr, VariantArray)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Place {
    Manor,
    CountingHouse,
    Temple,
    Gaol,
    Cellars,
    Caves,
    Crypt,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlaceSpec {
    pub titles: Vec<String>,
    pub relics: Vec<String>,
    pub gates: Vec<String>,
    pub vaults: Vec<String>,
    pub rooms: Vec<String>,
}

/// Where in a job an obstacle may stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Use {
    FirstJob,
    In,
    Vault,
    Out,
    Finale,
}

/// A set piece. The head of `obstacles.toml` explains each field.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Obstacle {
    /// The name of the obstacle's TOML table.
    #[serde(skip)]
    pub name: String,
    pub brief: String,
    pub uses: Vec<Use>,
    #[serde(default)]
    pub opened_by: Vec<Routine>,
    #[serde(default)]
    pub needs_trade: bool,
    #[serde(default)]
    pub is_locked: bool,
    pub tool: Option<Item>,
    pub map: String,
    pub people: BTreeMap<char, Part>,
}

impl Obstacle {
    pub fn guards_the_relic(&self) -> bool {
        self.uses.iter().any(|it| matches!(it, Use::Vault | Use::Finale))
    }

    /// Reads the tables of a file such as `obstacles.toml`.
    pub fn read_all(text: &str) -> Vec<Self> {
        let tables: BTreeMap<String, Self> = parse(text);
        tables.into_iter().map(|(name, obstacle)| Self { name, ..obstacle }).collect()
    }
}

/// The part that one person plays in an obstacle.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Part {
    pub kind: PersonKind,
    pub facing: Option<Dir>,
    /// The glyphs of the person's waypoints. With none, the person stands at a post.
    pub patrol: String,
    pub pause: Option<u32>,
    pub cone: Option<u32>,
    pub sight: Option<u32>,
    pub carries: Option<Item>,
    pub lantern: Option<u32>,
    /// The person gets one habit from each of these lists.
    pub habits: Vec<Vec<Routine>>,
    /// On the way in to a first job, this replaces the first list of `habits`.
    pub first_habits: Vec<Routine>,
    pub refuses: Option<Routine>,
    /// The habits that pressure may add.
    pub gains: Vec<Routine>,
}

/// The kinds in the bestiary that jobs use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum PersonKind {
    #[default]
    Guard,
    Warden,
    Porter,
    Archer,
    Sentry,
    Hound,
    Terminator,
}

#[derive(Deserialize)]
pub struct Rooms {
    pub rooms: Vec<String>,
}

#[derive(Deserialize)]
pub struct Names {
    pub he: Vec<String>,
    pub she: Vec<String>,
    pub it: Vec<String>,
}

fn parse<T: DeserializeOwned>(text: &str) -> T {
    toml::from_str(text).expect("a test reads the whole catalogue")
}

static PLACES: LazyLock<BTreeMap<Place, PlaceSpec>> = LazyLock::new(|| parse(include_str!("places.toml")));
pub static OBSTACLES: LazyLock<Vec<Obstacle>> =
    LazyLock::new(|| Obstacle::read_all(include_str!("obstacles.toml")));
pub static ROOMS: LazyLock<Rooms> = LazyLock::new(|| parse(include_str!("rooms.toml")));
pub static NAMES: LazyLock<Names> = LazyLock::new(|| parse(include_str!("names.toml")));

impl Place {
    pub fn spec(self) -> &'static PlaceSpec {
        &PLACES[&self]
    }

    pub fn name(self) -> String {
        self.to_string().replace('-', " ")
    }
}
