//! Reports the glyphs of a map that have no meaning, with one error for each however often it occurs.

use rustc_hash::FxHashMap;

use crate::grid::Pos;
use crate::level::model::TileName;
use crate::level::read::draft::Draft;
use crate::level::read::legend::can_be_defined;
use crate::source::{Problem, Problems};
use crate::text::{is_control, quoted};

/// Every `@` after the first counts as an unknown glyph too.
#[derive(Default)]
pub struct UnknownGlyphs(FxHashMap<char, Occurrences>);

/// What the messages need to know of the map that the glyphs stand in.
pub struct MapFacts<'a> {
    pub source: &'a str,
    pub offset_of: &'a dyn Fn(Pos) -> usize,
    pub start: Option<Pos>,
}

struct Occurrences {
    first: Pos,
    times: usize,
    /// How many of the occurrences are on the outline of the map.
    outermost: usize,
}

impl UnknownGlyphs {
    pub fn note(&mut self, glyph: char, pos: Pos, is_outermost: bool) {
        let occurrences = self.0.entry(glyph).or_insert(Occurrences { first: pos, times: 0, outermost: 0 });
        occurrences.times += 1;
        occurrences.outermost += usize::from(is_outermost);
    }

    pub fn report(&self, map: &MapFacts, draft: &Draft, problems: &mut Problems) {
        let mut unknown_glyphs: Vec<_> = self.0.iter().collect();
        tiny_sort::stable::sort_by_key(&mut unknown_glyphs, |(_, occurrences)| occurrences.first);
        problems.add_in_order(unknown_glyphs.into_iter().map(|(&glyph, it)| it.error(glyph, map, draft)));
    }
}

impl Occurrences {
    fn error(&self, glyph: char, map: &MapFacts, draft: &Draft) -> Problem {
        let error = |message| Problem::error((map.offset_of)(self.first), message);
        let times = if self.times == 1 { String::new() } else { format!(", {} times", self.times) };
        let (shown, code) = (quoted(&glyph.to_string()), format!("U+{:04X}", u32::from(glyph)));
        let unknown = format!("unknown glyph {shown} ({code}){times}");
        match (glyph, map.start) {
            ('@', Some(first)) => {
                let before = &map.source[..(map.offset_of)(first)];
                let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
                let (line, all) = (before.matches('\n').count() + 1, self.times + 1);
                error(format!(
                    "a second `@`, of {all}: the first is at line {line}, column {column}; keep one player"
                ))
            }
            ('\t', _) => {
                error(format!("a tab{times}: it has no fixed width; use spaces or `.` inside a row"))
            }
            (';', _) => error(format!("{unknown}: it can only begin a line of comment; replace it")),
            _ if is_control(glyph) => {
                error(format!("a control character ({code}){times}: it is no glyph; remove it"))
            }
            _ if !can_be_defined(glyph) => error(format!(
                "{unknown}: it is not one column wide; replace it, with `#` for a wall or `.` for floor"
            )),
            _ => {
                let is_wall = self.outermost > 1 || self.outermost == self.times;
                let tile = if is_wall { TileName::Wall } else { TileName::Floor };
                draft.form.suggest_legend_entry(error(format!("{unknown}; replace it")), glyph, tile)
            }
        }
    }
}
