//! All that play has changed in the world. It is sparse, and lies over the unchanging terrain.

use get_size2::GetSize;
use serde::{Deserialize, Serialize};

use super::Items;
use crate::grid::Pos;

/// Rules read it through [`Ground`](super::Ground). Caches are keyed on the two lists that it
/// gives, which take it apart with no `..`, so that a new field cannot leave them stale.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, GetSize)]
pub struct Overlay {
    pub doors: Doors,
    pub items: Items,
}

impl Overlay {
    /// Two worlds with the same list have the same field of view from `origin`.
    pub fn changes_to_sight(&self, origin: Pos, radius: u32) -> Vec<Pos> {
        let Self { doors, items: _ } = self;
        doors.0.iter().copied().filter(|door| door.is_near(origin, radius)).collect()
    }

    /// Two worlds with the same list have the same routes for such a walker.
    pub fn changes_to_routes(&self, opens_doors: bool) -> Vec<Pos> {
        let Self { doors, items: _ } = self;
        if opens_doors { Vec::new() } else { doors.0.clone() }
    }
}

/// The doors that do not stand as the level began, sorted.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, GetSize)]
pub struct Doors(Vec<Pos>);

impl Doors {
    /// Opens a shut door, or shuts an open one.
    pub fn swing(&mut self, door: Pos) {
        match self.0.binary_search(&door) {
            Ok(index) => drop(self.0.remove(index)),
            Err(index) => self.0.insert(index, door),
        }
    }

    pub fn is_swung(&self, door: Pos) -> bool {
        self.0.binary_search(&door).is_ok()
    }

    pub fn swung(&self) -> &[Pos] {
        &self.0
    }
}
