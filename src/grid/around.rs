//! The eight tiles round a cell as bits, so that a search can ask about all of them at once.

use strum::VariantArray;

use super::{Cell, Dir, Grid, Layout};

const STRAIGHTS: u8 = 0b0101_0101;

// The bits of a set that has been rotated so that the walker faces north.
const AHEAD: u8 = 1 << Dir::N as u8;
const AHEAD_RIGHT: u8 = 1 << Dir::NE as u8;
const RIGHT: u8 = 1 << Dir::E as u8;
const BEHIND_RIGHT: u8 = 1 << Dir::SE as u8;
const BEHIND_LEFT: u8 = 1 << Dir::SW as u8;
const LEFT: u8 = 1 << Dir::W as u8;
const AHEAD_LEFT: u8 = 1 << Dir::NW as u8;

/// A set of directions. Bit 0 is north, and they go clockwise.
#[derive(Clone, Copy)]
pub struct Around(u8);

impl Around {
    /// Returns the neighbours that pass a test. `cell` must be inside the level, so that it has all eight.
    pub fn of(layout: Layout, cell: Cell, passes: impl Fn(Cell) -> bool) -> Self {
        let bit = |&dir: &Dir| u8::from(passes(cell.wrapping_add_signed(layout.stride(dir)))) << dir as u8;
        Self(Dir::VARIANTS.iter().map(bit).sum())
    }

    /// Does what [`Self::of`] does, for a test of stored values, and is several times as fast.
    #[inline(always)]
    pub fn among<T: Copy>(layout: Layout, cell: Cell, values: &[T], passes: impl Fn(T) -> bool) -> Self {
        let row = layout.stride(Dir::S) as usize;
        let three = |middle: Cell| {
            let values = &values[middle - 1..][..3];
            (u8::from(passes(values[0])), u8::from(passes(values[1])), u8::from(passes(values[2])))
        };
        let ((nw, n, ne), (w, _, e), (sw, s, se)) = (three(cell - row), three(cell), three(cell + row));
        Self(n | ne << 1 | e << 2 | se << 3 | s << 4 | sw << 5 | w << 6 | nw << 7)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub fn contains(self, dir: Dir) -> bool {
        self.0 >> dir as u8 & 1 == 1
    }

    /// Given the open neighbours, returns those that can be stepped to without cutting a corner.
    pub fn steps(self) -> Self {
        Self(self.0 & (STRAIGHTS | self.0.rotate_left(1) & self.0.rotate_right(1)))
    }

    /// Given the open neighbours, returns the steps by which a diagonal-first shortest route can go on: straight
    /// ahead, a diagonal's two components, and around a wall that has just ended.
    #[inline(always)]
    pub fn onward(self, arrived: Option<Dir>) -> Self {
        let Some(dir) = arrived else { return self.steps() };
        let open = self.0.rotate_right(dir as u32);
        let turns = if dir.is_diagonal() {
            AHEAD_LEFT | AHEAD_RIGHT
        } else {
            let right = if open & (RIGHT | BEHIND_RIGHT) == RIGHT { RIGHT | AHEAD_RIGHT } else { 0 };
            let left = if open & (LEFT | BEHIND_LEFT) == LEFT { LEFT | AHEAD_LEFT } else { 0 };
            left | right
        };
        self.steps().and(Self((AHEAD | turns).rotate_left(dir as u32)))
    }

    /// Returns the directions in the order of [`Dir::ALL`].
    #[inline(always)]
    pub fn dirs(self) -> impl Iterator<Item = Dir> {
        let mut left = u16::from(self.0 & STRAIGHTS) | u16::from(self.0 & !STRAIGHTS) << 8;
        std::iter::from_fn(move || {
            let dir = (left != 0).then(|| Dir::VARIANTS[left.trailing_zeros() as usize % 8]);
            left &= left.wrapping_sub(1);
            dir
        })
    }
}

impl<T: Copy> Grid<T> {
    /// Returns the neighbours of `cell` whose values pass a test.
    #[inline(always)]
    pub fn around(&self, cell: Cell, passes: impl Fn(T) -> bool) -> Around {
        Around::among(self.layout(), cell, &self.cells, passes)
    }
}
