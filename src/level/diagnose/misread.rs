//! Warnings for maps from other games that load here, but not as they were meant.

use rustc_hash::FxHashSet;

use super::title::is_all_letters;
use crate::grid::{Grid, Pos};
use crate::level::model::TileName;
use crate::level::read::draft::{Draft, ROWS_AS_STOREYS};
use crate::level::read::legend::{Legend, terrain_of};
use crate::level::read::rows::Storey;
use crate::source::{Problem, Problems};
use crate::text::quoted;
use crate::world::Tile;

pub fn warnings(
    storeys: &[Storey],
    draft: &Draft,
    tiles: &Grid<Tile>,
    offset_of: impl Fn(Pos) -> usize,
) -> Problems {
    let mut warnings = Problems::default();
    let mut told = FxHashSet::default();
    for (Storey { rows, .. }, z) in storeys.iter().zip(0..).filter(|(storey, _)| storey.rows.len() > 1) {
        let last = rows.len() - 1;
        let is_drawn = |row: &&&str| !row.is_empty();
        let beside = [rows[1..].iter().find(is_drawn), rows[..last].iter().rfind(is_drawn)];
        for (y, beside) in [0, last].into_iter().zip(beside) {
            let warning = |x, message| Problem::warning(offset_of(Pos::new(x, y as i32, z)), message);
            if is_numbers(rows[y]) && beside.is_some_and(|row| is_wall(row)) {
                let message = "this line looks like a heading; start it with `;` to make it a comment";
                warnings.add(warning(0, message.into()));
            } else if is_all_letters(rows[y], &draft.legend) || last > 1 && is_one_glyph(rows[y]) {
                for (glyph, x) in rows[y].chars().zip(0..).filter(|&(glyph, _)| told.insert(glyph)) {
                    let Some(what) = meaning_here(glyph, &draft.legend) else { continue };
                    let shown = quoted(&glyph.to_string());
                    let message = format!(
                        "{shown} stands where a wall would, but is {what}; draw a wall round the map"
                    );
                    warnings.add(draft.form.suggest_legend_entry(warning(x, message), glyph, TileName::Wall));
                }
            }
        }
    }
    if is_list_of_rows(tiles, storeys) {
        warnings.add(Problem::warning(offset_of(Pos::new(0, 0, 0)), ROWS_AS_STOREYS));
    }
    warnings
}

/// Whether a line holds only numbers, such as the map's size or its number in a set.
fn is_numbers(row: &str) -> bool {
    row.contains(|c: char| c.is_ascii_digit()) && row.chars().all(|c| c.is_ascii_digit() || " ,".contains(c))
}

fn is_wall(row: &str) -> bool {
    row.trim_start().chars().all(|glyph| terrain_of(glyph) == Some(Tile::Wall))
}

fn is_one_glyph(row: &str) -> bool {
    let row = row.trim_start();
    row.chars().count() > 2 && row.chars().all(|glyph| row.starts_with(glyph))
}

/// What a built-in glyph stands for, if that is not terrain and the legend has not changed it.
fn meaning_here(glyph: char, legend: &Legend) -> Option<String> {
    let meaning = legend.0.get(&glyph).filter(|meaning| meaning.offset.is_none())?;
    match (&meaning.monster, meaning.item) {
        (Some(monster), _) => Some(format!("the {}", monster.kind.name)),
        (None, Some(item)) => Some(format!("the item `{item}`")),
        (None, None) => glyph.is_ascii_digit().then(|| "floor".into()),
    }
}

fn is_list_of_rows(tiles: &Grid<Tile>, storeys: &[Storey]) -> bool {
    let has_stairs = || tiles.layout().positions().any(|pos| tiles[pos] == Tile::StairsUp);
    storeys.len() > 2 && storeys.iter().all(|storey| storey.rows.len() == 1) && !has_stairs()
}
