//! What the player remembers of the map.

use std::sync::Arc;

use get_size2::GetSize;
use serde::{Deserialize, Serialize};

use crate::grid::{Field, Layout, Pos};
use crate::world::{Item, Tile};

const STRIP: i32 = u32::BITS as i32;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, GetSize)]
#[serde(deny_unknown_fields)]
pub struct Memory {
    /// A bitmask of seen tiles for each strip of 32 tiles along a row, sorted by the strip's first tile.
    seen: Arc<Vec<(Pos, u32)>>,
    /// Tiles that have changed out of sight, as the player last saw them.
    stale: Vec<(Pos, Tile, Option<Item>)>,
}

fn strip_of(pos: Pos) -> (Pos, u32) {
    (Pos { x: pos.x - pos.x.rem_euclid(STRIP), ..pos }, 1 << pos.x.rem_euclid(STRIP))
}

impl Memory {
    pub fn has_seen(&self, pos: Pos) -> bool {
        let (start, bit) = strip_of(pos);
        self.strip(start) & bit != 0
    }

    /// [`Self::has_seen`] for `first` and every tile to its right, with one lookup a strip.
    pub fn seen_along(&self, first: Pos) -> impl Iterator<Item = (Pos, bool)> {
        let mut bits = self.strip(strip_of(first).0);
        (0..).map(move |dx| {
            let pos = first.offset(dx, 0);
            let (start, bit) = strip_of(pos);
            if start == pos {
                bits = self.strip(start);
            }
            (pos, bits & bit != 0)
        })
    }

    fn strip(&self, start: Pos) -> u32 {
        self.seen.binary_search_by_key(&start, |strip| strip.0).map_or(0, |index| self.seen[index].1)
    }

    pub fn stale(&self, pos: Pos) -> Option<(Tile, Option<Item>)> {
        self.stale.iter().find(|stale| stale.0 == pos).map(|&(_, tile, item)| (tile, item))
    }

    pub fn stale_tiles(&self) -> impl Iterator<Item = Pos> {
        self.stale.iter().map(|stale| stale.0)
    }

    pub fn is_sorted(&self) -> bool {
        self.seen.is_sorted_by(|a, b| a.0 < b.0)
    }

    /// Keeps how a tile last looked. Call it before the tile changes.
    pub(in crate::game) fn remember_tile(&mut self, pos: Pos, tile: Tile, item: Option<Item>) {
        if self.has_seen(pos) && self.stale(pos).is_none() {
            self.stale.push((pos, tile, item));
        }
    }

    pub fn take_in(&mut self, sight: &Field, layout: Layout) {
        self.stale.retain(|stale| !sight.contains(stale.0));
        for (first, row) in sight.rows_within(layout) {
            let start = strip_of(first).0;
            // A field is at most 65 tiles across, so it touches three strips at most.
            let row = row << (first.x - start.x);
            for dx in [0, STRIP, 2 * STRIP].into_iter().take_while(|&dx| row >> dx != 0) {
                self.add(start.offset(dx, 0), (row >> dx) as u32);
            }
        }
    }

    /// Adds a tile that the player knows of without having seen it.
    pub(in crate::game) fn learn(&mut self, pos: Pos) {
        let (start, bit) = strip_of(pos);
        self.add(start, bit);
    }

    fn add(&mut self, start: Pos, bits: u32) {
        match self.seen.binary_search_by_key(&start, |strip| strip.0) {
            Ok(index) if bits & !self.seen[index].1 != 0 => Arc::make_mut(&mut self.seen)[index].1 |= bits,
            Err(index) if bits != 0 => Arc::make_mut(&mut self.seen).insert(index, (start, bits)),
            _ => {}
        }
    }
}
