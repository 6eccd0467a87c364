//! Positions and directions on the grid.

use std::fmt;

use serde::{Deserialize, Serialize};
use strum::{AsRefStr, Display, EnumString, VariantArray};

pub const MAX_SIDE: usize = 2048;
pub const MAX_STOREYS: usize = 32;

/// A tile's position, counted from 0. Positions sort in reading order, storey by storey.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "[i32; 3]", try_from = "[i32; 3]")]
pub struct Pos {
    /// The storey, counted downward.
    pub z: i32,
    /// The row, counted downward.
    pub y: i32,
    /// The column, counted to the right.
    pub x: i32,
}

impl Pos {
    /// The position `[x, y, z]`.
    #[inline]
    pub const fn new(x: i32, y: i32, z: i32) -> Self {
        Self { z, y, x }
    }

    #[inline]
    #[doc(hidden)]
    pub fn offset(self, dx: i32, dy: i32) -> Self {
        Self::new(self.x + dx, self.y + dy, self.z)
    }

    #[inline]
    #[doc(hidden)]
    pub fn step(self, dir: Dir) -> Self {
        let (dx, dy) = dir.delta();
        self.offset(dx, dy)
    }

    pub(crate) fn go(self, way: Way) -> Self {
        match way {
            Way::Flat(dir) => self.step(dir),
            Way::Up => Self::new(self.x, self.y, self.z - 1),
            Way::Down => Self::new(self.x, self.y, self.z + 1),
        }
    }

    /// The Chebyshev distance: the greatest difference on any one axis, including the storey.
    #[inline]
    pub(crate) fn span(self, other: Self) -> u32 {
        let flat = self.x.abs_diff(other.x).max(self.y.abs_diff(other.y));
        flat.max(self.z.abs_diff(other.z))
    }

    /// Whether `other` is on this storey and at most `steps` away, walls aside.
    #[inline]
    #[doc(hidden)]
    pub fn is_near(self, other: Self, steps: u32) -> bool {
        self.z == other.z && self.span(other) <= steps
    }

    /// Whether `other` is on this storey and inside the disc `d² ≤ r² + r`.
    #[inline]
    #[doc(hidden)]
    pub fn is_within(self, other: Self, radius: u32) -> bool {
        self.is_near(other, radius)
            && self.squared_distance(other) <= u64::from(radius) * (u64::from(radius) + 1)
    }

    /// Ignores the storey.
    #[inline]
    #[doc(hidden)]
    pub fn squared_distance(self, other: Self) -> u64 {
        u64::from(self.x.abs_diff(other.x)).pow(2) + u64::from(self.y.abs_diff(other.y)).pow(2)
    }

    /// Returns the direction whose signs match the difference in x and y.
    pub(crate) fn dir_to(self, other: Self) -> Option<Dir> {
        Dir::from_delta(other.x - self.x, other.y - self.y)
    }

    /// Drops the storey, for messages: the player's commands take only an x and a y.
    pub(crate) fn without_storey(self) -> Self {
        Self { z: 0, ..self }
    }

    pub(crate) fn way_to(self, other: Self) -> Option<Way> {
        match other.z - self.z {
            0 => self.dir_to(other).map(Way::Flat),
            ..0 => Some(Way::Up),
            _ => Some(Way::Down),
        }
    }

    /// The tiles of a straight line, without its ends. There are none between storeys.
    pub(crate) fn line_to(self, to: Self) -> impl Iterator<Item = Self> {
        let steps = if self.z == to.z { self.span(to) as i32 } else { 0 };
        let along = move |delta: i32, step: i32| (2 * delta * step + steps).div_euclid(2 * steps);
        (1..steps).map(move |step| self.offset(along(to.x - self.x, step), along(to.y - self.y, step)))
    }
}

impl From<Pos> for [i32; 3] {
    fn from(pos: Pos) -> Self {
        [pos.x, pos.y, pos.z]
    }
}

impl TryFrom<[i32; 3]> for Pos {
    type Error = String;

    fn try_from([x, y, z]: [i32; 3]) -> Result<Self, String> {
        let fits = |n: i32, limit: usize| usize::try_from(n).is_ok_and(|n| n < limit);
        if fits(x, MAX_SIDE) && fits(y, MAX_SIDE) && fits(z, MAX_STOREYS) {
            Ok(Self::new(x, y, z))
        } else {
            Err(format!("[{x}, {y}, {z}] is outside any level"))
        }
    }
}

/// `x,y`, and `x,y,z` below the top storey.
impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.z {
            0 => write!(f, "{},{}", self.x, self.y),
            z => write!(f, "{},{},{z}", self.x, self.y),
        }
    }
}

/// One of the eight directions on a storey. North is up the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[derive(AsRefStr, Display, EnumString, VariantArray)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[expect(missing_docs, reason = "compass points explain themselves")]
pub enum Dir {
    N,
    NE,
    E,
    SE,
    S,
    SW,
    W,
    NW,
}

impl Dir {
    /// Straight directions first: the order in which ties are broken.
    #[doc(hidden)]
    pub const ALL: [Self; 8] = [Self::N, Self::E, Self::S, Self::W, Self::NE, Self::SE, Self::SW, Self::NW];
    #[doc(hidden)]
    pub const STRAIGHT: [Self; 4] = [Self::N, Self::E, Self::S, Self::W];

    #[inline]
    #[doc(hidden)]
    pub const fn delta(self) -> (i32, i32) {
        const DELTAS: &[(i32, i32); 8] =
            &[(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
        DELTAS[self as usize]
    }

    pub(crate) fn from_delta(dx: i32, dy: i32) -> Option<Self> {
        use Dir::{E, N, NE, NW, S, SE, SW, W};
        let rose = [[Some(NW), Some(N), Some(NE)], [Some(W), None, Some(E)], [Some(SW), Some(S), Some(SE)]];
        rose[(dy.signum() + 1) as usize][(dx.signum() + 1) as usize]
    }

    pub(crate) fn is_diagonal(self) -> bool {
        self as usize % 2 == 1
    }

    /// This direction, turned clockwise by `eighths` eighths of a circle.
    #[inline]
    pub(crate) fn turned(self, eighths: i32) -> Self {
        Self::VARIANTS[(self as i32 + eighths).rem_euclid(8) as usize]
    }

    pub(crate) fn opposite(self) -> Self {
        self.turned(4)
    }

    /// The two straight directions that make up a diagonal.
    pub(crate) fn components(self) -> [Self; 2] {
        [self.turned(-1), self.turned(1)]
    }

    pub(crate) fn sides(self) -> [Self; 2] {
        [self.turned(-2), self.turned(2)]
    }

    #[doc(hidden)]
    pub fn name(self) -> &'static str {
        ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"]
            [self as usize]
    }
}

/// A step in one of the eight directions, or up or down the stairs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Way {
    Up,
    Down,
    #[serde(untagged)]
    Flat(Dir),
}

impl Way {
    pub fn name(self) -> &'static str {
        match self {
            Self::Flat(dir) => dir.name(),
            Self::Up => "upstairs",
            Self::Down => "downstairs",
        }
    }
}
