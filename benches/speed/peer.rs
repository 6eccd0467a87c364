//! What a game would do that took its routes and its sight straight from a crate.

use bracket_pathfinding::prelude::{Algorithm2D, BaseMap, Point};
use lastknown::Pos;
use pathfinding::prelude::astar;

/// The peers' map: a flat array, so that they are not slowed by how they read it.
pub struct Floor {
    side: i32,
    open: Vec<bool>,
}

impl Floor {
    pub fn new(side: i32, is_open: impl Fn(i32, i32) -> bool) -> Self {
        Self { side, open: (0..side * side).map(|index| is_open(index % side, index / side)).collect() }
    }

    fn is_open(&self, x: i32, y: i32) -> bool {
        (0..self.side).contains(&x) && (0..self.side).contains(&y) && self.open[(y * self.side + x) as usize]
    }

    pub fn peer_route(&self, from: Pos, to: Pos) -> Option<f64> {
        const STRAIGHT: u64 = 1 << 32;
        const DIAGONAL: u64 = 6_074_001_000;
        let steps = |&(x, y): &(i32, i32)| {
            let is_legal = move |&(dx, dy): &(i32, i32)| {
                self.is_open(x + dx, y + dy) && self.is_open(x + dx, y) && self.is_open(x, y + dy)
            };
            let deltas = [(0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1)]
                .into_iter()
                .filter(is_legal);
            deltas.map(move |(dx, dy)| ((x + dx, y + dy), if dx * dy == 0 { STRAIGHT } else { DIAGONAL }))
        };
        let octile = |&(x, y): &(i32, i32)| {
            let (dx, dy) = (u64::from(x.abs_diff(to.x)), u64::from(y.abs_diff(to.y)));
            DIAGONAL * dx.min(dy) + STRAIGHT * dx.abs_diff(dy)
        };
        astar(&(from.x, from.y), steps, octile, |&tile| tile == (to.x, to.y))
            .map(|(_, cost)| cost as f64 / STRAIGHT as f64)
    }
}

impl BaseMap for Floor {
    fn is_opaque(&self, index: usize) -> bool {
        !self.open[index]
    }
}

impl Algorithm2D for Floor {
    fn dimensions(&self) -> Point {
        Point::new(self.side, self.side)
    }
}
