//! Lays the glyphs of every storey out as tiles, items and starting places.

use std::collections::BTreeMap;

use super::MAX_MONSTERS;
use super::draft::{Draft, too_many_monsters};
use super::legend::Meaning;
use super::map::{RowStarts, Storey};
use super::monster::Recruit;
use super::place::{Gazetteer, Place};
use crate::grid::{Dir, Grid, Layout, MAX_TILES, Pos, Way};
use crate::source::{Problem, Problems};
use crate::text::{is_control, quoted};
use crate::world::{Hint, Item, Tile};

pub struct GroundPlan<'a> {
    source: &'a str,
    pub rows: Vec<RowStarts>,
    pub tiles: Grid<Tile>,
    pub hints: BTreeMap<Pos, Hint>,
    pub items: Vec<(Pos, Item)>,
    pub recruits: Vec<(Pos, &'a Recruit)>,
    pub start: Option<Pos>,
    pub landmarks: Vec<(Pos, String)>,
    pub places: Gazetteer,
    pub remarks: Problems,
    /// Spaces that stand for rock, in a map with `.` floors.
    gaps: Vec<Pos>,
}

impl<'a> GroundPlan<'a> {
    pub fn lay_out(draft: &'a Draft, source: &'a str, problems: &mut Problems) -> Result<Self, Problem> {
        let storeys = draft.maps.iter().map(|map| Storey::read(map, &draft.legend, problems));
        let storeys: Vec<Storey> = storeys.collect::<Result<_, _>>()?;
        let layout = measure(&storeys, source)?;
        let mut plan = Self {
            source,
            rows: Vec::new(),
            tiles: Grid::filled(layout, Tile::Wall),
            hints: BTreeMap::new(),
            items: Vec::new(),
            recruits: Vec::new(),
            start: None,
            landmarks: Vec::new(),
            places: Gazetteer { layout, glyphs: BTreeMap::new() },
            remarks: Problems::default(),
            gaps: Vec::new(),
        };
        for (storey, z) in storeys.into_iter().zip(0..) {
            let floor_spaces = storey.floor_spaces();
            plan.rows.push(storey.starts);
            for (y, row) in storey.rows.into_iter().enumerate() {
                plan.lay_row(row, Pos::new(0, y as i32, z), floor_spaces.get(y), draft, problems)?;
            }
        }
        if plan.start.is_none() {
            let message = "the level has no player; put one `@` on the map";
            problems.add(Problem::error(plan.offset_of(Pos::new(0, 0, 0)), message));
        }
        plan.join_stairs(problems);
        plan.remark_on_gaps();
        Ok(plan)
    }

    pub fn offset_of(&self, pos: Pos) -> usize {
        self.rows[pos.z as usize].offset_of(self.source, pos)
    }

    /// A place that a walker can stand on.
    pub fn find_open(&self, place: Place, storey: i32, what: &str) -> Result<Pos, Problem> {
        let pos = self.places.find(place, storey)?;
        if self.tiles[pos].is_solid() {
            return Err(Problem::error(
                place.offset,
                format!("the {what} at {pos} is in a wall; move it onto floor"),
            ));
        }
        Ok(pos)
    }

    fn lay_row(
        &mut self,
        row: &str,
        first: Pos,
        floor_spaces: Option<&Vec<bool>>,
        draft: &'a Draft,
        problems: &mut Problems,
    ) -> Result<(), Problem> {
        let (mut reported, mut end) = (Vec::new(), 0);
        let glyphs: Vec<char> = row.chars().collect();
        // Most of a map is runs of wall or floor, which are looked up once.
        for run in glyphs.chunk_by(|&a, &b| a == b && a != '@') {
            let (glyph, start) = (run[0], end);
            end += run.len();
            let places = (start..end).map(|x| first.offset(x as i32, 0));
            let is_repeat = glyph == '@' && self.start.is_some();
            match (draft.legend.0.get(&glyph), floor_spaces) {
                (Some(meaning), _) if !is_repeat => {
                    self.lay_run(first.offset(start as i32, 0), run, meaning)?
                }
                (None, Some(spaces)) if glyph == ' ' => places
                    .filter(|pos| spaces[pos.x as usize])
                    .for_each(|pos| self.tiles.set(pos, Tile::Floor)),
                (None, None) if glyph == ' ' => self.gaps.extend(places),
                _ => {
                    // As floor, it sets off no further errors about waypoints in walls.
                    places.for_each(|pos| self.tiles.set(pos, Tile::Floor));
                    if reported.len() < 20 && !reported.contains(&glyph) {
                        reported.push(glyph);
                        let offset = self.offset_of(first.offset(start as i32, 0));
                        problems.add(Problem::error(offset, self.complaint(glyph, draft, problems)));
                    }
                }
            }
        }
        Ok(())
    }

    fn lay_run(&mut self, first: Pos, run: &[char], meaning: &'a Meaning) -> Result<(), Problem> {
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
            self.recruits.extend(meaning.recruit.as_ref().map(|recruit| (pos, recruit)));
            if self.recruits.len() > MAX_MONSTERS {
                return Err(too_many_monsters(self.offset_of(pos)));
            }
        }
        Ok(())
    }

    fn complaint(&self, glyph: char, draft: &Draft, problems: &Problems) -> String {
        let shown = quoted(&glyph.to_string());
        let other_case =
            if glyph.is_ascii_uppercase() { glyph.to_ascii_lowercase() } else { glyph.to_ascii_uppercase() };
        match (glyph, self.start) {
            ('\t', _) => "a tab has no fixed width; use spaces or `.` inside a row".into(),
            // Finding the line costs a scan of the file, and only the first errors are shown.
            ('@', Some(first)) if !problems.is_full() => {
                let before = &self.source[..self.offset_of(first)];
                let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
                let line = before.matches('\n').count() + 1;
                format!("a second `@`: the first is at line {line}, column {column}; keep one player")
            }
            ('@', _) => "a second `@`; keep one player".into(),
            ('…', _) => "unknown glyph `…`: an editor may have joined three dots; type `...`".into(),
            ('–' | '—', _) => {
                format!("unknown glyph {shown}: an editor may have joined hyphens; type `-` or `#`")
            }
            _ if is_control(glyph) => {
                format!("a control character (U+{:04X}) is no glyph; remove it", u32::from(glyph))
            }
            _ if draft.legend.0.contains_key(&other_case) => {
                format!("unknown glyph {shown}; did you mean `{other_case}`? The case of a glyph counts")
            }
            _ => format!(
                "unknown glyph {shown} (U+{:04X}); replace it, or define it in a [legend]",
                u32::from(glyph)
            ),
        }
    }

    /// Stairs that lead out of the level become exits, and the others must meet.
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

    fn remark_on_gaps(&mut self) {
        let is_open = |pos: Pos| !self.tiles[pos].is_solid();
        let among_floor =
            self.gaps.iter().filter(|gap| Dir::STRAIGHT.iter().any(|&dir| is_open(gap.step(dir))));
        let is_between = |gap: &&Pos| {
            let meets_floor = |dir| {
                let along = std::iter::successors(Some(**gap), |pos| Some(pos.step(dir)));
                along.take(9).find(|pos| self.gaps.binary_search(pos).is_err()).is_some_and(is_open)
            };
            meets_floor(Dir::E) && meets_floor(Dir::W) || meets_floor(Dir::N) && meets_floor(Dir::S)
        };
        let offsets: Vec<usize> =
            among_floor.filter(is_between).take(20).map(|&gap| self.offset_of(gap)).collect();
        for offset in offsets {
            let message = "this space among floor tiles is solid rock; write `.` for floor or `#` for a wall";
            self.remarks.add(Problem::warning(offset, message));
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
    Err(Problem::error(
        offset,
        format!("the level is {size}, which is past the limit of 4,194,304 tiles in all"),
    ))
}
