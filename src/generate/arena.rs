//! Draws the storey on which `compare` sets each kind of monster after the player.

use super::building::{Building, Function, doorways, grid_of_rooms, is_on_the_grid, neighbour};
use crate::dice::{Dice, Purpose};
use crate::grid::{Dir, Field, Pos};
use crate::level::Drawing;

/// Draws a storey with no doors, no exit, and a player and a guard in sight of each other.
pub fn arena(gaps_in_a_wall: usize, seed: u64) -> Drawing {
    let mut dice = Dice::new(seed, Purpose::Generate, &[gaps_in_a_wall as u32]);
    loop {
        let mut building = open_plan(gaps_in_a_wall, &mut dice);
        building.tiles.values_mut().filter(|glyph| "$&%".contains(**glyph)).for_each(|glyph| *glyph = '.');
        let floor: Vec<Pos> =
            building.tiles.iter().filter(|tile| *tile.1 == '.').map(|tile| *tile.0).collect();
        let Some(player) = dice.pick(&floor) else { continue };
        let sight =
            Field::cast(player, 8, |pos| building.tiles.get(&pos).is_none_or(|glyph| "#=".contains(*glyph)));
        let posts: Vec<Pos> =
            floor.into_iter().filter(|&pos| sight.contains(pos) && pos.span(player) == 6).collect();
        if let Some(post) = dice.pick(&posts) {
            building.tiles.extend([(player, '@'), (post, 'g')]);
            return Drawing { title: None, rows: building.rows(0) };
        }
    }
}

/// Draws a storey of six rooms with a gap in every inner wall, so that there are loops to run round.
fn open_plan(gaps_in_a_wall: usize, dice: &mut Dice) -> Building {
    let mut building = Building::default();
    let centres: Vec<Pos> = grid_of_rooms().collect();
    centres.iter().for_each(|&centre| _ = building.lay_room(Function::Entrance, centre, dice));
    for (centre, side) in centres.into_iter().flat_map(|centre| [(centre, Dir::E), (centre, Dir::S)]) {
        let mut gaps = doorways(centre, side);
        dice.shuffle(&mut gaps);
        let gaps = gaps.into_iter().take(gaps_in_a_wall).filter(|_| is_on_the_grid(neighbour(centre, side)));
        building.tiles.extend(gaps.map(|pos| (pos, '.')));
    }
    building
}
