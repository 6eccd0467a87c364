//! Draws the map in layers: ground, items, the selected monster's marks, the tint of watched tiles, and creatures.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use ratatui::widgets::{Block, Widget};

use super::legend::LegendEntry;
use super::looks::{
    BLIND, BLOW, FALLEN, NEVER_HIDDEN, TOSSED_COIN, WALKED_INTO, facing, lit_look, mood_look, paper,
    prop_look, tile_glyph, tile_look,
};
use super::marks::{Layer, MapMarks, WAYPOINT};
use super::picture::Picture;
use super::viewport::Viewport;
use crate::game::{Command, Hazard, Knowledge, LAMP_RADIUS, Mood, Outcome};
use crate::grid::{Dir, Pos};
use crate::session::View;
use crate::ui::paper::Paper;
use crate::ui::settings::Settings;
use crate::ui::theme::{Role, Theme};
use crate::words::Voice;
use crate::world::{Item, PropKind, Tile};

/// With more monsters than this on the screen, none is numbered.
const MOST_NUMBERED: usize = 20;
const LANDING: Size = Size::new(15, 9);

impl Picture {
    fn lay_ground(&mut self, knows: &Knowledge) {
        let (view, corner, (width, height)) =
            (knows.senses(), self.corner, (self.area.width, self.area.height));
        let (light, is_dark) = (view.light(), knows.level().is_dark);
        let middle = corner.offset(i32::from(width / 2), i32::from(height / 2));
        let is_burning =
            |lamp: &&Pos| lamp.is_near(middle, width.into()) && view.tile(**lamp) == Some(Tile::Lamp);
        let lamps: Vec<&Pos> = knows.level().terrain.lamps.iter().filter(is_burning).collect();
        for y in corner.y.max(0)..view.layout().height.min(corner.y + i32::from(height)) {
            for (pos, known) in view.tiles_along(Pos::new(corner.x.max(0), y, corner.z)).take(width.into()) {
                let (look, background) = match known {
                    Some(tile) if view.sees(pos) => {
                        let brightness = light.brightness(pos);
                        (
                            lit_look(tile, brightness.is_some(), is_dark),
                            paper(tile, true, brightness, is_dark),
                        )
                    }
                    Some(Tile::Floor)
                        if is_dark && !lamps.iter().any(|it| it.is_within(pos, LAMP_RADIUS)) =>
                    {
                        ((tile_glyph(Tile::Shadow), Role::RememberedDark), Paper::Remembered)
                    }
                    Some(tile) => (tile_look(tile, false), paper(tile, false, None, false)),
                    None => {
                        let Some(look) = on_plans(knows, pos) else { continue };
                        (look, Paper::Unknown)
                    }
                };
                self.put_ground(pos, look, background);
            }
        }
        for pos in knows.glimpsed_tiles() {
            match knows.tile(pos) {
                Some(Tile::Floor) => {
                    let is_dark = is_dark && pos.z == view.pos().z && !light.shines_on(pos);
                    self.put_ground(pos, (if is_dark { ':' } else { '·' }, Role::Glimpsed), Paper::Glimpsed)
                }
                Some(Tile::Wall) => self.put_ground(pos, tile_look(Tile::Wall, true), Paper::RememberedWall),
                Some(tile) => self.put_ground(pos, tile_look(tile, true), Paper::Glimpsed),
                None => {}
            }
        }
        self.keep_glyphs(&NEVER_HIDDEN.map(tile_glyph));
        for fallen in knows.fallen() {
            self.put(fallen.pos, FALLEN, Role::Asleep);
        }
        for (pos, item) in knows.items_between(corner, corner.offset(width.into(), height.into())) {
            self.put(pos, item.glyph(), Role::Loot);
        }
        for pos in knows.tossed_coins().filter(|&pos| knows.item(pos) == Some(Item::Gold)) {
            self.put(pos, TOSSED_COIN, Role::Loot);
        }
    }

    fn lay_props(&mut self, knows: &Knowledge) {
        for prop in knows.props() {
            let ((glyph, role), reach) = (prop_look(prop.kind), i32::from(prop.kind == PropKind::Smoke));
            for pos in (-reach..=reach).flat_map(|dy| (-reach..=reach).map(move |dx| prop.at.offset(dx, dy)))
            {
                if reach == 0 || is_bare(knows, pos) {
                    self.put(pos, glyph, role);
                }
            }
        }
    }

    /// Tints the dangerous moves that no field of view covers: doors, and the tiles where a monster will step.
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
                if hazard != Hazard::Seen && is_bare(knows, pos) && pos != here {
                    spot.look = Some((WALKED_INTO, Role::Watched));
                }
            }
        }
    }

    fn lay_monsters(&mut self, knows: &Knowledge) {
        for it in knows.monsters() {
            self.put_creature(it.pos, it.kind.glyph, mood_look(it.mood).1);
        }
    }

    /// Whether a label may cover these tiles, which it may if they are bare ground, or walls if `covers_walls`.
    fn has_room(
        &mut self,
        knows: &Knowledge,
        mut tiles: impl Iterator<Item = Pos>,
        covers_walls: bool,
    ) -> bool {
        tiles.all(|pos| {
            knows.tile(pos).is_none_or(|tile| tile.is_plain() || covers_walls && tile == Tile::Wall)
                && self.spot(pos).is_some_and(|it| it.is_ground())
        })
    }

    /// Writes beside each monster at a chore for how many turns it is still blind.
    fn lay_counts(&mut self, knows: &Knowledge) {
        for (pos, chore) in knows.monsters().filter_map(|it| Some((it.pos, it.chore?))) {
            let label = format!("{BLIND}{}", chore.left);
            let length = label.len() as i32;
            let starts = [(1, 0), (-length, 0), (0, -1), (0, 1), (1 - length, -1), (1 - length, 1)];
            let mut places = [false, true]
                .into_iter()
                .flat_map(|covers_walls| starts.map(|(dx, dy)| (pos.offset(dx, dy), covers_walls)));
            let place = places.find(|&(start, covers_walls)| {
                self.has_room(knows, (0..length).map(|dx| start.offset(dx, 0)), covers_walls)
            });
            if let Some((start, _)) = place {
                label
                    .chars()
                    .zip(0..)
                    .for_each(|(glyph, dx)| self.put(start.offset(dx, 0), glyph, Role::Count));
            }
        }
    }

    /// Marks each tile on which an announced blow will land. The player keeps their glyph, and the marks go round them.
    fn lay_blows(&mut self, knows: &Knowledge) {
        for at in knows.monsters().filter_map(|it| it.blow).filter(|_| knows.outcome() == Outcome::Playing) {
            if at != knows.senses().pos() {
                self.put(at, BLOW, Role::Chasing);
                continue;
            }
            self.put(at, '@', Role::Chasing);
            for beside in Dir::STRAIGHT.map(|dir| at.step(dir)) {
                if self.has_room(knows, [beside].into_iter(), false) {
                    self.put(beside, BLOW, Role::Bad);
                }
            }
        }
    }

    /// Puts a monster's number in the list beside it, if another monster has the same name.
    fn lay_numbers(&mut self, knows: &Knowledge) {
        let shown: Vec<_> =
            knows.monsters().filter(|it| self.spot(it.pos).is_some()).take(MOST_NUMBERED + 1).collect();
        for it in shown.iter().filter(|_| shown.len() <= MOST_NUMBERED) {
            let Some(number) = Voice::of(knows).number_among_namesakes(it.id) else { continue };
            let digits = number.to_string();
            let length = digits.len() as i32;
            let has_room =
                |start: &Pos| self.has_room(knows, (0..length).map(|dx| start.offset(dx, 0)), false);
            if let Some(start) = [it.pos.offset(1, 0), it.pos.offset(-length, 0)].into_iter().find(has_room) {
                digits
                    .chars()
                    .zip(0..)
                    .for_each(|(digit, dx)| self.put(start.offset(dx, 0), digit, Role::Text));
            }
        }
    }

    /// Shows which way each monster faces, but only on bare ground that has no arrow for a step.
    fn lay_facings(&mut self, knows: &Knowledge) {
        for it in knows.monsters().filter(|it| it.mood != Mood::Asleep) {
            let ahead = it.pos.step(it.facing);
            if is_bare(knows, ahead)
                && self.spot(ahead).is_some_and(|spot| spot.look.is_none_or(|look| look.1 != Role::Step))
            {
                self.put(ahead, facing(it.facing), Role::Text);
            }
        }
    }
}

/// Whether a mark here would hide nothing that the player needs.
fn is_bare(knows: &Knowledge, pos: Pos) -> bool {
    knows.tile(pos).is_some_and(Tile::is_plain)
        && knows.item(pos).is_none()
        && knows.fallen().iter().all(|it| it.pos != pos)
}

/// How a tile looks that only the inspector knows.
fn on_plans(knows: &Knowledge, pos: Pos) -> Option<(char, Role)> {
    match knows.tile_on_plans(pos)? {
        Tile::Floor => None,
        Tile::Wall => (!knows.level().terrain.is_buried(pos)).then_some(('░', Role::Blueprint)),
        tile => Some((tile_glyph(tile), if tile.is_way() { Role::Way } else { Role::Blueprint })),
    }
}

/// Draws the map, and returns the legend of what is on it, with the most important entries first.
pub fn draw(
    whole: &View,
    viewport: &Viewport,
    marks: &MapMarks,
    settings: &Settings,
    buffer: &mut Buffer,
) -> Vec<LegendEntry> {
    let knows = &whole.knows;
    let (view, area) = (knows.senses(), viewport.areas.map);
    let mut picture = Picture::new(area, viewport.corner());
    let watched = &view.watched() - &marks.freed;
    picture.lay_ground(knows);
    for (pos, mark) in marks.all() {
        let has_room = if mark.layer == Layer::Top {
            knows.tile(pos).is_some()
        } else {
            is_bare(knows, pos) || mark.label == WAYPOINT && knows.tile(pos).is_none()
        };
        // A monster's estimated field of view is drawn only where the exact tint is not.
        if has_room && !(mark.layer == Layer::Shading && watched.contains(&pos)) {
            picture.put(pos, mark.glyph, mark.role);
        }
    }
    picture.lay_facings(knows);
    picture.lay_props(knows);
    for pos in view.footsteps() {
        picture.put_creature(pos, '♪', Role::Warning);
    }
    let role = if view.player().is_hidden() { Role::Hidden } else { Role::Player };
    picture.put_creature(view.pos(), '@', role);
    for pos in watched {
        if let Some(spot) = picture.spot(pos) {
            spot.is_watched = true;
        }
    }
    picture.lay_hazards(knows);
    picture.lay_monsters(knows);
    picture.lay_blows(knows);
    picture.lay_counts(knows);
    picture.lay_numbers(knows);
    let mut a_trigger = None;
    for &pos in marks.triggers.iter().filter(|&&pos| pos != view.pos() && knows.tile(pos).is_some()) {
        if let Some(spot) = picture.spot(pos) {
            spot.is_trigger = true;
            // A preview may have drawn the monster on its trigger, and that mark has an entry of its own.
            let look = spot.look.filter(|look| look.1 != Role::Step);
            a_trigger = look.map(|look| LegendEntry::new(look.0, Role::Trigger, "its trigger")).or(a_trigger);
        }
    }
    if let Some(spot) = viewport.cursor.and_then(|pos| picture.spot(pos)) {
        spot.has_cursor = true;
    }
    if let Some(speech) = whole.speech().filter(|_| viewport.cursor.is_none()) {
        picture.say(speech.words, speech.at, view.pos());
    }
    picture.draw(&settings.theme, buffer);
    if let Some(landing) = knows.landing().filter(|_| viewport.corner().z == view.pos().z) {
        draw_landing(knows, landing, viewport, &settings.theme, buffer);
    }
    let looks = picture.looks();
    let named = |name: fn(char, Role) -> Option<LegendEntry>| {
        looks.iter().filter_map(move |look| name(look.0, look.1))
    };
    let watched = picture.has_a_tint().then(LegendEntry::watched);
    let mut legend: Vec<LegendEntry> = Vec::new();
    let urgent = named(LegendEntry::of_news).chain(watched).chain(a_trigger);
    let of_marks = marks.legend(|pos, look| picture.shows(pos, look)).into_iter();
    for entry in urgent.chain(of_marks).chain(named(LegendEntry::of_sign)).chain(named(LegendEntry::of_thing))
    {
        if legend.iter().all(|it| it.label != entry.label) {
            legend.push(entry);
        }
    }
    legend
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
    picture.lay_facings(knows);
    picture.lay_monsters(knows);
    if let Some(spot) = picture.spot(landing) {
        spot.is_watched = knows.hazards().iter().any(|it| matches!(it.0, Command::Up | Command::Down));
    }
    picture.draw(theme, buffer);
}
