//! The maps and scenarios of the Moving AI pathfinding benchmarks.

use std::collections::BTreeMap;
use std::f64::consts::SQRT_2;

use rustc_hash::FxHashSet;

use crate::grid::{Grid, Layout, MAX_SIDE, Pos};
use crate::source::{Problem, Problems, Report, Source};
use crate::text::quoted;
use crate::world::{GraphPlan, Terrain, Tile};

/// One row of a scenario.
#[derive(Clone, Copy, Debug)]
pub struct Trip {
    pub from: Pos,
    pub to: Pos,
}

/// The lines that are not blank, each with its offset.
fn lines(source: &Source) -> impl Iterator<Item = (usize, &str)> {
    let located = source
        .text
        .split('\n')
        .scan(0, |offset, line| Some((std::mem::replace(offset, *offset + line.len() + 1), line)));
    located.map(|(offset, line)| (offset, line.trim_end())).filter(|(_, line)| !line.is_empty())
}

pub fn read_map(source: &Source) -> Result<Terrain, Report> {
    let error = |offset, message: &str| Report::new(source, Problem::error(offset, message).into());
    let mut lines = lines(source);
    let (mut width, mut height) = (None, None);
    let (width, height) = loop {
        let (offset, line) =
            lines.next().ok_or_else(|| error(0, "the header never ends; it needs a line `map`"))?;
        let side = |number: &str| {
            let side = number.parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
            side.ok_or_else(|| error(offset, "a side is a number from 1 to the limit of 2,048 tiles"))
        };
        match line.to_lowercase().split_whitespace().take(3).collect::<Vec<_>>()[..] {
            ["type", _] => {}
            ["width", number] => width = Some(side(number)?),
            ["height", number] => height = Some(side(number)?),
            ["map"] => {
                break width
                    .zip(height)
                    .ok_or_else(|| error(offset, "give `height` and `width` before `map`"))?;
            }
            _ => {
                return Err(error(
                    offset,
                    "expected a Moving AI header: `type octile`, `height N`, `width N`, `map`",
                ));
            }
        }
    };
    let mut tiles = Grid::filled(Layout::new(width, height, 1), Tile::Wall);
    for y in 0..height {
        let missing =
            || error(source.text.len(), &format!("the map ends after {y} rows, but its height is {height}"));
        let (offset, row) = lines.next().ok_or_else(missing)?;
        for (x, glyph) in row.char_indices() {
            match glyph {
                '.' | 'G' | 'S' => tiles.set(Pos::new(x as i32, y as i32, 0), Tile::Floor),
                // `W` is water, which the benchmark lets nobody enter from land.
                '@' | 'O' | 'T' | 'W' => {}
                _ => {
                    return Err(error(
                        offset + x,
                        &format!("unknown tile {}; use one of .GS@OTW", quoted(&glyph.to_string())),
                    ));
                }
            }
        }
        if row.len() != width {
            return Err(error(
                offset,
                &format!("this row has {} tiles, but the width is {width}", row.len()),
            ));
        }
    }
    match lines.next() {
        Some((offset, _)) => Err(error(offset, &format!("this row is one too many: the height is {height}"))),
        None => Ok(Terrain::new(tiles, BTreeMap::new(), GraphPlan::default())),
    }
}

pub fn read_scenario(source: &Source, layout: Layout) -> Result<Vec<Trip>, Report> {
    let mut problems = Problems::default();
    let (mut trips, mut wrong_sizes) = (Vec::new(), FxHashSet::default());
    for (offset, row) in
        lines(source).filter(|(_, line)| !line.trim_start().to_lowercase().starts_with("version"))
    {
        match size_of_map(row).filter(|&size| size != (layout.width, layout.height)) {
            None => {
                trips.extend(problems.keep(read_trip(row, layout).map_err(|why| Problem::error(offset, why))))
            }
            // Every row repeats the map's size, so each wrong size is reported only once.
            Some((width, height)) if wrong_sizes.insert((width, height)) => {
                let message = format!(
                    "this scenario is for a map of {width} by {height}, but the map is {} by {}; \
                     name the map that it was made for",
                    layout.width, layout.height
                );
                problems.add(Problem::error(offset, message));
            }
            Some(_) => {}
        }
    }
    if problems.is_empty() { Ok(trips) } else { Err(Report::new(source, problems)) }
}

/// The map width and height that a scenario row gives, or `None` if the row is incomplete or malformed.
fn size_of_map(row: &str) -> Option<(i32, i32)> {
    let fields: Vec<&str> = row.split_whitespace().rev().take(9).collect();
    let [_, _, _, _, _, height, width, _, _] = fields[..] else { return None };
    width.parse().ok().zip(height.parse().ok())
}

/// Reads a scenario's row from the right, since the map's name may have spaces in it.
fn read_trip(row: &str, layout: Layout) -> Result<Trip, String> {
    const SHAPE: &str = "a row is: bucket, map, width, height, start x, start y, goal x, goal y, length";
    let fields: Vec<&str> = row.split_whitespace().rev().take(9).collect();
    let [length, to_y, to_x, from_y, from_x, _, _, _, _] = fields[..] else { return Err(SHAPE.into()) };
    length.parse::<f64>().map_err(|_| SHAPE)?;
    let pos = |x: &str, y: &str| -> Result<Pos, String> {
        let pos = Pos::new(x.parse().map_err(|_| SHAPE)?, y.parse().map_err(|_| SHAPE)?, 0);
        let outside = || {
            format!(
                "{pos} is outside the map, which is {} by {}; is it the right map?",
                layout.width, layout.height
            )
        };
        layout.contains(pos).then_some(pos).ok_or_else(outside)
    };
    Ok(Trip { from: pos(from_x, from_y)?, to: pos(to_x, to_y)? })
}

/// The length of a route from `from`, which `route` does not include. A diagonal step counts as √2.
pub fn length(from: Pos, route: &[Pos]) -> f64 {
    let starts = std::iter::once(&from).chain(route);
    let diagonals = starts.zip(route).filter(|(a, b)| a.x != b.x && a.y != b.y).count();
    (route.len() - diagonals) as f64 + diagonals as f64 * SQRT_2
}
