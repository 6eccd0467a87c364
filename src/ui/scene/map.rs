//! The map, in layers: ground, items, the selected monster's marks, the tint, and creatures.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style};

use super::looks::{WATCHED_FLOOR, mood_look, tile_look};
use super::marks::Marks;
use super::viewport::Viewport;
use crate::game::Knowledge;
use crate::grid::Pos;
use crate::ui::settings::Settings;
use crate::ui::theme::{Role, Theme};
use crate::world::Tile;

#[derive(Clone, Copy, Default)]
struct Spot {
    look: Option<(char, Role)>,
    is_watched: bool,
    has_cursor: bool,
}

/// The part of the map that is on the screen, row by row. Layers are laid on it, and then it is drawn once.
struct Picture {
    area: Rect,
    corner: Pos,
    spots: Vec<Spot>,
}

impl Picture {
    fn spot(&mut self, pos: Pos) -> Option<&mut Spot> {
        let (x, y) = (u16::try_from(pos.x - self.corner.x).ok()?, u16::try_from(pos.y - self.corner.y).ok()?);
        let is_shown = pos.z == self.corner.z && x < self.area.width && y < self.area.height;
        is_shown.then(|| &mut self.spots[usize::from(y) * usize::from(self.area.width) + usize::from(x)])
    }

    fn put(&mut self, pos: Pos, glyph: char, role: Role) {
        if let Some(spot) = self.spot(pos) {
            spot.look = Some((glyph, role));
        }
    }

    fn lay_ground(&mut self, knows: &Knowledge) {
        let (view, corner, (width, height)) =
            (knows.senses(), self.corner, (self.area.width, self.area.height));
        for y in corner.y.max(0)..view.layout().height.min(corner.y + i32::from(height)) {
            for (pos, known) in view.tiles_along(Pos::new(corner.x.max(0), y, corner.z)).take(width.into()) {
                let look = known.map(|tile| tile_look(tile, view.sees(pos))).or_else(|| on_plans(knows, pos));
                if let Some((glyph, role)) = look {
                    self.put(pos, glyph, role);
                }
            }
        }
        for (pos, item) in knows.items_between(corner, corner.offset(width.into(), height.into())) {
            self.put(pos, item.glyph(), Role::Loot);
        }
    }

    fn draw(&self, theme: &Theme, buffer: &mut Buffer) {
        for (at, spot) in self.area.positions().zip(&self.spots) {
            let (glyph, mut style) = match spot.look.unwrap_or((' ', Role::Text)) {
                (_, Role::Floor) if spot.is_watched => (WATCHED_FLOOR, theme.style(Role::Watched)),
                (glyph, role) if spot.is_watched => {
                    let tint = Style { fg: None, ..theme.style(Role::Watched) };
                    (glyph, theme.style(role).patch(tint).add_modifier(Modifier::UNDERLINED))
                }
                (glyph, role) => (glyph, theme.style(role)),
            };
            if spot.has_cursor {
                style = style.patch(theme.style(Role::Selected)).add_modifier(Modifier::UNDERLINED);
            }
            buffer[at].set_char(glyph).set_style(style);
        }
    }
}

/// How a tile looks that only the inspector knows.
fn on_plans(knows: &Knowledge, pos: Pos) -> Option<(char, Role)> {
    match knows.tile_on_plans(pos)? {
        Tile::Floor => None,
        Tile::Wall => (!knows.level().terrain.is_buried(pos)).then_some(('░', Role::Blueprint)),
        tile => Some((tile.glyph(), if tile.is_way() { Role::Way } else { Role::Blueprint })),
    }
}

pub fn draw(knows: &Knowledge, viewport: &Viewport, marks: &Marks, settings: &Settings, buffer: &mut Buffer) {
    let (view, area) = (knows.senses(), viewport.areas.map);
    let mut picture =
        Picture { area, corner: viewport.corner(), spots: vec![Spot::default(); area.area() as usize] };
    let watched = view.watched();
    picture.lay_ground(knows);
    for (pos, mark) in marks.all() {
        let is_bare = || {
            matches!(knows.tile(pos), Some(Tile::Floor | Tile::Shadow | Tile::Water))
                && knows.item(pos).is_none()
        };
        let has_room = if mark.covers_anything { knows.tile(pos).is_some() } else { is_bare() };
        // A monster's own gaze is drawn only where the exact tint cannot be.
        if has_room && !(mark.is_background && watched.contains(&pos)) {
            picture.put(pos, mark.glyph, mark.role);
        }
    }
    for pos in view.footsteps() {
        picture.put(pos, '♪', Role::Warning);
    }
    picture.put(view.pos(), '@', Role::Player);
    for pos in watched {
        if let Some(spot) = picture.spot(pos) {
            spot.is_watched = true;
        }
    }
    for it in knows.monsters() {
        let is_clear = view.sees(it.pos) || viewport.selected == Some(it.id);
        if let Some(spot) = picture.spot(it.pos) {
            let role = if is_clear { mood_look(it.mood).1 } else { Role::Faint };
            *spot = Spot { look: Some((it.kind.glyph, role)), ..Spot::default() };
        }
    }
    if let Some(spot) = viewport.cursor.and_then(|pos| picture.spot(pos)) {
        spot.has_cursor = true;
    }
    picture.draw(&settings.theme, buffer);
}
