//! Lays the glyphs of every storey out as tiles, items and starting places.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::draft::{Draft, too_many_monsters};
use super::legend::GlyphMeaning;
use super::monster::MonsterSpec;
use super::place::{PlaceIndex, PlaceRef};
use super::rows::Storey;
use super::spaces;
use crate::grid::{Grid, Layout, MAX_TILES, Pos, Way};
use crate::level::diagnose::misread;
use crate::level::diagnose::unknown_glyphs::{MapFacts, UnknownGlyphs};
use crate::level::model::{MAX_MONSTERS, RowStarts};
use crate::source::{Problem, Problems};
use crate::world::{Hint, Item, Tile};

pub struct TileMap<'a> {
    pub source: &'a str,
    pub rows: Vec<RowStarts>,
    pub tiles: Grid<Tile>,
    pub hints: BTreeMap<Pos, Hint>,
    pub items: Vec<(Pos, Item)>,
    pub monsters: Vec<(Pos, &'a MonsterSpec)>,
    pub start: Option<Pos>,
    pub landmarks: Vec<(Pos, String)>,
    pub places: PlaceIndex,
    /// Warnings that the map may not have been read as its author meant.
    pub warnings: Problems,
    unknown_glyphs: UnknownGlyphs,
}

impl<'a> TileMap<'a> {
    pub fn lay_out(draft: &'a Draft, source: &'a str, problems: &mut Problems) -> Result<Self, Problem> {
        let storeys = draft.maps.iter().map(|map| Storey::read(map, &draft.legend, problems));
        let mut storeys: Vec<Storey> = storeys.collect::<Result<_, _>>()?;
        let layout = measure(&storeys, source)?;
        let mut map = Self {
            source,
            rows: storeys.iter_mut().map(|storey| std::mem::take(&mut storey.starts)).collect(),
            tiles: Grid::filled(layout, Tile::Wall),
            hints: BTreeMap::new(),
            items: Vec::new(),
            monsters: Vec::new(),
            start: None,
            landmarks: Vec::new(),
            places: PlaceIndex { layout, glyphs: FxHashMap::default() },
            warnings: Problems::default(),
            unknown_glyphs: UnknownGlyphs::default(),
        };
        for (storey, z) in storeys.iter().zip(0..) {
            for y in 0..storey.rows.len() {
                map.lay_row(storey, Pos::new(0, y as i32, z), draft)?;
            }
            if !draft.legend.0.contains_key(&' ') {
                spaces::floors(storey, z).into_iter().for_each(|pos| map.tiles.set(pos, Tile::Floor));
            }
        }
        let offset_of = &|pos| map.offset_of(pos);
        let facts = MapFacts { source, offset_of, start: map.start };
        map.unknown_glyphs.report(&facts, draft, problems);
        if map.start.is_none() {
            let message = "the level has no player; put one `@` on the map";
            problems.add(Problem::error(map.offset_of(Pos::new(0, 0, 0)), message));
        }
        map.join_stairs(problems);
        map.warnings = misread::warnings(&storeys, draft, &map.tiles, |pos| map.offset_of(pos));
        Ok(map)
    }

    pub fn offset_of(&self, pos: Pos) -> usize {
        self.rows[pos.z as usize].offset_of(self.source, pos)
    }

    /// Looks up a place, and fails if it is in a wall. `what` names the place in the message.
    pub fn find_open(&self, place: PlaceRef, storey: i32, what: &str) -> Result<Pos, Problem> {
        let pos = self.places.find(place, storey)?;
        if self.tiles[pos].is_solid() {
            let message = format!("the {what} at {pos} is in a wall; move it onto floor");
            return Err(Problem::error(place.offset, message));
        }
        Ok(pos)
    }

    fn lay_row(&mut self, storey: &Storey, first: Pos, draft: &'a Draft) -> Result<(), Problem> {
        let mut glyphs: Vec<char> = storey.rows[first.y as usize].chars().collect();
        let sides = [glyphs.iter().position(|&glyph| glyph != ' '), glyphs.len().checked_sub(1)];
        let is_top_or_bottom =
            storey.rows.len() > 2 && [0, storey.rows.len() - 1].contains(&(first.y as usize));
        if draft.legend.0.contains_key(&' ') {
            // Pad every row to the full width, since editors add and drop trailing spaces.
            glyphs.resize(storey.width, ' ');
        }
        let mut end = 0;
        // Most of a map is runs of wall or floor, which are looked up once.
        for run in glyphs.chunk_by(|&a, &b| a == b && a != '@') {
            let (glyph, start) = (run[0], end);
            end += run.len();
            let is_repeat = glyph == '@' && self.start.is_some();
            match draft.legend.0.get(&glyph) {
                Some(meaning) if !is_repeat => self.lay_run(first.offset(start as i32, 0), run, meaning)?,
                None if glyph == ' ' => {}
                _ => {
                    for x in start..end {
                        let pos = first.offset(x as i32, 0);
                        // An unknown glyph counts as floor, so that it causes no further errors about waypoints in
                        // walls.
                        self.tiles.set(pos, Tile::Floor);
                        self.unknown_glyphs.note(glyph, pos, is_top_or_bottom || sides.contains(&Some(x)));
                    }
                }
            }
        }
        Ok(())
    }

    fn lay_run(&mut self, first: Pos, run: &[char], meaning: &'a GlyphMeaning) -> Result<(), Problem> {
        let (_, count) = self.places.glyphs.entry(run[0]).or_insert((first, 0));
        if let Some(name) = meaning.landmark.as_ref().filter(|_| *count == 0) {
            self.landmarks.push((first, name.clone()));
        }
        *count += run.len();
        if run == ['@'] {
            self.start = Some(first);
        }
        for pos in (0..run.len() as i32).map(|dx| first.offset(dx, 0)) {
            self.tiles.set(pos, meaning.tile);
            self.hints.extend(meaning.hint.map(|hint| (pos, hint)));
            self.items.extend(meaning.item.map(|item| (pos, item)));
            self.monsters.extend(meaning.monster.as_ref().map(|monster| (pos, monster)));
            if self.monsters.len() > MAX_MONSTERS {
                return Err(too_many_monsters(self.offset_of(pos)));
            }
        }
        Ok(())
    }

    /// Turns stairs that lead out of the level into exits, and reports other stairs that do not meet their other
    /// end.
    fn join_stairs(&mut self, problems: &mut Problems) {
        let layout = self.places.layout;
        for pos in layout.positions() {
            let (way, exit, partner) = match self.tiles[pos] {
                Tile::StairsUp => (Way::Up, Tile::ExitUp, Tile::StairsDown),
                Tile::StairsDown => (Way::Down, Tile::ExitDown, Tile::StairsUp),
                _ => continue,
            };
            if !layout.contains(pos.go(way)) {
                self.tiles.set(pos, exit);
            } else if self.tiles[pos.go(way)] != partner && !problems.is_full() {
                let (glyph, Pos { x, y, z }) = (partner.glyph(), pos.go(way));
                let message =
                    format!("these stairs do not meet; put a `{glyph}` at [{x}, {y}] on storey {z}");
                problems.add(Problem::error(self.offset_of(pos), message));
            }
        }
    }
}

fn measure(storeys: &[Storey], source: &str) -> Result<Layout, Problem> {
    let width = storeys.iter().map(|storey| storey.width).max().unwrap_or(0);
    let height = storeys.iter().map(|storey| storey.rows.len()).max().unwrap_or(0);
    if width * height * storeys.len() <= MAX_TILES {
        return Ok(Layout::new(width, height, storeys.len()));
    }
    let size = format!("{width} × {height} × {}", storeys.len());
    let offset = storeys[0].starts.offset_of(source, Pos::new(0, 0, 0));
    let message = format!("the level is {size}, which is past the limit of 4,194,304 tiles in all");
    Err(Problem::error(offset, message))
}
