//! Draws a building by stretching a floor plan's grid of zones into rooms, and cutting doors between them.

use super::canvas::{Area, Canvas, HEIGHT, WIDTH};
use super::room::{FloorRoom, Zone};
use crate::dice::{Dice, Purpose};
use crate::generate::catalogue::FloorPlan;
use crate::grid::Pos;

/// The stretch of wall that two rooms share.
struct SharedWall {
    rooms: [usize; 2],
    wall: Vec<Pos>,
    has_a_door: bool,
}

pub fn build(plan: &FloorPlan, dice: &mut Dice) -> (Canvas, Vec<FloorRoom>) {
    let rooms = lay_out(plan, dice);
    let mut canvas = Canvas::solid();
    rooms.iter().for_each(|room| canvas.fill(room.area, b'.'));
    let middle = rooms.iter().map(|room| room.area).reduce(Area::with).unwrap_or(Area::INSIDE);
    // Walls that mirror each other roll the same dice, so that the building keeps its symmetry.
    let salt = dice.below(u32::MAX).into();
    let dice_of = |shared: &SharedWall| {
        let (first, last) = (shared.wall[0], shared.wall[shared.wall.len() - 1]);
        let off = [
            (first.x + last.x).abs_diff(middle.left + middle.right),
            (first.y + last.y).abs_diff(middle.top + middle.bottom),
        ];
        Dice::new(salt, Purpose::Generate, &off)
    };
    let mut shared_walls = shared_walls(&rooms);
    choose_doors(&mut shared_walls, &rooms, dice_of);
    for shared in &shared_walls {
        cut_openings(
            &mut canvas,
            shared,
            shared.rooms.map(|index| rooms[index].zone),
            middle.centre(),
            &mut dice_of(shared),
        );
    }
    (canvas, rooms)
}

/// Varies the sizes of a plan's rows or columns, keeping their symmetry. Returns each one's first and last tile.
fn stretch(sizes: &[i32], room: i32, dice: &mut Dice) -> Vec<(i32, i32)> {
    let mut changed = sizes.to_vec();
    for _ in 0..sizes.len() {
        let (index, by) = (
            dice.below(sizes.len() as u32) as usize,
            dice.between(-1, 1) * if room > HEIGHT { 2 } else { 1 },
        );
        let (mut tried, twin) = (changed.clone(), sizes.len() - 1 - index);
        tried[index] += by;
        if twin != index && sizes[twin] == sizes[index] {
            tried[twin] += by;
        }
        let is_near_its_size =
            tried.iter().zip(sizes).all(|(&new, &old)| new >= old.min(3).max(old - 2) && new <= old + 2);
        if is_near_its_size && tried.iter().sum::<i32>() + (sizes.len() as i32) < room {
            changed = tried;
        }
    }
    let mut at = (room - changed.iter().sum::<i32>() - sizes.len() as i32 - 1) / 2;
    let span = |size: i32| {
        at += size + 1;
        (at - size, at - 1)
    };
    changed.into_iter().map(span).collect()
}

fn lay_out(plan: &FloorPlan, dice: &mut Dice) -> Vec<FloorRoom> {
    let (columns, rows) = (stretch(&plan.widths, WIDTH, dice), stretch(&plan.heights, HEIGHT, dice));
    let zones: Vec<&[u8]> = plan.zones.lines().map(str::as_bytes).collect();
    let (flips_x, flips_y) = (dice.chance(50), dice.chance(50));
    let mut rooms = Vec::new();
    for (y, x) in (0..rows.len()).flat_map(|y| (0..columns.len()).map(move |x| (y, x))) {
        let letter = zones[y][x];
        let is_a_corner = (x == 0 || zones[y][x - 1] != letter) && (y == 0 || zones[y - 1][x] != letter);
        let Some(zone) = zone_of(letter).filter(|_| is_a_corner) else { continue };
        let across = zones[y][x..].iter().take_while(|&&it| it == letter).count();
        let down = zones[y..].iter().take_while(|row| row[x] == letter).count();
        let flip = |(first, last): (i32, i32), flips: bool, size: i32| {
            if flips { (size - 1 - last, size - 1 - first) } else { (first, last) }
        };
        let (left, right) = flip((columns[x].0, columns[x + across - 1].1), flips_x, WIDTH);
        let (top, bottom) = flip((rows[y].0, rows[y + down - 1].1), flips_y, HEIGHT);
        rooms.push(FloorRoom::new(Area { left, top, right, bottom }, zone));
    }
    rooms
}

fn zone_of(letter: u8) -> Option<Zone> {
    Some(match letter {
        b'G' => Zone::Gate,
        b'V' => Zone::Vault,
        b'H' | b'I' => Zone::Grand,
        b'p' | b'q' => Zone::Passage,
        b'y' | b'z' => Zone::Yard,
        b'a' | b'b' => Zone::Small,
        b'c' | b'd' => Zone::Cell,
        _ => return None,
    })
}

fn shared_walls(rooms: &[FloorRoom]) -> Vec<SharedWall> {
    let pairs = (0..rooms.len()).flat_map(|a| (0..a).map(move |b| [a, b]));
    let shared = |pair: [usize; 2]| {
        let [a, b] = pair.map(|index| rooms[index].area);
        let wall: Vec<Pos> = a.sides().filter(|&pos| b.sides().any(|other| other == pos)).collect();
        (!wall.is_empty()).then_some(SharedWall { rooms: pair, wall, has_a_door: false })
    };
    pairs.filter_map(shared).collect()
}

/// Decides which walls get a door. Halls and passages get most, and every room but a cell gets at least two, so
/// that the building has loops.
fn choose_doors(shared_walls: &mut [SharedWall], rooms: &[FloorRoom], dice_of: impl Fn(&SharedWall) -> Dice) {
    let hubs =
        |shared: &SharedWall| shared.rooms.iter().filter(|&&index| rooms[index].zone.is_a_hub()).count();
    let has = |shared: &SharedWall, zone| shared.rooms.iter().any(|&index| rooms[index].zone == zone);
    for shared in shared_walls.iter_mut() {
        let percent = match hubs(shared) {
            _ if has(shared, Zone::Vault) => 0,
            0 if has(shared, Zone::Cell) => 0,
            0 => 30,
            1 => 70,
            _ => 100,
        };
        shared.has_a_door = dice_of(shared).chance(percent);
    }
    for (index, room) in rooms.iter().enumerate() {
        let wanted: usize = if room.zone == Zone::Cell { 1 } else { 2 };
        let mut own: Vec<&mut SharedWall> =
            shared_walls.iter_mut().filter(|it| it.rooms.contains(&index)).collect();
        let lacking = wanted.saturating_sub(own.iter().filter(|it| it.has_a_door).count());
        own.retain(|it| !it.has_a_door);
        own.sort_by_key(|it| {
            (has(it, Zone::Vault), has(it, Zone::Cell), 2 - hubs(it), dice_of(it).below(99))
        });
        own.into_iter().take(lacking).for_each(|it| it.has_a_door = true);
    }
}

fn cut_openings(canvas: &mut Canvas, shared: &SharedWall, zones: [Zone; 2], middle: Pos, dice: &mut Dice) {
    let mut wall = shared.wall.clone();
    if wall[0].squared_distance(middle) > wall[wall.len() - 1].squared_distance(middle) {
        wall.reverse();
    }
    let (length, are_hubs) = (wall.len(), zones.iter().all(|zone| zone.is_a_hub()));
    let doors = match dice.below(4) {
        _ if !shared.has_a_door => Vec::new(),
        _ if are_hubs && length >= 11 => vec![2, length - 3],
        0 if length >= 4 && !are_hubs => vec![1],
        1 if length >= 4 && !are_hubs => vec![length - 2],
        _ => vec![length / 2],
    };
    let is_barred = zones.contains(&Zone::Cell) && shared.has_a_door;
    if is_barred
        || length >= 5 && (zones.contains(&Zone::Yard) || zones.contains(&Zone::Vault) || dice.chance(40))
    {
        let panes = if is_barred {
            vec![0, length - 1]
        } else if doors == [length / 2] {
            vec![length / 2 - 2, (length / 2 + 2).min(length - 1)]
        } else {
            vec![length / 2]
        };
        let is_clear = |pane: &usize| is_barred || doors.iter().all(|door| door.abs_diff(*pane) > 1);
        panes.into_iter().filter(is_clear).for_each(|pane| canvas.set(wall[pane], b'='));
    }
    if doors.is_empty() && dice.chance(if zones.contains(&Zone::Cell) { 60 } else { 30 }) {
        canvas.set(wall[length - 1], b'O');
    }
    let glyph = dice.pick(if are_hubs { b"../" } else { b"++/" }).unwrap_or(b'+');
    doors.into_iter().for_each(|door| canvas.set(wall[door], glyph));
    // A wide arch joins two halls.
    if are_hubs && glyph == b'.' && (3..11).contains(&length) && !zones.contains(&Zone::Gate) {
        canvas.fill(Area::between(wall[length / 2 - 1], wall[length / 2 + 1]), b'.');
    }
}
