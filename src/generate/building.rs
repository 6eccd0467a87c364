//! Lays out a job's storeys. Each is a grid of square rooms, and the way from the gate to the back door winds through them.

use std::collections::BTreeMap;

use super::catalogue::{Obstacle, ROOMS};
use crate::dice::Dice;
use crate::grid::{Dir, Pos};

/// The distance from one wall to the next.
const PITCH: i32 = 8;
const COLUMNS: i32 = 3;
const ROWS: i32 = 2;
/// The distances along a wall at which a door may be.
const DOOR_OFFSETS: [i32; 3] = [2, 4, 6];
pub const LOCKED_DOOR: char = '|';

#[derive(Clone, Copy)]
pub enum Function {
    Gate,
    /// An ordinary room off the way.
    Side,
    StairsDown,
    StairsUp,
    Vault,
    Obstacle(&'static Obstacle),
}

/// One of the eight ways to turn and mirror a drawing.
#[derive(Clone, Copy)]
pub struct Turning {
    quarters: u32,
    is_mirrored: bool,
}

impl Turning {
    fn all() -> [Self; 8] {
        std::array::from_fn(|index| Self { quarters: index as u32 / 2, is_mirrored: index % 2 == 1 })
    }

    fn delta(self, (x, y): (i32, i32)) -> (i32, i32) {
        (0..self.quarters).fold((x, if self.is_mirrored { -y } else { y }), |(x, y), _| (-y, x))
    }

    pub fn dir(self, dir: Dir) -> Dir {
        let (dx, dy) = self.delta(dir.delta());
        Dir::from_delta(dx, dy).unwrap_or(dir)
    }

    /// Each glyph of a square drawing with its place, when the drawing's middle is at `centre`.
    fn lay(self, drawing: &str, centre: Pos) -> impl Iterator<Item = (Pos, char)> {
        let half = drawing.lines().count() as i32 / 2;
        drawing.lines().zip(-half..).flat_map(move |(row, y)| {
            row.chars().zip(-half..).map(move |(glyph, x)| {
                let (dx, dy) = self.delta((x, y));
                (centre.offset(dx, dy), glyph)
            })
        })
    }
}

pub struct Chamber {
    pub function: Function,
    pub centre: Pos,
    pub turning: Turning,
    /// Where the drawing's letters and digits are.
    pub marks: BTreeMap<char, Pos>,
    /// The door by which the thief comes in, unless they come by the gate or the stairs.
    pub way_in: Option<Pos>,
}

impl Chamber {
    pub fn corners(&self) -> [Pos; 2] {
        [-1, 1].map(|sign| self.centre.offset(sign * (PITCH / 2 - 1), sign * (PITCH / 2 - 1)))
    }
}

#[derive(Default)]
pub struct Building {
    /// The glyph of each tile. A tile that is not here is outside.
    pub tiles: BTreeMap<Pos, char>,
    /// The rooms, in the order in which the thief comes to them.
    pub chambers: Vec<Chamber>,
}

fn neighbour(centre: Pos, side: Dir) -> Pos {
    centre.offset(PITCH * side.delta().0, PITCH * side.delta().1)
}

fn is_on_the_grid(centre: Pos) -> bool {
    (0..COLUMNS * PITCH).contains(&centre.x) && (0..ROWS * PITCH).contains(&centre.y)
}

fn doorways(centre: Pos, side: Dir) -> [Pos; 3] {
    let (dx, dy) = side.delta();
    DOOR_OFFSETS.map(|along| {
        centre.offset(dx * PITCH / 2 + dy * (along - PITCH / 2), dy * PITCH / 2 + dx * (along - PITCH / 2))
    })
}

impl Building {
    /// `storeys` gives the rooms on the way through each. It returns `None` if the drawings did not fit together.
    pub fn lay_out(storeys: &[Vec<Function>], dice: &mut Dice) -> Option<Self> {
        let mut building = Self::default();
        let mut first = Pos::new(
            dice.between(0, COLUMNS - 1) * PITCH + PITCH / 2,
            dice.between(0, ROWS - 1) * PITCH + PITCH / 2,
            0,
        );
        for functions in storeys {
            let mut way = vec![first];
            while way.len() < functions.len() {
                let onward = Dir::STRAIGHT.map(|side| neighbour(way[way.len() - 1], side));
                way.push(
                    dice.pick(
                        &onward
                            .into_iter()
                            .filter(|it| is_on_the_grid(*it) && !way.contains(it))
                            .collect::<Vec<_>>(),
                    )?,
                );
            }
            building.lay_storey(functions, &way, dice)?;
            first = Pos { z: first.z + 1, ..way[way.len() - 1] };
        }
        Some(building)
    }

    fn lay_storey(&mut self, functions: &[Function], way: &[Pos], dice: &mut Dice) -> Option<()> {
        let outer_sides = |centre: Pos| -> Vec<Dir> {
            Dir::STRAIGHT.into_iter().filter(|&side| !is_on_the_grid(neighbour(centre, side))).collect()
        };
        let (mut way_in, mut doors, mut taken) = (None, Vec::new(), way.to_vec());
        for (index, (&function, &centre)) in functions.iter().zip(way).enumerate() {
            let next = way.get(index + 1).and_then(|&next| centre.dir_to(next));
            let side = next.or(dice.pick(&outer_sides(centre)))?;
            let way_on = match function {
                Function::Obstacle(obstacle) => {
                    let way_on = self.lay_obstacle(obstacle, centre, way_in?, side, dice)?;
                    doors.push((
                        way_on,
                        if next.is_none() {
                            '>'
                        } else if obstacle.is_locked {
                            LOCKED_DOOR
                        } else {
                            '+'
                        },
                    ));
                    way_on
                }
                _ => {
                    self.lay_room(function, centre, dice)?;
                    let way_on = dice.pick(&doorways(centre, side))?;
                    doors.extend(next.map(|_| (way_on, '+')));
                    way_on
                }
            };
            self.chambers.last_mut()?.way_in = way_in.replace(way_on);
            if matches!(function, Function::Gate) {
                doors.push((dice.pick(&doorways(centre, dice.clone().pick(&outer_sides(centre))?))?, '@'));
            }
            let is_free = |side: &Dir| {
                is_on_the_grid(neighbour(centre, *side)) && !taken.contains(&neighbour(centre, *side))
            };
            let has_a_side_room = matches!(function, Function::Gate | Function::StairsUp);
            if let Some(side) = Dir::STRAIGHT.into_iter().find(is_free).filter(|_| has_a_side_room) {
                taken.push(neighbour(centre, side));
                self.lay_room(Function::Side, neighbour(centre, side), dice)?;
                doors.push((dice.pick(&doorways(centre, side))?, '+'));
            }
        }
        self.tiles.extend(doors);
        Some(())
    }

    /// Returns the place of the way on.
    fn lay_obstacle(
        &mut self,
        obstacle: &'static Obstacle,
        centre: Pos,
        way_in: Pos,
        side: Dir,
        dice: &mut Dice,
    ) -> Option<Pos> {
        let fits = |turning: &Turning| {
            turning.dir(Dir::E) == side
                && turning.lay(&obstacle.map, centre).any(|tile| tile == (way_in, 'e'))
        };
        let turning = dice.pick(&Turning::all().into_iter().filter(fits).collect::<Vec<_>>())?;
        self.lay(Function::Obstacle(obstacle), &obstacle.map, centre, turning).get(&'>').copied()
    }

    fn lay_room(&mut self, function: Function, centre: Pos, dice: &mut Dice) -> Option<()> {
        // Stairs are in the middle, so that they line up from one storey to the next.
        let has_stairs = matches!(function, Function::StairsDown | Function::StairsUp);
        let suits = |drawing: &&String| {
            !has_stairs || drawing.lines().nth(3).is_some_and(|row| row.chars().nth(3) == Some('*'))
        };
        let drawing = dice.pick(&ROOMS.rooms.iter().filter(suits).collect::<Vec<_>>())?;
        let middle = *self.lay(function, drawing, centre, dice.pick(&Turning::all())?).get(&'*')?;
        let glyph = match function {
            Function::Vault => '*',
            Function::StairsDown => '>',
            Function::StairsUp => '<',
            Function::Side => '$',
            _ => '.',
        };
        self.tiles.insert(middle, glyph);
        Some(())
    }

    /// Draws a room inside its walls, and returns its marks.
    fn lay(
        &mut self,
        function: Function,
        drawing: &str,
        centre: Pos,
        turning: Turning,
    ) -> &BTreeMap<char, Pos> {
        let half = PITCH / 2;
        self.tiles
            .extend((-half..=half).flat_map(|dy| (-half..=half).map(move |dx| (centre.offset(dx, dy), '#'))));
        let mut marks = BTreeMap::new();
        for (pos, glyph) in turning.lay(drawing, centre) {
            let is_a_mark = glyph.is_ascii_alphanumeric() || "*>".contains(glyph);
            marks.extend(is_a_mark.then_some((glyph, pos)));
            if pos.is_near(centre, half as u32 - 1) {
                self.tiles.insert(pos, if is_a_mark { '.' } else { glyph });
            }
        }
        self.chambers.push(Chamber { function, centre, turning, marks, way_in: None });
        &self.chambers[self.chambers.len() - 1].marks
    }

    pub fn rows(&self, z: i32) -> Vec<String> {
        let tile = |x, y| self.tiles.get(&Pos::new(x, y, z)).copied().unwrap_or('#');
        (0..=ROWS * PITCH).map(|y| (0..=COLUMNS * PITCH).map(|x| tile(x, y)).collect()).collect()
    }
}

/// Draws a storey of six rooms with a gap in every inner wall, so that there are loops to run round.
pub fn open_plan(gaps_in_a_wall: usize, dice: &mut Dice) -> Building {
    let mut building = Building::default();
    let centres: Vec<Pos> = (0..ROWS)
        .flat_map(|y| (0..COLUMNS).map(move |x| Pos::new(x * PITCH + PITCH / 2, y * PITCH + PITCH / 2, 0)))
        .collect();
    centres.iter().for_each(|&centre| _ = building.lay_room(Function::Gate, centre, dice));
    for (centre, side) in centres.into_iter().flat_map(|centre| [(centre, Dir::E), (centre, Dir::S)]) {
        let mut gaps = doorways(centre, side);
        dice.shuffle(&mut gaps);
        let gaps = gaps.into_iter().take(gaps_in_a_wall).filter(|_| is_on_the_grid(neighbour(centre, side)));
        building.tiles.extend(gaps.map(|pos| (pos, '.')));
    }
    building
}
