//! The flooded caves: noise, smoothed by a cellular automaton, with a boathouse.

use super::canvas::{Area, Canvas, WIDTH, xy};
use crate::dice::Dice;

pub fn caves(dice: &mut Dice) -> Canvas {
    let mut canvas = Canvas::solid();
    Area::INSIDE.tiles().filter(|_| dice.chance(62)).for_each(|pos| canvas.set(pos, b'.'));
    for _ in 0..3 {
        let before = canvas.clone();
        for pos in Area::INSIDE.tiles() {
            let open = before.open_neighbours(pos) + usize::from(before.at(pos) == b'.');
            canvas.set(pos, if open >= 5 { b'.' } else { b'#' });
        }
    }
    // Stalagmites, so that no cavern is without cover.
    for pos in Area::INSIDE.tiles() {
        if Area::around(pos, 2, 2).tiles().all(|near| canvas.at(near) == b'.') && dice.chance(40) {
            canvas.fill(Area { right: pos.x + dice.between(0, 1), ..Area::around(pos, 0, 0) }, b'#');
        }
    }
    let boathouse = Area::around(xy(WIDTH / 2 + dice.between(-8, 8), dice.between(6, 10)), 3, 2);
    canvas.fill(boathouse.grown(1), b'.');
    canvas.fill(boathouse, b'#');
    canvas.splash(b'~', 7, 2, dice);
    canvas.splash(b':', 12, 1, dice);
    canvas.fill(boathouse.grown(-1), b'.');
    for (dx, dy, glyph) in [(-3, 0, b'+'), (3, 0, b'/'), (0, -2, b'='), (0, 2, b'=')] {
        canvas.set(boathouse.centre().offset(dx, dy), glyph);
    }
    canvas
}
