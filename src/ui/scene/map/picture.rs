//! The part of the map that is on the screen. Layers are laid on it, and then it is drawn once.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};

use super::cell::{MapCell, Meaning};
use super::legend::Legend;
use crate::grid::Pos;
use crate::ui::scene::looks::{Look, NEVER_HIDDEN, tile_glyph};
use crate::ui::settings::Settings;
use crate::ui::theme::{Role, Theme};
use crate::ui::widgets::put_glyph;

const WATCHED: Meaning = Meaning::Vital("watched");
const SELECTED_CONE: Meaning = Meaning::Mark("watched by the selected mind");

pub struct Picture {
    origin: Position,
    /// The width and the height, in tiles.
    pub size: Size,
    tile_columns: u16,
    /// The tile in the picture's top left corner.
    pub corner: Pos,
    /// The tiles, row by row.
    cells: Vec<MapCell>,
    /// Speech is the only thing that may cover several tiles.
    speech: Option<(Pos, String)>,
}

impl Picture {
    pub fn new(area: Rect, corner: Pos, settings: &Settings) -> Self {
        let tile_columns = settings.tile_columns();
        let size = Size::new(area.width / tile_columns, area.height);
        let cells = vec![MapCell::default(); usize::from(size.width) * usize::from(size.height)];
        Self { origin: area.as_position(), size, tile_columns, corner, cells, speech: None }
    }

    #[inline]
    pub fn cell(&mut self, pos: Pos) -> Option<&mut MapCell> {
        let (x, y) = (u16::try_from(pos.x - self.corner.x).ok()?, u16::try_from(pos.y - self.corner.y).ok()?);
        let is_shown = pos.z == self.corner.z && x < self.size.width && y < self.size.height;
        is_shown.then(|| &mut self.cells[usize::from(y) * usize::from(self.size.width) + usize::from(x)])
    }

    pub fn change(&mut self, pos: Pos, change: impl FnOnce(&mut MapCell)) {
        if let Some(cell) = self.cell(pos) {
            change(cell);
        }
    }

    /// Puts an item or a mark on a tile. On a shut door or on stairs it goes in the second column.
    pub fn put(&mut self, pos: Pos, look: Look, meaning: Meaning) {
        let is_wide = self.tile_columns > 1;
        let Some(cell) = self.cell(pos) else { return };
        let is_a_way = |it: &Look| {
            matches!(it.1, Role::Door | Role::Way) && NEVER_HIDDEN.map(tile_glyph).contains(&it.0)
        };
        match cell.look.filter(is_a_way) {
            Some(_) if is_wide => cell.badge = Some(look),
            Some((glyph, _)) => cell.look = Some((glyph, look.1)),
            None => (cell.look, cell.badge) = (Some(look), None),
        }
        cell.meaning = Some(meaning);
    }

    /// A creature is drawn over anything, on the background and the tint of its tile.
    pub fn put_creature(&mut self, pos: Pos, creature: MapCell) {
        self.change(pos, |cell| {
            *cell = MapCell { background: cell.background, watch: cell.watch, ..creature }
        });
    }

    /// Writes speech near its speaker, away from the player, on tiles that it `may_cover`. With no room, nothing is written.
    pub fn say(&mut self, words: &str, speaker: Pos, player: Pos, may_cover: fn(&MapCell) -> bool) {
        let words = format!(" {words} ");
        let tiles = crate::ui::columns::width(&words).div_ceil(self.tile_columns.into()) as i32;
        let mut starts = [-1, 1, -2, 2, -3, 3, -4, 4]
            .into_iter()
            .flat_map(|dy| [-tiles / 2, 1 - tiles, 0].map(|dx| speaker.offset(dx, dy)));
        let mut is_free =
            |pos: Pos| !pos.is_near(player, 1) && self.cell(pos).is_some_and(|it| may_cover(it));
        let start = starts.find(|start| (0..tiles).all(|dx| is_free(start.offset(dx, 0))));
        self.speech = start.map(|start| (start, words));
    }

    /// A sample of each thing in the picture that has a name, with the most important first.
    pub fn legend(&self) -> Legend {
        let is_watched_floor = |cell: &MapCell| cell.watch.is_some() && cell.is_floor();
        // The selected monster's cone gets its own entry only if another cone is in the picture too.
        let has_other_cones =
            self.cells.iter().any(|cell| is_watched_floor(cell) && !cell.is_in_selected_cone);
        let (mut legend, mut previous) = (Legend::default(), None);
        for cell in &self.cells {
            let (meaning, watch) = match cell.meaning {
                _ if is_watched_floor(cell) && cell.is_in_selected_cone && has_other_cones => {
                    (SELECTED_CONE, cell.watch)
                }
                _ if is_watched_floor(cell) => (WATCHED, cell.watch),
                Some(meaning) => (meaning, None),
                None => continue,
            };
            // Most tiles mean the same as the one before, and need no lookup.
            if previous.replace(meaning) != Some(meaning) {
                legend.entry(meaning).or_insert(MapCell { has_cursor: false, watch, ..*cell });
            }
        }
        legend
    }

    pub fn draw(&self, theme: &Theme, buffer: &mut Buffer) {
        let Position { x: left, y: top } = self.origin;
        for (row, y) in self.cells.chunks(self.size.width.max(1).into()).zip(top..) {
            let shown = row
                .iter()
                .zip((left..).step_by(self.tile_columns.into()))
                .filter(|it| it.0.look.is_some() || it.0.has_cursor);
            for (cell, x) in shown {
                let first = buffer.index_of(x, y);
                let columns = &mut buffer.content[first..][..self.tile_columns.into()];
                for ((glyph, style), column) in cell.columns(theme).into_iter().zip(columns) {
                    put_glyph(column, glyph, style);
                }
            }
        }
        if let Some((start, words)) = &self.speech {
            let x = left + (start.x - self.corner.x) as u16 * self.tile_columns;
            buffer.set_string(x, top + (start.y - self.corner.y) as u16, words, theme.style(Role::Speech));
        }
    }
}
