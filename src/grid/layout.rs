//! The size of a level, and storage with one value for each of its tiles.

use std::ops::{Index, IndexMut};

use super::{Dir, Pos};

pub const MAX_TILES: usize = 4_194_304;

/// An index into the storage of a [`Layout`].
pub type Cell = usize;

/// The size of a level. Each storey is stored with a border, so searches need no bounds checks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    pub width: i32,
    pub height: i32,
    pub storeys: i32,
}

impl Layout {
    pub fn new(width: usize, height: usize, storeys: usize) -> Self {
        Self { width: width as i32, height: height as i32, storeys: storeys as i32 }
    }

    #[inline]
    fn row_len(self) -> usize {
        self.width as usize + 2
    }

    #[inline]
    pub fn storey_len(self) -> usize {
        self.row_len() * (self.height as usize + 2)
    }

    pub fn cells(self) -> usize {
        self.storey_len() * self.storeys as usize
    }

    #[inline]
    pub fn contains(self, pos: Pos) -> bool {
        let is_below = |at: i32, size: i32| at.cast_unsigned() < size.cast_unsigned();
        is_below(pos.x, self.width) && is_below(pos.y, self.height) && is_below(pos.z, self.storeys)
    }

    /// Everything outside the level maps to one corner of the border.
    #[inline(always)]
    pub fn cell(self, pos: Pos) -> Cell {
        if !self.contains(pos) {
            return 0;
        }
        let row = pos.z * (self.height + 2) + pos.y + 1;
        (row * (self.width + 2) + pos.x + 1) as Cell
    }

    #[inline]
    pub fn pos(self, cell: Cell) -> Pos {
        let (cell, row, storey) = (cell as i32, self.row_len() as i32, self.storey_len() as i32);
        let within = cell % storey;
        Pos::new(within % row - 1, within / row - 1, cell / storey)
    }

    /// What a step in `dir` adds to a cell.
    #[inline]
    pub fn stride(self, dir: Dir) -> isize {
        let (dx, dy) = dir.delta();
        dy as isize * self.row_len() as isize + dx as isize
    }

    /// Every position, in reading order.
    pub fn positions(self) -> impl Iterator<Item = Pos> {
        (0..self.storeys).flat_map(move |z| self.storey(z))
    }

    pub fn storey(self, z: i32) -> impl Iterator<Item = Pos> {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| Pos::new(x, y, z)))
    }
}

/// A value for each tile. Positions outside the level read as the value that it was filled with.
#[derive(Clone, Debug)]
pub struct Grid<T> {
    layout: Layout,
    pub(super) cells: Vec<T>,
}

impl<T: Clone> Grid<T> {
    pub fn filled(layout: Layout, value: T) -> Self {
        Self { layout, cells: vec![value; layout.cells()] }
    }

    pub fn layout(&self) -> Layout {
        self.layout
    }

    /// Does nothing outside the level.
    pub fn set(&mut self, pos: Pos, value: T) {
        if self.layout.contains(pos) {
            self.cells[self.layout.cell(pos)] = value;
        }
    }
}

impl<T> Index<Pos> for Grid<T> {
    type Output = T;

    #[inline]
    fn index(&self, pos: Pos) -> &T {
        &self.cells[self.layout.cell(pos)]
    }
}

impl<T> Index<Cell> for Grid<T> {
    type Output = T;

    fn index(&self, cell: Cell) -> &T {
        &self.cells[cell]
    }
}

impl<T> IndexMut<Cell> for Grid<T> {
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.cells[cell]
    }
}
