//! The lowest layer of the map: the tiles as the player knows them, and what lies on them.

use std::sync::Arc;

use super::cell::{Lighting, MapCell, Meaning};
use super::picture::Picture;
use crate::game::{Knowledge, LAMP_RADIUS};
use crate::grid::{Field, Pos};
use crate::ui::background::Background;
use crate::ui::scene::looks::{FALLEN, TOSSED_COIN, prop_look};
use crate::ui::theme::Role;
use crate::words;
use crate::world::{Item, PropKind, Tile};

pub fn lay_tiles(picture: &mut Picture, knows: &Knowledge) {
    let (senses, corner, size, level) = (knows.senses(), picture.corner, picture.size, knows.level());
    let (light, pools) = (senses.light(), remembered_light(picture, knows));
    let lighting = |pos: Pos, tile: Tile, is_in_sight: bool| {
        let brightness = if is_in_sight {
            light.brightness(pos)
        } else {
            pools.iter().any(|it| it.contains(pos)).then_some(0)
        };
        let unlit = if level.is_dark || tile == Tile::Shadow { Lighting::Dark } else { Lighting::Plain };
        brightness.map_or(unlit, Lighting::Lamplit)
    };
    for y in corner.y.max(0)..senses.layout().height.min(corner.y + i32::from(size.height)) {
        for (pos, tile) in knows.map_row(Pos::new(corner.x.max(0), y, corner.z), size.width.into()) {
            let is_in_sight = senses.sees(pos);
            picture.change(pos, |cell| {
                *cell = MapCell::of_ground(tile, lighting(pos, tile, is_in_sight), is_in_sight)
            });
        }
    }
    for &gate in &level.barred {
        picture.change(gate, |cell| cell.meaning = cell.meaning.and(Some(Meaning::Thing("way in"))));
    }
    for (pos, tile) in knows.glimpsed_tiles().filter_map(|pos| Some((pos, knows.tile(pos)?))) {
        let mut glimpsed = MapCell::of_ground(tile, lighting(pos, tile, pos.z == senses.pos().z), true);
        if glimpsed.background == Background::Floor {
            (glimpsed.background, glimpsed.meaning) =
                (Background::Glimpsed, Some(Meaning::Ground("through a keyhole")));
        }
        picture.change(pos, |cell| *cell = glimpsed);
    }
}

/// Where each lamp near the picture shines, going by the lamps and walls that the player knows of.
fn remembered_light(picture: &Picture, knows: &Knowledge) -> Vec<Arc<Field>> {
    let middle = picture.corner.offset(i32::from(picture.size.width / 2), i32::from(picture.size.height / 2));
    let reach = u32::from(picture.size.width.max(picture.size.height) / 2) + LAMP_RADIUS;
    let lamps = knows.level().terrain.lamps.iter().filter(|lamp| lamp.is_near(middle, reach));
    let burning = lamps.filter(|&&lamp| knows.tile(lamp) == Some(Tile::Lamp));
    burning.map(|&lamp| knows.light_of(lamp)).collect()
}

pub fn lay_items(picture: &mut Picture, knows: &Knowledge) {
    let (corner, size) = (picture.corner, picture.size);
    for fallen in knows.fallen() {
        picture.put(fallen.pos, (FALLEN, Role::Asleep), Meaning::Thing("fallen"));
    }
    for (pos, item) in knows.items_between(corner, corner.offset(size.width.into(), size.height.into())) {
        let meaning = if item == Item::Gold { Meaning::Familiar } else { Meaning::Thing };
        picture.put(pos, (item.glyph(), Role::Loot), meaning(item.kind().noun));
    }
    for pos in knows.tossed_coins().filter(|&pos| knows.item(pos) == Some(Item::Gold)) {
        picture.put(pos, (TOSSED_COIN, Role::Loot), Meaning::Mark("your coin"));
    }
}

pub fn lay_props(picture: &mut Picture, knows: &Knowledge) {
    for prop in knows.props().filter(|prop| prop.kind != PropKind::Wedge) {
        let (look, reach) = (prop_look(prop.kind), i32::from(prop.kind == PropKind::Smoke));
        let name = words::prop(prop.kind).0.trim_start_matches("a ");
        for pos in (-reach..=reach).flat_map(|dy| (-reach..=reach).map(move |dx| prop.at.offset(dx, dy))) {
            if reach == 0 || is_bare(knows, pos) {
                picture.put(pos, look, Meaning::Thing(name));
                picture.change(pos, |cell| cell.badge = cell.badge.or((reach > 0).then_some(look)));
            }
        }
    }
}

/// Whether a mark here would hide nothing that the player needs.
pub fn is_bare(knows: &Knowledge, pos: Pos) -> bool {
    knows.tile(pos).is_some_and(Tile::is_plain)
        && knows.item(pos).is_none()
        && knows.fallen().iter().all(|it| it.pos != pos)
}
