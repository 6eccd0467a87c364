//! A set of tiles of one small storey, with a bit for each, so that a whole set can take a step at once.

use std::ops::{BitAnd, BitOr, Not};

use crate::grid::{Dir, Layout, Pos};

const ROWS: usize = 20;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct TileSet([u32; ROWS]);

impl TileSet {
    /// Whether a storey of this layout is small enough.
    pub fn can_hold(layout: Layout) -> bool {
        layout.width <= u32::BITS as i32 && layout.height <= ROWS as i32
    }

    pub fn contains(self, pos: Pos) -> bool {
        (0..u32::BITS as i32).contains(&pos.x)
            && self.0.get(pos.y as usize).is_some_and(|row| row >> pos.x & 1 == 1)
    }

    /// The tiles in reading order, on storey `z`.
    pub fn tiles(self, z: i32) -> impl Iterator<Item = Pos> {
        self.0.into_iter().zip(0..).flat_map(move |(row, y)| {
            let remainders = std::iter::successors(Some(row), |&bits| Some(bits & bits.wrapping_sub(1)));
            remainders
                .take_while(|&bits| bits != 0)
                .map(move |bits| Pos::new(bits.trailing_zeros() as i32, y, z))
        })
    }

    fn shifted(self, dx: i32, dy: i32) -> Self {
        let row = |y: usize| self.0.get(y.wrapping_add_signed(-dy as isize)).copied().unwrap_or(0);
        Self(std::array::from_fn(|y| if dx < 0 { row(y) >> -dx } else { row(y) << dx }))
    }

    /// These tiles, and every `open` tile that is one step from them. A diagonal step cuts no corner.
    pub fn after_a_step(self, open: Self) -> Self {
        Dir::ALL.into_iter().map(Dir::delta).fold(self, |all, (dx, dy)| {
            let corners = if dx != 0 && dy != 0 { open.shifted(dx, 0) & open.shifted(0, dy) } else { open };
            all | self.shifted(dx, dy) & open & corners
        })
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

    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|y| self.0[y] & other.0[y]))
    }
}

impl BitOr for TileSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|y| self.0[y] | other.0[y]))
    }
}

impl Not for TileSet {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0.map(|row| !row))
    }
}
