//! Finds the spaces in a map that stand for floor, when the legend does not define the space.

use super::rows::Storey;
use crate::grid::{Dir, Grid, Layout, Pos};

/// Returns the spaces that are floor, as positions on storey `z`. All other spaces are rock.
///
/// In a storey with `.` floors, no space is floor. In one with none, a space is floor unless spaces join it to the
/// edge of the map.
pub fn floors(storey: &Storey, z: i32) -> Vec<Pos> {
    let rows = &storey.rows;
    if !rows.iter().any(|row| row.contains(' ')) || rows.iter().any(|row| row.contains(['.', '·'])) {
        return Vec::new();
    }
    let layout = Layout::new(storey.width, rows.len(), 1);
    let mut is_floor = Grid::filled(layout, true);
    for (row, y) in rows.iter().zip(0..) {
        for (_, x) in row.chars().zip(0..).filter(|&(glyph, _)| glyph != ' ') {
            is_floor.set(Pos::new(x, y, 0), false);
        }
    }
    let is_on_edge = |pos: &Pos| Dir::STRAIGHT.iter().any(|&dir| !layout.contains(pos.step(dir)));
    let mut outside: Vec<Pos> = layout.positions().filter(is_on_edge).collect();
    while let Some(pos) = outside.pop() {
        if layout.contains(pos) && is_floor[pos] {
            is_floor.set(pos, false);
            outside.extend(Dir::STRAIGHT.map(|dir| pos.step(dir)));
        }
    }
    layout.positions().filter(|&pos| is_floor[pos]).map(|pos| Pos { z, ..pos }).collect()
}
