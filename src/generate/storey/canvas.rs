//! One storey as the glyphs of a level file, while it is being drawn.

use crate::dice::Dice;
use crate::grid::{Cell, Dir, Flood, Grid, Layout, Pos, Ways};

/// A storey fits beside the inspector at 80×24.
pub const WIDTH: i32 = 47;
pub const HEIGHT: i32 = 17;
const LAYOUT: Layout = Layout { width: WIDTH, height: HEIGHT, storeys: 1 };

pub fn xy(x: i32, y: i32) -> Pos {
    Pos::new(x, y, 0)
}

/// A rectangle of tiles, with its bounds included.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Area {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Area {
    pub const INSIDE: Self = Self { left: 1, top: 1, right: WIDTH - 2, bottom: HEIGHT - 2 };

    pub fn around(centre: Pos, dx: i32, dy: i32) -> Self {
        Self { left: centre.x - dx, top: centre.y - dy, right: centre.x + dx, bottom: centre.y + dy }
    }

    pub fn between(a: Pos, b: Pos) -> Self {
        Self::around(a, 0, 0).with(Self::around(b, 0, 0))
    }

    /// Returns the smallest area that holds both areas.
    pub fn with(self, other: Self) -> Self {
        let (left, top) = (self.left.min(other.left), self.top.min(other.top));
        Self { left, top, right: self.right.max(other.right), bottom: self.bottom.max(other.bottom) }
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.left <= other.right
            && other.left <= self.right
            && self.top <= other.bottom
            && other.top <= self.bottom
    }

    /// Returns the tiles of the walls around the area, without the four corners.
    pub fn sides(self) -> impl Iterator<Item = Pos> {
        let across = move |y| (self.left..=self.right).map(move |x| xy(x, y));
        let down = move |x| (self.top..=self.bottom).map(move |y| xy(x, y));
        across(self.top - 1)
            .chain(across(self.bottom + 1))
            .chain(down(self.left - 1))
            .chain(down(self.right + 1))
    }

    pub fn corners(self) -> [Pos; 4] {
        [
            xy(self.left, self.top),
            xy(self.right, self.bottom),
            xy(self.right, self.top),
            xy(self.left, self.bottom),
        ]
    }

    pub fn width(self) -> i32 {
        self.right - self.left + 1
    }

    pub fn height(self) -> i32 {
        self.bottom - self.top + 1
    }

    pub fn centre(self) -> Pos {
        xy((self.left + self.right) / 2, (self.top + self.bottom) / 2)
    }

    pub fn grown(self, by: i32) -> Self {
        Self { left: self.left - by, top: self.top - by, right: self.right + by, bottom: self.bottom + by }
    }

    pub fn contains(self, pos: Pos) -> bool {
        (self.left..=self.right).contains(&pos.x) && (self.top..=self.bottom).contains(&pos.y)
    }

    pub fn tiles(self) -> impl Iterator<Item = Pos> {
        (self.top..=self.bottom).flat_map(move |y| (self.left..=self.right).map(move |x| xy(x, y)))
    }

    pub fn any_tile(self, dice: &mut Dice) -> Pos {
        xy(dice.between(self.left, self.right), dice.between(self.top, self.bottom))
    }
}

#[derive(Clone)]
pub struct Canvas(Grid<u8>);

impl Canvas {
    pub fn solid() -> Self {
        Self(Grid::filled(LAYOUT, b'#'))
    }

    pub fn at(&self, pos: Pos) -> u8 {
        self.0[pos]
    }

    /// Sets a tile, unless it is in the outer wall.
    pub fn set(&mut self, pos: Pos, glyph: u8) {
        if Area::INSIDE.contains(pos) {
            self.0.set(pos, glyph);
        }
    }

    /// Sets a tile, even in the outer wall.
    pub fn cut_gate(&mut self, pos: Pos, glyph: u8) {
        if LAYOUT.contains(pos) {
            self.0.set(pos, glyph);
        }
    }

    pub fn fill(&mut self, area: Area, glyph: u8) {
        area.tiles().for_each(|pos| self.set(pos, glyph));
    }

    /// Changes plain floor, and nothing else.
    pub fn cover(&mut self, tiles: impl Iterator<Item = Pos>, glyph: u8) {
        for pos in tiles {
            if self.at(pos) == b'.' {
                self.set(pos, glyph);
            }
        }
    }

    pub fn all(&self, glyph: u8) -> Vec<Pos> {
        Area::INSIDE.tiles().filter(|&pos| self.at(pos) == glyph).collect()
    }

    pub fn replace(&mut self, old: u8, new: u8) {
        self.all(old).into_iter().for_each(|pos| self.set(pos, new));
    }

    pub fn open_neighbours(&self, pos: Pos) -> usize {
        Dir::ALL.iter().filter(|&&dir| self.is_open_at(pos.step(dir))).count()
    }

    /// Whether a door or a window would fit here: wall on two opposite sides, floor on the others.
    pub fn is_threshold(&self, pos: Pos) -> bool {
        let is_floor = |dir| b".~".contains(&self.at(pos.step(dir)));
        let is_wall = |dir| self.at(pos.step(dir)) == b'#';
        [Dir::N, Dir::E]
            .into_iter()
            .any(|dir| is_floor(dir) && is_floor(dir.opposite()) && dir.sides().into_iter().all(is_wall))
    }

    /// Covers the floor with rounded patches. They are twice as wide as high, so that they look round in a
    /// terminal.
    pub fn splash(&mut self, glyph: u8, patches: u32, radius: i32, dice: &mut Dice) {
        for _ in 0..patches {
            let Some(centre) = dice.pick(&self.all(b'.')) else { return };
            let is_inside = |pos: &Pos| {
                (pos.x - centre.x).pow(2) + 4 * (pos.y - centre.y).pow(2)
                    <= 4 * radius * radius + dice.between(0, 3)
            };
            self.cover(Area::around(centre, 2 * radius, radius).tiles().filter(is_inside), glyph);
        }
    }

    pub fn rows(&self) -> Vec<String> {
        // Solid rock is left blank, so that the shape of a place shows in its file.
        let is_buried = |pos| {
            Area::INSIDE.contains(pos) && Area::around(pos, 1, 1).tiles().all(|near| self.at(near) == b'#')
        };
        let glyph = |pos| if is_buried(pos) { ' ' } else { char::from(self.at(pos)) };
        (0..HEIGHT).map(|y| (0..WIDTH).map(|x| glyph(xy(x, y))).collect()).collect()
    }

    pub fn walks_from(&self, starts: impl IntoIterator<Item = Pos>) -> Walks {
        let mut flood = Flood::default();
        flood.fill(self, starts, u32::MAX);
        Walks(flood)
    }
}

/// The shortest routes from a set of starting tiles to every tile that can be reached.
pub struct Walks(Flood);

impl Walks {
    pub fn steps(&self, to: Pos) -> Option<u32> {
        self.0.steps(LAYOUT, to)
    }

    /// Returns the shortest route to a tile, or an empty one if the tile cannot be reached.
    pub fn route(&self, to: Pos) -> Vec<Pos> {
        if self.steps(to).is_some() { self.0.route(LAYOUT, to) } else { Vec::new() }
    }
}

/// A tile of the canvas is open unless it is a wall, window, lamp, hiding place, hole, locked door or bell.
impl Ways for Canvas {
    fn layout(&self) -> Layout {
        LAYOUT
    }

    fn is_open(&self, cell: Cell) -> bool {
        !b"#=&%OLA".contains(&self.0[cell])
    }

    fn stairs(&self, _: Cell) -> Option<Cell> {
        None
    }
}
