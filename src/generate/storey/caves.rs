//! Flooded caves: noise, smoothed by a cellular automaton, with a hut at each end.

use super::canvas::{Area, Canvas, xy};
use super::room::{FloorRoom, Zone};
use crate::dice::Dice;

pub fn caves(bounds: Area, dice: &mut Dice) -> (Canvas, Vec<FloorRoom>) {
    let mut canvas = Canvas::solid();
    bounds.tiles().filter(|_| dice.chance(61)).for_each(|pos| canvas.set(pos, b'.'));
    for _ in 0..3 {
        let before = canvas.clone();
        for pos in bounds.tiles() {
            let open = before.open_neighbours(pos) + usize::from(before.at(pos) == b'.');
            canvas.set(pos, if open >= 5 { b'.' } else { b'#' });
        }
    }
    // Stalagmites give cover in the large caverns.
    for pos in bounds.tiles() {
        if Area::around(pos, 2, 2).tiles().all(|near| canvas.at(near) == b'.') && dice.chance(40) {
            canvas.fill(Area::between(pos, pos.offset(dice.between(0, 1), dice.between(0, 1))), b'#');
        }
    }
    canvas.splash(b'~', 4, 2, dice);
    let is_high = dice.chance(50);
    let mut rooms = Vec::new();
    for (x, is_high) in [(bounds.left + 5, is_high), (bounds.right - 5, !is_high)] {
        let hut = Area::around(xy(x, if is_high { dice.between(4, 6) } else { dice.between(10, 12) }), 3, 1);
        canvas.fill(hut.grown(2), b'.');
        canvas.fill(hut.grown(1), b'#');
        canvas.fill(hut, b'.');
        for (dx, dy, glyph) in [(-4, 0, b'+'), (4, 0, b'+'), (-2, -2, b'='), (2, 2, b'=')] {
            canvas.set(hut.centre().offset(dx, dy), glyph);
        }
        rooms.push(FloorRoom::new(hut, Zone::Vault));
    }
    let mut centres = canvas.all(b'.');
    dice.shuffle(&mut centres);
    for centre in centres {
        let cavern = Area::around(centre, 3, 2);
        let is_apart = rooms.iter().all(|room: &FloorRoom| !cavern.overlaps(room.area.grown(1)));
        if is_apart
            && bounds.with(cavern) == bounds
            && cavern.tiles().filter(|&pos| canvas.at(pos) != b'#').count() >= 25
        {
            rooms.push(FloorRoom::new(cavern, Zone::Small));
        }
    }
    (canvas, rooms)
}
