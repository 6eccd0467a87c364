//! A set of tiles of one small storey, with a bit for each, so that a whole set can take a step at once.
//!
//! The loops are plain because the release build does not inline `array::from_fn`.

use std::ops::{BitAnd, BitOr, Not};

use crate::grid::{Layout, Pos, tiles_of_rows};

const ROWS: usize = 20;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct TileSet([u32; ROWS]);

impl TileSet {
    /// Whether a storey of this layout is small enough.
    pub fn can_hold(layout: Layout) -> bool {
        layout.width <= u32::BITS as i32 && layout.height <= ROWS as i32
    }

    #[inline]
    pub fn contains(&self, pos: Pos) -> bool {
        (0..u32::BITS as i32).contains(&pos.x)
            && self.0.get(pos.y as usize).is_some_and(|row| row >> pos.x & 1 == 1)
    }

    /// The tiles in reading order, on storey `z`.
    pub fn tiles(self, z: i32) -> impl Iterator<Item = Pos> {
        tiles_of_rows(Pos::new(0, 0, z), self.0.into_iter().map(u128::from))
    }

    /// These tiles, and every `open` tile that is one step from them. A diagonal step cuts no corner.
    pub fn after_a_step(self, open: Self) -> Self {
        let (sideways, mut after) = (|row: u32| row << 1 | row >> 1, self);
        for y in 0..ROWS {
            after.0[y] |= sideways(self.0[y]) & open.0[y];
        }
        for y in 1..ROWS {
            for (from, to) in [(y - 1, y), (y, y - 1)] {
                let straight = self.0[from] & open.0[to];
                after.0[to] |= straight | sideways(straight) & open.0[from] & open.0[to];
            }
        }
        after
    }
}

impl FromIterator<Pos> for TileSet {
    fn from_iter<I: IntoIterator<Item = Pos>>(tiles: I) -> Self {
        let mut set = Self::default();
        tiles.into_iter().for_each(|pos| set.0[pos.y as usize] |= 1 << pos.x);
        set
    }
}

impl BitAnd for TileSet {
    type Output = Self;

    fn bitand(mut self, other: Self) -> Self {
        for y in 0..ROWS {
            self.0[y] &= other.0[y];
        }
        self
    }
}

impl BitOr for TileSet {
    type Output = Self;

    fn bitor(mut self, other: Self) -> Self {
        for y in 0..ROWS {
            self.0[y] |= other.0[y];
        }
        self
    }
}

impl Not for TileSet {
    type Output = Self;

    fn not(mut self) -> Self {
        for row in &mut self.0 {
            *row = !*row;
        }
        self
    }
}
