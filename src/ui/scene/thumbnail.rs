//! A level as it begins, for the menu.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::looks::{lit_look, paper};
use super::picture::Picture;
use crate::grid::Pos;
use crate::level::Level;
use crate::ui::theme::{Role, Theme};
use crate::world::Tile;

/// Draws the storey where the player starts, or as much of it around the start as fits.
pub fn draw(level: &Level, area: Rect, theme: &Theme, buffer: &mut Buffer) {
    let (terrain, start) = (&level.terrain, level.start);
    let first =
        |at: i32, size: i32, shown: u16| (at - i32::from(shown / 2)).min(size - i32::from(shown)).max(0);
    let layout = terrain.layout();
    let (x, y) = (first(start.x, layout.width, area.width), first(start.y, layout.height, area.height));
    let mut picture = Picture::new(area, Pos::new(x, y, start.z));
    for pos in layout.storey(start.z).filter(|&pos| !terrain.is_buried(pos)) {
        let tile = terrain.tile(pos);
        let background = paper(tile, tile != Tile::Wall, None, level.is_dark);
        picture.put_ground(pos, lit_look(tile, false, level.is_dark), background);
    }
    for &(pos, item) in level.items.all() {
        picture.put(pos, item.glyph(), Role::Loot);
    }
    for spawn in &level.spawns {
        picture.put(spawn.pos, spawn.kind.glyph, Role::Calm);
    }
    picture.put(start, '@', Role::Player);
    picture.draw(theme, buffer);
}
