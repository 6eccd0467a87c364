//! The places where a lost player could be, shared by all the monsters in one search.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::Arc;

use get_size2::GetSize;
use serde::{Deserialize, Serialize};

use super::Kind;
use crate::grid::{Dir, Flood, Pos};
use crate::world::{Ground, Tile, Walker};

/// More than this many steps from the last known position, the player counts as having got away.
const FARTHEST: u32 = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct SearchId(pub u32);

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, GetSize)]
pub struct SearchSet {
    pub id: SearchId,
    pub origin: Pos,
    /// Turns since the player was at the origin, and so the steps that they may have taken.
    pub age: u32,
    /// Tiles that no searcher has looked at, with their walking distance from the origin, nearest first.
    places: Arc<Vec<(Pos, u32)>>,
}

impl SearchSet {
    /// `behind` is where the pursuer stood: the player did not go that way.
    pub fn new(
        id: SearchId,
        origin: Pos,
        age: u32,
        behind: Option<Pos>,
        walker: Walker,
        flood: &mut Flood,
    ) -> Self {
        let mut places = Vec::new();
        let toll = |pos| (Some(pos) != behind).then_some(1);
        flood.find(&walker, [origin], FARTHEST, toll, |pos, steps| {
            places.push((pos, steps));
            false
        });
        if walker.ground.terrain.has_barriers {
            add_hiding_places(&mut places, walker.ground);
        }
        Self { id, origin, age, places: Arc::new(places) }
    }

    /// The tiles close round a post, for its keeper to search without leaving it unwatched. No pursuer joins this set.
    pub fn round_a_post(id: SearchId, post: Pos, walker: Walker, flood: &mut Flood) -> Self {
        const STEPS: u32 = 3;
        let mut set = Self::new(id, post, u32::MAX, None, walker, flood);
        Arc::make_mut(&mut set.places).retain(|place| place.1 <= STEPS);
        set
    }

    /// Whether a pursuit that lost the player at `origin`, `age` turns ago, should join this search.
    pub fn is_same_search(&self, origin: Pos, age: u32) -> bool {
        self.origin.is_near(origin, 8) && self.age.abs_diff(age) <= 10
    }

    /// The tiles that the player could have reached by now, with their walking distance from the origin.
    pub fn places(&self) -> &[(Pos, u32)] {
        &self.places[..self.places.partition_point(|&(_, steps)| steps <= self.age)]
    }

    /// The tiles of [`Self::places`] that a monster of this kind would look in.
    pub fn places_for(&self, kind: &Kind, ground: Ground) -> Cow<'_, [(Pos, u32)]> {
        if !ground.terrain.has_barriers {
            return self.places().into();
        }
        let walker = ground.walker(kind.gait());
        let would_look =
            |pos| !walker.stops_short_of(pos) || kind.opens_hiding && ground.tile(pos) == Tile::Hiding;
        self.places().iter().copied().filter(|place| would_look(place.0)).collect()
    }

    /// Every tile in the set, including those that the player cannot have reached yet.
    pub fn every_place(&self) -> impl Iterator<Item = Pos> {
        self.places.iter().map(|place| place.0).chain([self.origin])
    }

    pub fn rule_out(&mut self, is_seen: impl Fn(Pos) -> bool) {
        if self.places.iter().any(|&(pos, _)| is_seen(pos)) {
            Arc::make_mut(&mut self.places).retain(|&(pos, _)| !is_seen(pos));
        }
    }
}

/// Adds the hiding places beside these tiles. The flood fill missed them, since no searcher can enter one.
fn add_hiding_places(places: &mut Vec<(Pos, u32)>, ground: Ground) {
    let mut listed: BTreeSet<Pos> = places.iter().map(|place| place.0).collect();
    let mut hiding = Vec::new();
    for &(pos, steps) in places.iter() {
        for next in Dir::ALL.map(|dir| pos.step(dir)) {
            if ground.tile(next) == Tile::Hiding && ground.touches(pos, next) && listed.insert(next) {
                hiding.push((next, steps + 1));
            }
        }
    }
    places.extend(hiding);
    places.sort_by_key(|place| place.1);
}
