//! The places and the kinds of room, which are data in the two files beside this one.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use strum::{Display, IntoStaticStr, VariantArray};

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

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PlaceSpec {
    pub titles: Vec<String>,
    pub prizes: Vec<String>,
    pub gate: Vec<String>,
    pub grand: Vec<String>,
    pub public: Vec<String>,
    pub private: Vec<String>,
    pub passage: Vec<String>,
    pub yard: Vec<String>,
    pub vault: Vec<String>,
    /// The kinds of monster that suit this place, by their names in the bestiary.
    pub monsters: Vec<String>,
    pub below: Vec<Place>,
    pub plans: Vec<FloorPlan>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FloorPlan {
    pub widths: Vec<i32>,
    pub heights: Vec<i32>,
    pub zones: String,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Furnishing {
    /// The set pieces, drawn as text, with the largest first.
    pub pieces: Vec<String>,
    pub repeats: bool,
    pub is_dark: bool,
    pub hides: usize,
}

static PLACES: LazyLock<BTreeMap<Place, PlaceSpec>> =
    LazyLock::new(|| toml::from_str(include_str!("places.toml")).expect("the built-in places are valid"));
pub static ROOMS: LazyLock<BTreeMap<String, Furnishing>> =
    LazyLock::new(|| toml::from_str(include_str!("rooms.toml")).expect("the built-in rooms are valid"));

impl Place {
    pub(super) fn spec(self) -> &'static PlaceSpec {
        &PLACES[&self]
    }

    pub fn name(self) -> String {
        self.to_string().replace('-', " ")
    }
}
