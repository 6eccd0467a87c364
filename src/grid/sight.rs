//! Fields of view and cones. The only user of bracket-pathfinding.

use bracket_pathfinding::prelude::{Algorithm2D, BaseMap, FieldOfViewAlg, Point};
use get_size2::GetSize;

use super::{Dir, Layout, Pos};
use crate::work;

pub const MAX_SIGHT: u32 = 32;
/// The units of work counted for each visible tile.
const WORK_PER_TILE: usize = 4;

/// The tiles that can be seen from one place. Between clear tiles, sight goes both ways.
#[derive(Clone, Debug, GetSize)]
pub struct Field {
    corner: Pos,
    rows: Vec<u128>,
}

/// The square round the viewer, which is all that the library needs to know of the map.
struct Window<F> {
    corner: Pos,
    side: i32,
    is_opaque: F,
}

impl<F: Fn(Pos) -> bool> BaseMap for Window<F> {
    fn is_opaque(&self, index: usize) -> bool {
        (self.is_opaque)(self.corner.offset(index as i32 & 0xff, index as i32 >> 8))
    }
}

impl<F: Fn(Pos) -> bool> Algorithm2D for Window<F> {
    fn dimensions(&self) -> Point {
        Point::new(self.side, self.side)
    }

    fn point2d_to_index(&self, point: Point) -> usize {
        (point.y << 8 | point.x) as usize
    }
}

impl Field {
    pub fn cast(origin: Pos, radius: u32, is_opaque: impl Fn(Pos) -> bool) -> Self {
        let radius = radius.min(MAX_SIGHT) as i32;
        let window = Window { corner: origin.offset(-radius, -radius), side: 2 * radius + 1, is_opaque };
        let mut rows = vec![0; window.side as usize];
        let centre = Point::new(radius, radius);
        let seen = FieldOfViewAlg::SymmetricShadowcasting.field_of_view_set(centre, radius, &window);
        work::add(WORK_PER_TILE * seen.len());
        for point in seen {
            rows[point.y as usize] |= 1 << point.x;
        }
        Self { corner: window.corner, rows }
    }

    #[inline]
    pub fn contains(&self, pos: Pos) -> bool {
        let (x, y) = ((pos.x - self.corner.x) as usize, (pos.y - self.corner.y) as usize);
        pos.z == self.corner.z && x < self.rows.len() && self.rows.get(y).is_some_and(|row| row >> x & 1 == 1)
    }

    pub fn retain(&mut self, keeps: impl Fn(Pos) -> bool) {
        for pos in self.tiles().filter(|&pos| !keeps(pos)).collect::<Vec<_>>() {
            self.rows[(pos.y - self.corner.y) as usize] &= !(1 << (pos.x - self.corner.x));
        }
    }

    /// Returns, for each row, its first tile inside the level and a bit mask of the visible tiles from there on.
    pub fn rows_within(&self, layout: Layout) -> impl Iterator<Item = (Pos, u128)> {
        let left = self.corner.x.max(0);
        let inside = (1 << (layout.width - left).min(127)) - 1;
        let rows =
            self.rows.iter().zip(self.corner.y..).filter(move |row| (0..layout.height).contains(&row.1));
        rows.map(move |(row, y)| (Pos::new(left, y, self.corner.z), row >> (left - self.corner.x) & inside))
    }

    /// Returns the visible tiles in reading order, including the rock just outside the level.
    pub fn tiles(&self) -> impl Iterator<Item = Pos> {
        tiles_of_rows(self.corner, self.rows.iter().copied())
    }
}

/// Returns the tile of each bit that is set, in reading order. The lowest bit of the first row is `corner`.
pub fn tiles_of_rows(corner: Pos, mut rows: impl Iterator<Item = u128>) -> impl Iterator<Item = Pos> {
    let (mut bits, mut y) = (0_u128, -1);
    std::iter::from_fn(move || {
        while bits == 0 {
            (bits, y) = (rows.next()?, y + 1);
        }
        let x = bits.trailing_zeros();
        bits &= bits - 1;
        Some(corner.offset(x as i32, y))
    })
}

const ONE: i64 = 1 << 30;

/// The cosine of half of each cone from 0° to 360°, in fixed point. A table made from integers
/// is the same on every machine, which a library's `cos` is not.
const HALF_COSINES: [i64; 361] = {
    const PI: i64 = 3_373_259_426;
    let mut table = [0; 361];
    let mut degrees = 0;
    while degrees <= 180 {
        let angle = PI * degrees as i64 / 360;
        let (mut term, mut sum, mut n) = (ONE, ONE, 1);
        while n <= 10 {
            term = -(term * angle / ONE) * angle / ONE / ((2 * n - 1) * 2 * n);
            sum += term;
            n += 1;
        }
        table[degrees] = sum;
        table[360 - degrees] = -sum;
        degrees += 1;
    }
    table
};

/// A wedge of tiles about a direction, with its edges included.
#[derive(Clone, Copy)]
pub struct Cone {
    origin: Pos,
    facing: (i32, i32),
    /// The cosine at the edge, squared but with its sign, times the squared length of `facing`.
    edge: i64,
}

impl Cone {
    #[inline]
    pub fn new(origin: Pos, facing: Dir, degrees: u32) -> Self {
        /// Covers the table's rounding, so that a tile exactly on an edge is inside.
        const SLACK: i64 = 32;
        let ((x, y), cosine) = (facing.delta(), HALF_COSINES[degrees.min(360) as usize] - SLACK);
        Self { origin, facing: (x, y), edge: cosine * cosine.abs() * i64::from(x * x + y * y) }
    }

    #[inline(always)]
    pub fn contains(self, target: Pos) -> bool {
        let (dx, dy) = (target.x - self.origin.x, target.y - self.origin.y);
        let along = i64::from(self.facing.0 * dx + self.facing.1 * dy);
        // The product of two 64-bit numbers cannot wrap, and checking it would slow the tests.
        let product = |a: i64, b: i64| i128::from(a).wrapping_mul(b.into());
        product(along * along.abs(), ONE * ONE) >= product(self.edge, (dx * dx + dy * dy).into())
    }
}
