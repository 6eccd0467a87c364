//! What the player remembers of the map.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::grid::{Field, Layout, Pos};
use crate::terrain::{Item, Tile};

const STRIP: i32 = u32::BITS as i32;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Memory {
    /// A bit for each tile that has been seen, in strips along the rows, sorted.
    seen: Arc<Vec<(Pos, u32)>>,
    /// Tiles that have changed out of sight, as they last looked.
    stale: Vec<(Pos, Tile, Option<Item>)>,
}

fn strip_of(pos: Pos) -> (Pos, u32) {
    (Pos { x: pos.x - pos.x.rem_euclid(STRIP), ..pos }, 1 << pos.x.rem_euclid(STRIP))
}

impl Memory {
    pub fn has_seen(&self, pos: Pos) -> bool {
        let (start, bit) = strip_of(pos);
        self.seen
            .binary_search_by_key(&start, |strip| strip.0)
            .is_ok_and(|index| self.seen[index].1 & bit != 0)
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

    /// Call before a tile changes.
    pub(super) fn freeze(&mut self, pos: Pos, tile: Tile, item: Option<Item>) {
        if self.has_seen(pos) && self.stale(pos).is_none() {
            self.stale.push((pos, tile, item));
        }
    }

    pub(super) fn take_in(&mut self, sight: &Field, layout: Layout) {
        self.stale.retain(|stale| !sight.contains(stale.0));
        let mut strips = sight.tiles().filter(|&pos| layout.contains(pos)).map(strip_of).peekable();
        while let Some((start, mut bits)) = strips.next() {
            while let Some((_, bit)) = strips.next_if(|next| next.0 == start) {
                bits |= bit;
            }
            match self.seen.binary_search_by_key(&start, |strip| strip.0) {
                Ok(index) if bits & !self.seen[index].1 == 0 => {}
                Ok(index) => Arc::make_mut(&mut self.seen)[index].1 |= bits,
                Err(index) => Arc::make_mut(&mut self.seen).insert(index, (start, bits)),
            }
        }
    }
}
