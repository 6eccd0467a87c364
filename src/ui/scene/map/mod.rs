//! Draws the map in layers: ground, items, the tint of watched tiles, the selected monster's marks, and creatures.

pub mod cell;
mod ground;
pub mod legend;
pub mod marks;
mod picture;
mod preview_marks;
pub mod thumbnail;

use std::collections::BTreeSet;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use ratatui::widgets::{Block, Widget};

use self::cell::{MapCell, Meaning, Watch};
use self::ground::is_bare;
use self::legend::Legend;
use self::marks::{Layer, MapMarks, WAYPOINT};
use self::picture::Picture;
use super::looks::{BLOW, FOOTSTEPS, WALKED_INTO, shown_mood};
use super::viewport::Viewport;
use crate::game::{Command, Hazard, Knowledge, Outcome, Standing};
use crate::grid::{Dir, Pos};
use crate::level::Minds;
use crate::session::View;
use crate::ui::background::Background;
use crate::ui::settings::Settings;
use crate::ui::theme::Role;

/// A watched tile has the bright tint if it is this close to the player.
const NEAR: u32 = 3;
/// The size, in tiles, of the inset that shows the other end of the stairs.
const LANDING: Size = Size::new(9, 7);

/// Draws the map, and returns the legend of what is on it.
pub fn draw(
    view: &View,
    viewport: &Viewport,
    marks: &MapMarks,
    settings: &Settings,
    buffer: &mut Buffer,
) -> Legend {
    let (knows, here) = (&view.knows, view.knows.senses().pos());
    let mut picture = Picture::new(viewport.areas.map, viewport.corner(), settings);
    ground::lay_tiles(&mut picture, knows);
    ground::lay_items(&mut picture, knows);
    lay_watch(&mut picture, knows, marks);
    lay_marks(&mut picture, knows, marks);
    ground::lay_props(&mut picture, knows);
    for pos in knows.senses().footsteps() {
        let meaning = Some(Meaning::Danger("footsteps"));
        picture.put_creature(
            pos,
            MapCell { look: Some((FOOTSTEPS, Role::Warning)), meaning, ..MapCell::default() },
        );
    }
    let role = if knows.senses().player().is_hidden() { Role::Hidden } else { Role::Player };
    picture.put_creature(here, MapCell { look: Some(('@', role)), ..MapCell::default() });
    lay_hazards(&mut picture, knows, &marks.freed);
    lay_monsters(&mut picture, knows);
    if let Some(it) = viewport.selected.and_then(|id| knows.mind(id)) {
        picture.change(it.pos(), |cell| cell.background = Background::Selected);
        it.gaze().into_iter().for_each(|pos| picture.change(pos, |cell| cell.is_in_selected_cone = true));
    }
    lay_blows(&mut picture, knows);
    for &pos in marks.triggers.iter().filter(|&&pos| pos != here && knows.monsters().all(|it| it.pos != pos))
    {
        picture.change(pos, |cell| {
            // A preview may have drawn the monster on its trigger, and that mark keeps its own name in the legend.
            if cell.look.is_some_and(|look| look.1 != Role::Step) {
                (cell.is_trigger, cell.meaning) = (true, Some(Meaning::Mark("sets off a habit")));
            }
        });
    }
    // In a job, speech never covers floor, since the rooms are small. During a job's alarm it is not drawn at all,
    // since a thief who is being chased needs to see the walls too.
    let is_a_job = knows.level().minds == Minds::Earned;
    let is_fleeing = is_a_job && knows.standing() == Standing::Alarm;
    let may_cover = if is_a_job { MapCell::is_wall_or_blank } else { MapCell::is_scenery };
    match (viewport.cursor, view.speech().filter(|_| !is_fleeing)) {
        (Some(pos), _) => picture.change(pos, |cell| cell.has_cursor = true),
        (None, Some(speech)) => picture.say(&speech.words, speech.at, here, may_cover),
        (None, None) => {}
    }
    picture.draw(&settings.theme, buffer);
    if let Some(landing) = knows.landing().filter(|_| viewport.corner().z == here.z) {
        draw_landing(knows, landing, viewport, settings, buffer);
    }
    picture.legend()
}

/// Tints the watched tiles, except those that the previewed tool would hide from view.
fn lay_watch(picture: &mut Picture, knows: &Knowledge, marks: &MapMarks) {
    let (here, in_sight) = (knows.senses().pos(), knows.senses().watched_with_repeats());
    for &pos in in_sight.iter().chain(&marks.watched_out_of_sight).filter(|pos| !marks.freed.contains(pos)) {
        let watch = if pos.is_near(here, NEAR) { Watch::Near } else { Watch::Far };
        picture.change(pos, |cell| cell.watch = Some(watch));
    }
}

fn lay_marks(picture: &mut Picture, knows: &Knowledge, marks: &MapMarks) {
    for &(pos, label) in &marks.range {
        if let Some(cell) = picture.cell(pos).filter(|cell| cell.is_floor()) {
            (cell.is_in_range, cell.meaning) = (true, Some(Meaning::Vital(label)));
        }
    }
    for (pos, mark) in marks.all() {
        let has_room = match mark.layer {
            Layer::Top => knows.tile(pos).is_some(),
            Layer::Ground => is_bare(knows, pos) || mark.label == WAYPOINT && knows.tile(pos).is_none(),
            Layer::Shading => is_bare(knows, pos) && picture.cell(pos).is_some_and(|it| it.watch.is_none()),
        };
        if has_room {
            picture.put(pos, (mark.glyph, mark.role), Meaning::Mark(mark.label));
        }
    }
    for &(pos, look) in &marks.badges {
        picture.change(pos, |cell| cell.badge = Some(look));
    }
}

/// Tints the tiles that are dangerous to step on even outside a cone: doors, and the tiles where a monster will step. A
/// tile that the previewed tool would hide from view is left clear.
fn lay_hazards(picture: &mut Picture, knows: &Knowledge, freed: &BTreeSet<Pos>) {
    let here = knows.senses().pos();
    for &(command, hazard) in knows.hazards() {
        let pos = match command {
            Command::Move(dir) => here.step(dir),
            Command::Wait => here,
            _ => continue,
        };
        if hazard == Hazard::Seen && freed.contains(&pos) {
            continue;
        }
        if hazard != Hazard::Seen && is_bare(knows, pos) && pos != here {
            picture.put(pos, (WALKED_INTO, Role::Watched), Meaning::Danger("struck or bumped"));
        }
        picture.change(pos, |cell| cell.watch = Some(Watch::Near));
    }
}

fn lay_monsters(picture: &mut Picture, knows: &Knowledge) {
    for it in knows.monsters() {
        picture.put_creature(it.pos, MapCell::of_monster(it.kind.glyph, shown_mood(&it), it.facing));
        // A tint would hide the colour of its mood.
        picture.change(it.pos, |cell| cell.watch = None);
    }
}

/// Marks each tile on which an announced blow will land. The player keeps their glyph.
fn lay_blows(picture: &mut Picture, knows: &Knowledge) {
    let (blow, meaning) = ((BLOW, Role::Chasing), Meaning::Danger("a blow lands here"));
    for at in knows.monsters().filter_map(|it| it.blow).filter(|_| knows.outcome() == Outcome::Playing) {
        if at == knows.senses().pos() {
            let struck = MapCell {
                look: Some(('@', blow.1)),
                badge: Some(blow),
                meaning: Some(meaning),
                ..MapCell::default()
            };
            picture.change(at, |cell| *cell = MapCell { watch: cell.watch, ..struck });
        } else {
            picture.put(at, blow, meaning);
        }
    }
}

/// Draws an inset of the other end of the stairs, in the corner of the map where it covers least.
fn draw_landing(
    knows: &Knowledge,
    landing: Pos,
    viewport: &Viewport,
    settings: &Settings,
    buffer: &mut Buffer,
) {
    let (map, here, theme) = (viewport.areas.map, knows.senses().pos(), &settings.theme);
    let size = Size::new(LANDING.width * settings.tile_columns() + 2, LANDING.height + 2);
    let (right, bottom) = (map.right().saturating_sub(size.width), map.bottom().saturating_sub(size.height));
    let corners = [(right, map.y), (map.x, map.y), (right, bottom), (map.x, bottom)];
    let frames = corners.map(|corner| Rect::from((Position::from(corner), size)).intersection(map));
    let covers = |frame: &Rect, pos: Pos| viewport.cell_of(pos).is_some_and(|cell| frame.contains(cell));
    let covered = |frame: &Rect| {
        let beside_the_player = Dir::ALL.into_iter().filter(|&dir| covers(frame, here.step(dir))).count();
        (beside_the_player, knows.monsters().filter(|it| covers(frame, it.pos)).count())
    };
    let frame = frames.into_iter().min_by_key(covered).unwrap_or_default();
    let title = theme.span(Role::Faint, if landing.z > here.z { "below" } else { "above" });
    let block = Block::bordered().title(title).border_style(theme.style(Role::Rule));
    let area = block.inner(frame);
    for at in frame.positions() {
        buffer[at].reset();
        buffer[at].set_style(theme.style(Role::Text));
    }
    block.render(frame, buffer);
    let corner = landing.offset(-i32::from(LANDING.width / 2), -i32::from(LANDING.height / 2));
    let mut picture = Picture::new(area, corner, settings);
    ground::lay_tiles(&mut picture, knows);
    ground::lay_items(&mut picture, knows);
    lay_monsters(&mut picture, knows);
    if knows.hazards().iter().any(|it| matches!(it.0, Command::Up | Command::Down)) {
        picture.change(landing, |cell| cell.watch = Some(Watch::Near));
    }
    picture.draw(theme, buffer);
}
