//! A level file refers to a tile by its coordinates, or by a glyph that occurs once. This reads and resolves both.

use rustc_hash::FxHashMap;

use crate::grid::{Layout, MAX_SIDE, Pos};
use crate::source::{Problem, Problems, Value};
use crate::text::quoted;

#[derive(Clone, Copy)]
pub struct PlaceRef {
    pub offset: usize,
    name: Name,
}

#[derive(Clone, Copy)]
enum Name {
    Glyph(char),
    Coordinates { x: i32, y: i32, z: Option<i32> },
}

const HOW: &str = "a place is one glyph in quotes, such as \"1\", or [x, y], or [x, y, z]";

impl PlaceRef {
    pub fn read(value: Value) -> Result<Self, Problem> {
        let offset = value.span().start;
        if let Ok(text) = value.text() {
            return Self::of_glyph(text, offset);
        }
        let number = |value: Value| value.number("a coordinate", 0..=MAX_SIDE as i32 - 1);
        let name = match value.list().unwrap_or_default()[..] {
            [x, y] => Name::Coordinates { x: number(x)?, y: number(y)?, z: None },
            [x, y, z] => Name::Coordinates { x: number(x)?, y: number(y)?, z: Some(number(z)?) },
            _ => return Err(value.error(HOW)),
        };
        Ok(Self { offset, name })
    }

    /// Reads a place from a table's key, which is a glyph, `"x,y"` or `"x,y,z"`.
    pub fn of_key(key: &str, offset: usize) -> Result<Self, Problem> {
        let numbers: Option<Vec<i32>> =
            key.trim_matches(['[', ']']).split(',').map(|n| n.trim().parse().ok()).collect();
        match numbers.as_deref() {
            Some(&[x, y]) => Ok(Self { offset, name: Name::Coordinates { x, y, z: None } }),
            Some(&[x, y, z]) => Ok(Self { offset, name: Name::Coordinates { x, y, z: Some(z) } }),
            _ => Self::of_glyph(key, offset),
        }
    }

    fn of_glyph(text: &str, offset: usize) -> Result<Self, Problem> {
        let glyph = text.parse().map_err(|_| Problem::error(offset, HOW))?;
        Ok(Self { offset, name: Name::Glyph(glyph) })
    }

    pub fn glyph(self) -> Option<char> {
        if let Name::Glyph(glyph) = self.name { Some(glyph) } else { None }
    }

    pub fn read_list(value: Value, problems: &mut Problems) -> Vec<Self> {
        value.one_or_many().into_iter().filter_map(|place| problems.keep(Self::read(place))).collect()
    }
}

/// Resolves a `PlaceRef` to a position.
pub struct PlaceIndex {
    pub layout: Layout,
    /// The first position of each glyph, and how many times it occurs.
    pub glyphs: FxHashMap<char, (Pos, usize)>,
}

impl PlaceIndex {
    /// A place that is given as `[x, y]` is taken to be on `storey`.
    pub fn find(&self, place: PlaceRef, storey: i32) -> Result<Pos, Problem> {
        let message = match place.name {
            Name::Glyph(glyph) => match (self.glyphs.get(&glyph), quoted(&glyph.to_string())) {
                (Some(&(pos, 1)), _) => return Ok(pos),
                (Some((_, times)), glyph) => {
                    format!(
                        "{glyph} stands {times} times in the level; a place needs a glyph that stands once"
                    )
                }
                (None, glyph) => {
                    format!("there is no {glyph} in the level; put it on the map, or write [x, y]")
                }
            },
            Name::Coordinates { x, y, z } => {
                let pos = Pos::new(x, y, z.unwrap_or(storey));
                if self.layout.contains(pos) {
                    return Ok(pos);
                }
                let Layout { width, height, storeys } = self.layout;
                let last = format!("[{}, {}, {}]", width - 1, height - 1, storeys - 1);
                format!("this place is outside the level, which goes from [0, 0, 0] to {last}")
            }
        };
        Err(Problem::error(place.offset, message))
    }
}
