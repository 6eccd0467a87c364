//! What the spaces of a storey stand for when the legend does not say, and where that may surprise.
//!
//! With `.` floors they are rock. With none they are floor, unless spaces join them to the edge.

use std::collections::VecDeque;
use std::iter::successors;

use super::rows::Storey;
use crate::grid::{Dir, Grid, Layout, Pos};
use crate::world::Tile;

/// Walls farther apart than this are two walls, and not one with a gap.
const WIDEST_GAP: usize = 16;
const MOST_GAPS: usize = 8;
/// Finding a gap takes a flood fill of the storey, so fewer gaps are reported for a large storey.
const MOST_FLOODED: usize = 500_000;
/// The most tiles from which a gap is looked for, since each try walks to the edge of the map.
const MOST_TRIES: usize = 50;
/// Floors farther apart than this are two rooms, with rock between them.
const WIDEST_HOLE: usize = 8;

#[derive(Clone, Copy, PartialEq)]
enum Space {
    Drawn,
    Enclosed,
    /// A space that connects to the edge of the map, with the direction of the shortest way there.
    Outside(Dir),
}

/// The two ends of a straight stretch that a wall lacks.
#[derive(Clone, Copy)]
pub struct Gap(pub Pos, pub Pos);

/// The spaces of one storey. Its positions all have z = 0, whichever storey it describes.
pub struct Spaces {
    kinds: Grid<Space>,
    row_lengths: Vec<usize>,
    has_dots: bool,
}

impl Spaces {
    /// Returns `None` if the storey has no spaces.
    pub fn of(storey: &Storey) -> Option<Self> {
        let rows = &storey.rows;
        rows.iter().find(|row| row.contains(' '))?;
        let mut spaces = Self {
            kinds: Grid::filled(Layout::new(storey.width, rows.len(), 1), Space::Enclosed),
            row_lengths: rows.iter().map(|row| row.chars().count()).collect(),
            has_dots: rows.iter().any(|row| row.contains(['.', '·'])),
        };
        for (row, y) in rows.iter().zip(0..) {
            for (_, x) in row.chars().zip(0..).filter(|&(glyph, _)| glyph != ' ') {
                spaces.kinds.set(Pos::new(x, y, 0), Space::Drawn);
            }
        }
        spaces.flood_from_the_edge();
        Some(spaces)
    }

    pub fn floors(&self) -> impl Iterator<Item = Pos> {
        self.kinds.layout().positions().filter(|&pos| !self.has_dots && self.kinds[pos] == Space::Enclosed)
    }

    /// Finds gaps in the outer wall that join a room's spaces to the outside. Each is closed, so that the next can
    /// be found.
    pub fn close_gaps(&mut self, tile: impl Fn(Pos) -> Tile) -> Vec<Gap> {
        let mut gaps = Vec::new();
        let Layout { width, height, .. } = self.kinds.layout();
        let most = (MOST_FLOODED / (width * height) as usize).clamp(1, MOST_GAPS);
        while !self.has_dots && gaps.len() < most {
            let gap = self.rock_by_floor(&tile).take(MOST_TRIES).find_map(|pos| self.gap_before(pos, &tile));
            let Some(Gap(first, last)) = gap else { break };
            for pos in self.kinds.layout().positions() {
                if (first.x..=last.x).contains(&pos.x) && (first.y..=last.y).contains(&pos.y) {
                    self.kinds.set(pos, Space::Drawn);
                } else if self.kinds[pos] != Space::Drawn {
                    self.kinds.set(pos, Space::Enclosed);
                }
            }
            self.flood_from_the_edge();
            gaps.push(Gap(first, last));
        }
        gaps
    }

    /// The spaces that are rock, though they look like part of a room.
    pub fn holes(&self, tile: impl Fn(Pos) -> Tile) -> Vec<Pos> {
        let is_hole = |&pos: &Pos| {
            let meets_floor = |dir| {
                let end = line(pos, dir).take(WIDEST_HOLE).find(|&pos| !self.is_rock(pos));
                end.is_some_and(|end| !tile(end).is_solid())
            };
            self.kinds[pos] == Space::Enclosed
                || meets_floor(Dir::E) && meets_floor(Dir::W)
                || meets_floor(Dir::N) && meets_floor(Dir::S)
        };
        self.rock_by_floor(&tile).filter(is_hole).collect()
    }

    fn flood_from_the_edge(&mut self) {
        let layout = self.kinds.layout();
        let way_out = |pos: Pos| Dir::STRAIGHT.into_iter().find(|&dir| !layout.contains(pos.step(dir)));
        let mut queue: VecDeque<_> =
            layout.positions().filter_map(|pos| Some((pos, way_out(pos)?))).collect();
        while let Some((pos, way_out)) = queue.pop_front() {
            if layout.contains(pos) && self.kinds[pos] == Space::Enclosed {
                self.kinds.set(pos, Space::Outside(way_out));
                queue.extend(Dir::STRAIGHT.map(|dir| (pos.step(dir), dir.turned(4))));
            }
        }
    }

    /// Whether a space is written here, and stands for rock.
    fn is_rock(&self, pos: Pos) -> bool {
        self.kinds.layout().contains(pos)
            && (pos.x as usize) < self.row_lengths[pos.y as usize]
            && match self.kinds[pos] {
                Space::Drawn => false,
                Space::Enclosed => self.has_dots,
                Space::Outside(_) => true,
            }
    }

    fn rock_by_floor(&self, tile: &impl Fn(Pos) -> Tile) -> impl Iterator<Item = Pos> {
        let is_by_floor = |pos: Pos| Dir::STRAIGHT.iter().any(|&dir| !tile(pos.step(dir)).is_solid());
        self.kinds.layout().positions().filter(move |&pos| self.is_rock(pos) && is_by_floor(pos))
    }

    /// Returns the narrowest gap on the way from the edge to `pos`, before that way widens into a room.
    fn gap_before(&self, pos: Pos, tile: &impl Fn(Pos) -> Tile) -> Option<Gap> {
        let outwards = |&pos: &Pos| match self.kinds[pos] {
            Space::Outside(dir) => Some(pos.step(dir)).filter(|&next| self.kinds.layout().contains(next)),
            _ => None,
        };
        let way: Vec<Pos> = successors(Some(pos), outwards).collect();
        let mut inwards = way.into_iter().rev().map(|pos| self.gap_at(pos, tile));
        let mut narrowest = inwards.find_map(|gap| gap)?;
        for gap in inwards.map_while(|gap| gap) {
            if gap.width() > narrowest.width() {
                break;
            } else if gap.width() < narrowest.width() {
                narrowest = gap;
            }
        }
        Some(narrowest)
    }

    /// Returns the shorter of the horizontal and vertical stretches through `pos` that have wall at both ends.
    fn gap_at(&self, pos: Pos, tile: &impl Fn(Pos) -> Tile) -> Option<Gap> {
        let end = |dir: Dir| {
            let mut ahead =
                line(pos, dir).take(WIDEST_GAP).take_while(|&pos| self.kinds.layout().contains(pos));
            let wall = ahead.find(|&pos| self.kinds[pos] == Space::Drawn)?;
            (tile(wall).is_solid() || tile(wall).is_door()).then(|| wall.step(dir.turned(4)))
        };
        let stretches =
            [(Dir::W, Dir::E), (Dir::N, Dir::S)].map(|(back, on)| Some(Gap(end(back)?, end(on)?)));
        stretches.into_iter().flatten().min_by_key(|gap| gap.width())
    }
}

impl Gap {
    fn width(self) -> u32 {
        self.0.span(self.1) + 1
    }
}

fn line(from: Pos, dir: Dir) -> impl Iterator<Item = Pos> {
    successors(Some(from.step(dir)), move |pos| Some(pos.step(dir)))
}
