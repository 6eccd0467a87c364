//! Storeys of corridors: the cellars and the crypt.

use super::canvas::{Area, Canvas, xy};
use super::room::{FloorRoom, Zone};
use crate::dice::Dice;
use crate::grid::{Dir, Pos, Ways};

/// Two rows of storerooms, with bent passages along and between the rows.
pub fn cellars(bounds: Area, dice: &mut Dice) -> (Canvas, Vec<FloorRoom>) {
    let (mut canvas, columns) = (Canvas::solid(), (bounds.width() + 2) / 11);
    let mut room = |column: i32, row: i32| {
        let centre = xy(bounds.left + 4 + (bounds.width() - 9) * column / (columns - 1), 4 + 8 * row);
        let room = Area::around(centre, dice.between(3, 4), 2);
        // Some rooms extend to the outer wall.
        match (dice.chance(40), row) {
            (true, 0) => Area { top: 1, ..room },
            (true, _) => Area { bottom: bounds.bottom, ..room },
            _ => room,
        }
    };
    let rooms: Vec<[Area; 2]> = (0..columns).map(|column| [room(column, 0), room(column, 1)]).collect();
    for (column, pair) in rooms.iter().enumerate() {
        for (row, &room) in pair.iter().enumerate() {
            canvas.fill(room, b'.');
            if let Some(next) = rooms.get(column + 1).map(|pair| pair[row]) {
                let (from, to) = (dice.between(room.top, room.bottom), dice.between(next.top, next.bottom));
                let bend = (room.right + next.left) / 2;
                let to = if next.left - room.right > 3 { to } else { from };
                dig(&mut canvas, &[xy(room.right, from), xy(bend, from), xy(bend, to), xy(next.left, to)]);
                hang_door(&mut canvas, xy(room.right + 1, from), dice);
            }
        }
        if column == 0 || column + 1 == rooms.len() || dice.chance(75) {
            let (from, to) = (pair[0].any_tile(dice).x, pair[1].any_tile(dice).x);
            dig(&mut canvas, &[xy(from, pair[0].bottom), xy(from, 8), xy(to, 8), xy(to, pair[1].top)]);
            hang_door(&mut canvas, xy(from, pair[0].bottom + 1), dice);
        }
    }
    (canvas, rooms.into_iter().flatten().map(|area| FloorRoom::new(area, Zone::Vault)).collect())
}

/// A lattice of passages with some left out, and a few chapels.
pub fn crypt(bounds: Area, dice: &mut Dice) -> (Canvas, Vec<FloorRoom>) {
    let (mut canvas, columns) = (Canvas::solid(), bounds.width() / 6);
    let node = |column: i32, row: i32| xy(bounds.left + 4 + 6 * column, 2 + 4 * row);
    let mut passages = Vec::new();
    for (column, row) in (0..columns).flat_map(|column| (0..4).map(move |row| (column, row))) {
        passages.extend((column + 1 < columns).then(|| [node(column, row), node(column + 1, row)]));
        passages.extend((row < 3).then(|| [node(column, row), node(column, row + 1)]));
    }
    passages.iter().for_each(|passage| dig(&mut canvas, passage));
    dice.shuffle(&mut passages);
    for [a, b] in passages {
        let ways_out =
            |pos: Pos| Dir::STRAIGHT.iter().filter(|&&dir| canvas.is_open_at(pos.step(dir))).count();
        let between = Area::between(a, b);
        if ways_out(a) > 2 && ways_out(b) > 2 && dice.chance(60) {
            canvas.cover(between.tiles().filter(|&pos| pos != a && pos != b), b'#');
        } else if a.y == b.y {
            // A niche to step into while a patrol goes by.
            canvas.set(between.centre().offset(dice.between(0, 1), 2 * dice.between(0, 1) - 1), b'%');
        }
    }
    let mut rooms = Vec::new();
    for column in (0..columns).step_by(2) {
        let first = dice.between(0, 1);
        for row in
            [first, first + 2].into_iter().filter(|&row| row == first || dice.chance(75)).collect::<Vec<_>>()
        {
            let chapel = Area::around(node(column, row), 3, 1);
            canvas.fill(chapel, b'.');
            chapel.sides().for_each(|pos| hang_door(&mut canvas, pos, dice));
            rooms.push(FloorRoom::new(chapel, Zone::Vault));
        }
    }
    canvas.splash(b'~', 2, 1, dice);
    (canvas, rooms)
}

/// Digs a straight passage from each corner to the next.
fn dig(canvas: &mut Canvas, corners: &[Pos]) {
    for (a, b) in corners.iter().zip(&corners[1..]) {
        canvas.fill(Area::between(*a, *b), b'.');
    }
}

fn hang_door(canvas: &mut Canvas, pos: Pos, dice: &mut Dice) {
    if canvas.at(pos) == b'.' && canvas.is_threshold(pos) {
        canvas.set(pos, dice.pick(b"++/.").unwrap_or(b'.'));
    }
}
