//! A level as it begins, drawn small for a menu. Each cell of the screen shows two tiles, one above the other.

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};

use super::cell::{Lighting, MapCell};
use crate::game::LAMP_RADIUS;
use crate::grid::{Field, Pos};
use crate::level::Level;
use crate::ui::background::Background;
use crate::ui::theme::{Role, Theme};
use crate::world::{Item, Tile};

/// The columns and rows that the picture takes if it is drawn whole.
pub fn size(level: &Level, theme: &Theme) -> Size {
    let layout = level.terrain.layout();
    Size::new(layout.width as u16, (layout.height as u16).div_ceil(tiles_in_a_cell(theme)))
}

/// Two tiles share a cell by means of a half block, which needs background colours and Unicode.
fn tiles_in_a_cell(theme: &Theme) -> u16 {
    if theme.has_backgrounds() && !theme.is_ascii { 2 } else { 1 }
}

/// Draws the storey where the player starts, or as much of it around the start as fits.
pub fn draw(level: &Level, area: Rect, theme: &Theme, buffer: &mut Buffer) {
    let (terrain, start, stacked) = (&level.terrain, level.start, tiles_in_a_cell(theme));
    let first =
        |at: i32, size: i32, shown: u16| (at - i32::from(shown / 2)).min(size - i32::from(shown)).max(0);
    let layout = terrain.layout();
    let corner = Pos::new(
        first(start.x, layout.width, area.width),
        first(start.y, layout.height, area.height * stacked),
        start.z,
    );
    let is_opaque = |pos| !layout.contains(pos) || terrain.tile(pos).is_opaque();
    let lamps = terrain
        .lamps
        .iter()
        .filter(|&&lamp| lamp.is_near(start, area.width.into()) && terrain.tile(lamp) == Tile::Lamp);
    let pools: Vec<Field> = lamps.map(|&lamp| Field::cast(lamp, LAMP_RADIUS, is_opaque)).collect();
    let ground = |pos: Pos| {
        let tile = (layout.contains(pos) && !terrain.is_buried(pos)).then(|| terrain.tile(pos))?;
        let unlit = if level.is_dark || tile == Tile::Shadow { Lighting::Dark } else { Lighting::Plain };
        let lighting = if pools.iter().any(|pool| pool.contains(pos)) { Lighting::Lamplit(1) } else { unlit };
        Some(MapCell::of_ground(tile, lighting, tile != Tile::Wall))
    };
    let cell_of = |pos: Pos| {
        let (x, y) = (u16::try_from(pos.x - corner.x).ok()?, u16::try_from(pos.y - corner.y).ok()? / stacked);
        (pos.z == corner.z && x < area.width && y < area.height).then(|| (area.x + x, area.y + y))
    };
    for at in area.positions() {
        let pos = corner.offset((at.x - area.x).into(), ((at.y - area.y) * stacked).into());
        if stacked == 1 {
            let (glyph, style) = ground(pos).unwrap_or_default().columns(theme)[0];
            buffer[at].set_char(glyph).set_style(style);
        } else {
            let [upper, lower] = [pos, pos.offset(0, 1)]
                .map(|pos| ground(pos).map_or(Background::Unknown, |cell| cell.background));
            buffer[at].set_char(if upper == lower { ' ' } else { '▀' }).set_style(theme.halves(upper, lower));
        }
    }
    let relics = level
        .items
        .all()
        .iter()
        .filter(|item| item.1 == Item::Relic)
        .map(|item| (item.0, item.1.glyph(), Role::Loot));
    let monsters = level
        .spawns
        .iter()
        .filter(|spawn| !terrain.tile(spawn.pos).is_solid())
        .map(|spawn| (spawn.pos, spawn.kind.glyph, Role::Calm));
    for (pos, glyph, role) in relics.chain(monsters).chain([(start, '@', Role::Player)]) {
        if let Some(at) = cell_of(pos) {
            buffer[at]
                .set_char(glyph)
                .set_style(theme.on_background(role, ground(pos).unwrap_or_default().background));
        }
    }
}
