//! All that play has changed in the world. It is sparse, and lies over the unchanging terrain.

use get_size2::GetSize;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Gait, Items};
use crate::grid::Pos;

/// The rules read the overlay through [`Ground`](super::Ground). Caches are keyed on `changes_to_sight` and
/// `changes_to_routes`, which name every field, so that a new field causes a compile error there.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, GetSize)]
pub struct Overlay {
    /// The doors that are open but started shut, or the reverse. A locked door counts as having started shut.
    pub doors: Places,
    pub items: Items,
    #[serde(default, skip_serializing_if = "Places::is_empty")]
    pub unlocked: Places,
    #[serde(default, skip_serializing_if = "Places::is_empty")]
    pub dead_lamps: Places,
    /// In the order in which they were placed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub props: Vec<Prop>,
}

/// Something that a tool has put in the world for a while.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Prop {
    pub kind: PropKind,
    pub at: Pos,
    pub left: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PropKind {
    Decoy,
    /// The middle of a cloud of 3×3.
    Smoke,
    Lodestone,
    Wedge,
}

/// One change to the world, as part of a cache's key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Change {
    Swung(Pos),
    Unlocked(Pos),
    Wedged(Pos),
    Smoke(Pos),
}

impl Overlay {
    pub fn places_of(&self, kind: PropKind) -> impl DoubleEndedIterator<Item = Pos> {
        self.props.iter().filter(move |prop| prop.kind == kind).map(|prop| prop.at)
    }

    pub fn has(&self, kind: PropKind, at: Pos) -> bool {
        self.places_of(kind).any(|pos| pos == at)
    }

    pub fn remove(&mut self, kind: PropKind, at: Pos) {
        self.props.retain(|prop| (prop.kind, prop.at) != (kind, at));
    }

    /// Returns the changes that affect the field of view from `origin`, as a cache's key.
    pub fn changes_to_sight(&self, origin: Pos, radius: u32) -> Vec<Change> {
        let Self { doors, items: _, unlocked: _, dead_lamps: _, props: _ } = self;
        let doors =
            doors.all().iter().filter(|door| door.is_near(origin, radius)).map(|&door| Change::Swung(door));
        let smoke = self.places_of(PropKind::Smoke).filter(|cloud| cloud.is_near(origin, radius + 1));
        doors.chain(smoke.map(Change::Smoke)).collect()
    }

    /// Returns the changes that affect the routes of a walker with this gait, as a cache's key.
    pub fn changes_to_routes(&self, gait: Gait) -> Vec<Change> {
        let Self { doors, items: _, unlocked, dead_lamps: _, props: _ } = self;
        let swung = if gait.opens_doors() { &[] } else { doors.all() };
        (swung.iter().copied().map(Change::Swung))
            .chain(unlocked.all().iter().copied().map(Change::Unlocked))
            .chain(self.places_of(PropKind::Wedge).map(Change::Wedged))
            .collect()
    }
}

/// A sorted set of tiles. Copies share it until one changes it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, GetSize)]
pub struct Places(Arc<Vec<Pos>>);

impl Places {
    /// Adds a tile that is not among them, or removes one that is.
    pub fn toggle(&mut self, pos: Pos) {
        match self.0.binary_search(&pos) {
            Ok(index) => drop(Arc::make_mut(&mut self.0).remove(index)),
            Err(index) => Arc::make_mut(&mut self.0).insert(index, pos),
        }
    }

    pub fn contains(&self, pos: Pos) -> bool {
        self.0.binary_search(&pos).is_ok()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn all(&self) -> &[Pos] {
        &self.0
    }
}
