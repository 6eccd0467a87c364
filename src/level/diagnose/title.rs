//! Distinguishes a line of prose above or below a map from a map row that is drawn in letters.

use rustc_hash::FxHashMap;

use crate::level::read::legend::{Legend, terrain_of};
use crate::world::Tile;

/// Whether a line at the top or bottom of a map is prose, and not a row.
pub fn is_title(line: &str, legend: &Legend) -> bool {
    let glyphs = || line.chars().filter(|c| !c.is_whitespace());
    let has_unknown_glyphs = glyphs().any(|glyph| !legend.0.contains_key(&glyph));
    let is_mostly_letters = 2 * glyphs().filter(|c| c.is_alphabetic()).count() > glyphs().count();
    let has_spaced_word =
        line.split_whitespace().any(|word| word.chars().count() > 3 && word.chars().all(char::is_alphabetic));
    let is_prose = is_all_letters(line, legend)
        || has_unknown_glyphs
            && (has_spaced_word || is_mostly_letters && has_word(line) || explains_a_glyph(line));
    let is_fence = has_unknown_glyphs && line.trim() == "```";
    is_fence || is_prose && !is_repetitive(line)
}

/// Whether a line has letters side by side, and no wall, floor or player.
pub fn is_all_letters(line: &str, legend: &Legend) -> bool {
    let is_ground = |glyph: char| match legend.0.get(&glyph) {
        Some(meaning) if meaning.offset.is_some() => meaning.monster.is_none(),
        _ => terrain_of(glyph).is_some_and(|tile| tile != Tile::Shadow),
    };
    has_word(line) && !line.chars().filter(|c| !c.is_whitespace()).any(is_ground)
}

/// Whether a line that looks like prose is a row after all, because it continues the walls of the row beside it.
pub fn continues(line: &str, row: &str) -> bool {
    let ends = |line: &str| [line.trim_start().chars().next(), line.chars().next_back()];
    let has_sides = |is_side: fn(char) -> bool| ends(row).iter().all(|end| end.is_some_and(is_side));
    // Next to a row that is all letters, the same width is not enough: the line must also end in the same glyphs.
    let is_open = !row.trim_start().chars().all(char::is_alphabetic);
    let is_lettered = has_sides(char::is_alphabetic) && (is_open || ends(line) == ends(row));
    let lacks_a_wall = row.contains(['.', '@']) && has_sides(|side| !matches!(side, '.' | '@'));
    line.chars().count() == row.chars().count() && (is_lettered || lacks_a_wall && !line.trim().contains(' '))
}

/// Whether a line explains a glyph, as `@ = you` does.
fn explains_a_glyph(line: &str) -> bool {
    let words: Vec<&str> = line.split_whitespace().take(3).collect();
    matches!(words[..], [glyph, "=" | "-" | ":", meaning] if glyph.chars().count() == 1 && has_word(meaning))
}

fn has_word(line: &str) -> bool {
    !line.contains('@') && line.split(|c: char| !c.is_alphabetic()).any(|word| word.chars().nth(1).is_some())
}

/// Whether a line repeats a few letters over and over, as a wall does and words do not.
fn is_repetitive(line: &str) -> bool {
    let mut counts: FxHashMap<char, usize> = FxHashMap::default();
    line.chars().filter(|c| c.is_alphabetic()).for_each(|letter| *counts.entry(letter).or_default() += 1);
    let (kinds, letters) = (counts.len(), counts.values().sum::<usize>());
    let most = counts.into_values().max().unwrap_or(0);
    kinds == 1 || kinds <= 3 && letters > 2 * kinds || most >= 3 && 2 * most > letters
}
