//! Storeys of rooms that share their walls: the halls and the vault.

use super::canvas::{Area, Canvas, HEIGHT, WIDTH, xy};
use crate::dice::Dice;
use crate::grid::{Dir, Pos};

pub fn halls(dice: &mut Dice) -> Canvas {
    let mut canvas = Canvas::solid();
    build_wing(&mut canvas, Area::INSIDE, dice);
    canvas
}

/// Rooms on one side, and on the other a strongroom with a gallery round it.
pub fn vault(is_entered_from_west: bool, dice: &mut Dice) -> Canvas {
    let mut canvas = Canvas::solid();
    let centre = xy(if is_entered_from_west { WIDTH - 13 } else { 12 }, HEIGHT / 2);
    let gallery = Area::around(centre, 11, 7);
    let (wing, wall) = match is_entered_from_west {
        true => (Area { right: gallery.left - 2, ..Area::INSIDE }, gallery.left - 1),
        false => (Area { left: gallery.right + 2, ..Area::INSIDE }, gallery.right + 1),
    };
    build_wing(&mut canvas, wing, dice);
    canvas.fill(gallery, b':');
    canvas.fill(gallery.grown(-1), b'.');
    canvas.fill(Area::around(centre, 6, 4), b'#');
    canvas.fill(Area::around(centre, 5, 3), b'.');
    for (dx, dy) in [(-1, -1), (1, -1), (-1, 1), (1, 1)] {
        canvas.set(centre.offset(3 * dx, 2 * dy), b'#');
        canvas.set(centre.offset(9 * dx, 3 * dy), b'#');
        canvas.set(centre.offset(6 * dx, 2 * dy), b'=');
        canvas.set(centre.offset(5 * dx, 3 * dy), b':');
    }
    canvas.fill(Area::around(centre, 1, 1), b'~');
    canvas.set(centre, b'*');
    for dy in [-4, 4] {
        canvas.set(centre.offset(dice.between(-2, 2), dy), b'+');
    }
    pierce(&mut canvas, Area { left: wall, right: wall, ..Area::INSIDE }, dice);
    canvas
}

fn build_wing(canvas: &mut Canvas, area: Area, dice: &mut Dice) {
    let (can_stand, can_lie) = (area.width() >= 15, area.height() >= 11);
    let is_big_enough = area.width() <= 19 && area.height() <= 9 && dice.chance(50);
    if !(can_stand || can_lie) || is_big_enough {
        return furnish(canvas, area, dice);
    }
    let (first, wall, second) =
        if can_stand && (!can_lie || area.width() > 2 * area.height() - dice.between(0, 10)) {
            let x = dice.between(area.left + 6, area.right - 6);
            (Area { right: x - 1, ..area }, Area { left: x, right: x, ..area }, Area { left: x + 1, ..area })
        } else {
            let y = dice.between(area.top + 4, area.bottom - 4);
            (Area { bottom: y - 1, ..area }, Area { top: y, bottom: y, ..area }, Area { top: y + 1, ..area })
        };
    build_wing(canvas, first, dice);
    build_wing(canvas, second, dice);
    pierce(canvas, wall, dice);
}

/// A way through each stretch of a wall, so that the rooms form loops.
fn pierce(canvas: &mut Canvas, wall: Area, dice: &mut Dice) {
    let tiles: Vec<Pos> = wall.tiles().collect();
    for stretch in tiles.chunks(tiles.len().div_ceil(tiles.len().div_ceil(10))) {
        let fits: Vec<Pos> = stretch.iter().copied().filter(|&pos| canvas.is_threshold(pos)).collect();
        if let Some((pos, glyph)) = dice.pick(&fits).zip(dice.pick(b"++/.")) {
            canvas.set(pos, glyph);
        }
    }
}

fn furnish(canvas: &mut Canvas, room: Area, dice: &mut Dice) {
    canvas.fill(room, b'.');
    let inner = room.grown(-1);
    match dice.below(4) {
        _ if room.height() < 5 => {
            canvas.set(xy(dice.between(inner.left + 1, inner.right - 1), inner.top), b'#')
        }
        0 if room.height() >= 7 => {
            canvas.fill(Area::around(room.centre(), (room.width() - 5) / 3, 1), b'~');
            canvas.set(room.centre(), b'#');
        }
        0 | 1 => {
            canvas.fill(Area::around(room.centre(), (room.width() - 4) / 4, (room.height() - 5) / 3), b'#')
        }
        _ => {
            let is_pillar =
                |pos: &Pos| (pos.x - inner.left) % 3 == 1 && (pos.y == inner.top || pos.y == inner.bottom);
            canvas.cover(inner.tiles().filter(is_pillar), b'#');
        }
    }
    // The lamp leaves one side of most rooms dark.
    if let Some(side) = dice.pick(&Dir::STRAIGHT).filter(|_| dice.chance(85)) {
        canvas.cover(room.tiles().filter(|pos| !room.contains(pos.step(side))), b':');
    }
}
