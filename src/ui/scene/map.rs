//! The map, in layers: ground, items, the selected monster's marks, the tint, and creatures.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::Modifier;
use ratatui::widgets::{Block, Widget};

use super::looks::{
    FALLEN, WALKED_INTO, WATCHED_FLOOR, lit_look, mood_look, prop_look, tile_glyph, tile_look,
};
use super::marks::Marks;
use super::viewport::Viewport;
use crate::ai::MonsterId;
use crate::game::{Command, Hazard, Knowledge};
use crate::grid::Pos;
use crate::ui::settings::Settings;
use crate::ui::theme::{Role, Theme};
use crate::world::{PropKind, Tile};

const LANDING: Size = Size::new(15, 9);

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
    fn new(area: Rect, corner: Pos) -> Self {
        Self { area, corner, spots: vec![Spot::default(); area.area() as usize] }
    }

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
        let light = view.light();
        for y in corner.y.max(0)..view.layout().height.min(corner.y + i32::from(height)) {
            for (pos, known) in view.tiles_along(Pos::new(corner.x.max(0), y, corner.z)).take(width.into()) {
                let look = known
                    .map(|tile| {
                        if view.sees(pos) {
                            lit_look(tile, light.shines_on(pos), knows.level().is_dark)
                        } else {
                            tile_look(tile, false)
                        }
                    })
                    .or_else(|| on_plans(knows, pos));
                if let Some((glyph, role)) = look {
                    self.put(pos, glyph, role);
                }
            }
        }
        for pos in knows.glimpsed_tiles() {
            if let Some((glyph, role)) = knows.tile(pos).map(|tile| tile_look(tile, true)) {
                self.put(pos, glyph, if role == Role::Floor { Role::Glimpsed } else { role });
            }
        }
        for fallen in knows.fallen() {
            self.put(fallen.pos, FALLEN, Role::Asleep);
        }
        for (pos, item) in knows.items_between(corner, corner.offset(width.into(), height.into())) {
            self.put(pos, item.glyph(), Role::Loot);
        }
    }

    fn lay_props(&mut self, knows: &Knowledge) {
        for prop in knows.props() {
            let ((glyph, role), reach) = (prop_look(prop.kind), i32::from(prop.kind == PropKind::Smoke));
            for pos in (-reach..=reach).flat_map(|dy| (-reach..=reach).map(move |dx| prop.at.offset(dx, dy)))
            {
                if reach == 0 || knows.tile(pos).is_some_and(Tile::is_plain) && knows.item(pos).is_none() {
                    self.put(pos, glyph, role);
                }
            }
        }
    }

    /// The tint has most of them already. These are the doors, and the tiles where a monster will step.
    fn lay_hazards(&mut self, knows: &Knowledge) {
        let here = knows.senses().pos();
        for &(command, hazard) in knows.hazards() {
            let pos = match command {
                Command::Move(dir) => here.step(dir),
                Command::Wait => here,
                _ => continue,
            };
            if let Some(spot) = self.spot(pos) {
                spot.is_watched = true;
                let is_bare = knows.tile(pos).is_some_and(Tile::is_plain) && knows.item(pos).is_none();
                if hazard != Hazard::Seen && is_bare && pos != here {
                    spot.look = Some((WALKED_INTO, Role::Watched));
                }
            }
        }
    }

    fn lay_monsters(&mut self, knows: &Knowledge, selected: Option<MonsterId>) {
        for it in knows.monsters() {
            let is_clear = knows.has_in_view(it.pos) || selected == Some(it.id);
            if let Some(spot) = self.spot(it.pos) {
                let role = if is_clear { mood_look(it.mood).1 } else { Role::Faint };
                *spot = Spot { look: Some((it.kind.glyph, role)), ..Spot::default() };
            }
        }
    }

    fn draw(&self, theme: &Theme, buffer: &mut Buffer) {
        for (at, spot) in self.area.positions().zip(&self.spots) {
            let (glyph, mut style) = match spot.look.unwrap_or((' ', Role::Text)) {
                ('·', Role::Floor | Role::Lit) if spot.is_watched => {
                    (WATCHED_FLOOR, theme.style(Role::Watched))
                }
                (glyph, role) if spot.is_watched => (glyph, theme.watched(role)),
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
        tile => Some((tile_glyph(tile), if tile.is_way() { Role::Way } else { Role::Blueprint })),
    }
}

pub fn draw(knows: &Knowledge, viewport: &Viewport, marks: &Marks, settings: &Settings, buffer: &mut Buffer) {
    let (view, area) = (knows.senses(), viewport.areas.map);
    let mut picture = Picture::new(area, viewport.corner());
    let watched = view.watched();
    picture.lay_ground(knows);
    for (pos, mark) in marks.all() {
        let is_bare = || {
            knows.tile(pos).is_some_and(Tile::is_plain)
                && knows.item(pos).is_none()
                && knows.fallen().iter().all(|it| it.pos != pos)
        };
        let has_room = if mark.covers_anything { knows.tile(pos).is_some() } else { is_bare() };
        // A monster's own gaze is drawn only where the exact tint cannot be.
        if has_room && !(mark.is_background && watched.contains(&pos)) {
            picture.put(pos, mark.glyph, mark.role);
        }
    }
    picture.lay_props(knows);
    for pos in view.footsteps() {
        picture.put(pos, '♪', Role::Warning);
    }
    picture.put(view.pos(), '@', if view.player().is_hidden() { Role::Good } else { Role::Player });
    for pos in watched {
        if let Some(spot) = picture.spot(pos) {
            spot.is_watched = true;
        }
    }
    picture.lay_hazards(knows);
    picture.lay_monsters(knows, viewport.selected);
    if let Some(spot) = viewport.cursor.and_then(|pos| picture.spot(pos)) {
        spot.has_cursor = true;
    }
    picture.draw(&settings.theme, buffer);
    if let Some(landing) = knows.landing().filter(|_| viewport.corner().z == view.pos().z) {
        draw_landing(knows, landing, viewport, &settings.theme, buffer);
    }
}

/// A small window on the other end of the stairs, in the corner of the map that is far from the player.
fn draw_landing(knows: &Knowledge, landing: Pos, viewport: &Viewport, theme: &Theme, buffer: &mut Buffer) {
    let (map, here) = (viewport.areas.map, knows.senses().pos());
    let is_on_the_left = here.x - viewport.corner().x < i32::from(map.width / 2);
    let x = if is_on_the_left { map.right().saturating_sub(LANDING.width) } else { map.x };
    let frame = Rect::from((Position::new(x, map.y), LANDING)).intersection(map);
    let title = theme.span(Role::Faint, if landing.z > here.z { "below" } else { "above" });
    let block = Block::bordered().title(title).border_style(theme.style(Role::Blueprint));
    let area = block.inner(frame);
    for at in frame.positions() {
        buffer[at].reset();
        buffer[at].set_style(theme.style(Role::Text));
    }
    block.render(frame, buffer);
    let mut picture =
        Picture::new(area, landing.offset(-i32::from(area.width / 2), -i32::from(area.height / 2)));
    picture.lay_ground(knows);
    picture.lay_monsters(knows, None);
    if let Some(spot) = picture.spot(landing) {
        spot.is_watched = knows.hazards().iter().any(|it| matches!(it.0, Command::Up | Command::Down));
    }
    picture.draw(theme, buffer);
}
