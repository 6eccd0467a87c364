//! Puts furniture, lamps and hiding places in rooms, and makes sure that cover is never far away.

use super::canvas::{Area, Canvas, xy};
use super::room::FloorRoom;
use crate::dice::Dice;
use crate::generate::catalogue::{Furnishing, ROOMS};
use crate::grid::{Dir, Pos, Ways};

/// No floor is more steps than this from a corner, a hole, a hiding place or water.
pub const COVER_WITHIN: u32 = 4;
const MOST_ADDED: u32 = 10;
/// A wall has a lamp for each stretch of about this length.
const LAMP_SPACING: i32 = 9;

/// Furnishes a room. Returns the tile for the prize, if the room's set piece has one.
pub fn room(canvas: &mut Canvas, room: &mut FloorRoom, entry: Pos, dice: &mut Dice) -> Option<Pos> {
    let (furnishing, mut pedestal) = (&ROOMS[room.name], None);
    for (pos, glyph) in set_piece(furnishing, room.area, dice) {
        match glyph {
            _ if canvas.at(pos) != b'.' => {}
            b'.' => {}
            b'1' => room.pause_spots.push(pos),
            b'$' => room.loot_spots.push(pos),
            b'*' => pedestal = Some(pos),
            b'~' => canvas.set(pos, glyph),
            _ => drop(stand(canvas, pos, glyph, entry)),
        }
    }
    if !furnishing.is_dark {
        light(canvas, room.area, entry);
    }
    let mut corners = room.area.corners();
    dice.shuffle(&mut corners);
    corners.into_iter().filter(|&pos| stand(canvas, pos, b'%', entry)).take(furnishing.hides).count();

    // If the set piece gave no spot for a pause or for loot, use a tile by the wall that is far from the doors.
    let doorways = room.doorways(canvas);
    let mut by_walls: Vec<Pos> = room
        .area
        .tiles()
        .filter(|&pos| canvas.at(pos) == b'.' && canvas.open_neighbours(pos) < 8 && Some(pos) != pedestal)
        .collect();
    by_walls.sort_by_key(|pos| doorways.iter().map(|door| door.span(*pos)).min());
    for places in [&mut room.pause_spots, &mut room.loot_spots] {
        places.retain(|&pos| canvas.at(pos) == b'.');
        if places.is_empty() {
            places.extend(by_walls.pop());
        }
    }
    pedestal.filter(|&pos| canvas.at(pos) == b'.')
}

/// Returns the tiles of the largest set piece that fits the room, rotated if the room is taller than wide.
fn set_piece(furnishing: &Furnishing, room: Area, dice: &mut Dice) -> Vec<(Pos, u8)> {
    let is_tall = room.height() > room.width();
    let (length, breadth) =
        if is_tall { (room.height(), room.width()) } else { (room.width(), room.height()) };
    let pieces = furnishing.pieces.iter().map(|piece| piece.lines().map(str::as_bytes).collect::<Vec<_>>());
    let Some(mut rows) =
        pieces.into_iter().find(|rows| rows.len() as i32 <= breadth && rows[0].len() as i32 <= length)
    else {
        return Vec::new();
    };
    if dice.chance(50) {
        rows.reverse();
    }
    let width = rows[0].len() as i32;
    let span = if furnishing.repeats { length / width * width } else { width };
    let (first, top) = ((length - span + 1) / 2, (breadth - rows.len() as i32) / 2);
    let tile = |(along, across): (i32, i32)| {
        let (dx, dy) = if is_tall { (top + across, first + along) } else { (first + along, top + across) };
        (xy(room.left + dx, room.top + dy), rows[across as usize][(along % width) as usize])
    };
    (0..span).flat_map(|along| (0..rows.len() as i32).map(move |across| (along, across))).map(tile).collect()
}

/// Puts something solid on bare floor, unless it would block a doorway. Returns whether it did.
pub fn stand(canvas: &mut Canvas, pos: Pos, glyph: u8, entry: Pos) -> bool {
    let is_a_way_through = |next: Pos| {
        let is_framed =
            |dir: Dir| [dir, dir.opposite()].iter().all(|&dir| b"#=".contains(&canvas.at(next.step(dir))));
        let is_a_gap = canvas.is_open_at(next)
            && pos
                .dir_to(next)
                .is_some_and(|dir| is_framed(dir.turned(2)) && canvas.is_open_at(next.step(dir)));
        b"+/OL<>*".contains(&canvas.at(next)) || is_a_gap
    };
    let has_room = canvas.at(pos) == b'.'
        && !pos.is_near(entry, 1)
        && !Dir::STRAIGHT.into_iter().any(|dir| is_a_way_through(pos.step(dir)));
    if has_room {
        canvas.set(pos, glyph);
    }
    has_room
}

/// Puts lamps along a room's top and bottom walls, unless the room has a lamp already.
pub fn light(canvas: &mut Canvas, room: Area, entry: Pos) {
    if room.tiles().any(|pos| canvas.at(pos) == b'&') {
        return;
    }
    let count = (room.width() + LAMP_SPACING / 2) / LAMP_SPACING;
    for index in 0..count.max(1) {
        let x = room.left + room.width() * (2 * index + 1) / (2 * count.max(1));
        let y = if index % 2 == 0 { room.top } else { room.bottom };
        [0, 1, -1, 2]
            .into_iter()
            .any(|dx| room.contains(xy(x + dx, y)) && stand(canvas, xy(x + dx, y), b'&', entry));
    }
}

pub fn nearest_floor(canvas: &Canvas, room: Area, to: Pos) -> Option<Pos> {
    room.tiles().filter(|&pos| canvas.at(pos) == b'.').min_by_key(|pos| pos.squared_distance(to))
}

/// Whether one who stands here is at a corner, in water, or beside a hole or a hiding place.
pub fn is_cover(canvas: &Canvas, pos: Pos) -> bool {
    let is_a_corner = |dir: Dir| {
        canvas.at(pos.step(dir)) == b'#'
            && dir.components().into_iter().all(|side| canvas.is_open_at(pos.step(side)))
    };
    let is_a_nook = |dir: Dir| b"%O".contains(&canvas.at(pos.step(dir)));
    canvas.is_open_at(pos)
        && (canvas.at(pos) == b'~'
            || Dir::ALL
                .into_iter()
                .any(|dir| if dir.is_diagonal() { is_a_corner(dir) } else { is_a_nook(dir) }))
}

/// Adds hiding places where there is no cover. Returns `None` if some floor is still too far from any.
pub fn add_cover(canvas: &mut Canvas, entry: Pos) -> Option<()> {
    for _ in 0..MOST_ADDED {
        let walks = canvas.walks_from(Area::INSIDE.tiles().filter(|&pos| is_cover(canvas, pos)));
        let mut bare: Vec<Pos> =
            Area::INSIDE.tiles().filter(|&pos| walks.steps(pos) > Some(COVER_WITHIN)).collect();
        if bare.is_empty() {
            return Some(());
        }
        bare.sort_by_key(|&pos| (canvas.open_neighbours(pos), std::cmp::Reverse(walks.steps(pos))));
        bare.into_iter().find(|&pos| {
            cut_niche(canvas, pos) || canvas.open_neighbours(pos) >= 3 && stand(canvas, pos, b'%', entry)
        })?;
    }
    None
}

/// Cuts a hiding place into a wall beside this tile, where that opens no new route. Returns whether it did.
fn cut_niche(canvas: &mut Canvas, pos: Pos) -> bool {
    let is_blind = |&wall: &Pos| {
        let ways_in = Dir::STRAIGHT.into_iter().filter(|&dir| canvas.at(wall.step(dir)) != b'#').count();
        Area::INSIDE.contains(wall) && canvas.at(wall) == b'#' && ways_in == 1
    };
    let niche = Dir::STRAIGHT.into_iter().map(|dir| pos.step(dir)).find(is_blind);
    niche.map(|wall| canvas.set(wall, b'%')).is_some()
}
