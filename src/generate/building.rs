//! Lays out a job's storeys. Each is a grid of square rooms, and the way from the gate to the back door winds and forks through them.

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
    /// The room behind the gate.
    Entrance,
    /// A room with the relic and no keeper.
    OpenVault,
    Obstacle(&'static Obstacle),
}

/// The rooms that are equally far along the way: one, or two where it forks.
pub type Stage = Vec<Function>;

/// One of the eight ways to rotate and mirror a drawing.
#[derive(Clone, Copy)]
pub struct Orientation {
    quarters: u32,
    is_mirrored: bool,
}

impl Orientation {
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
    /// The index of its stage, counted over all storeys.
    pub stage: usize,
    pub centre: Pos,
    pub turning: Orientation,
    /// Where the drawing's letters and digits are.
    pub marks: BTreeMap<char, Pos>,
    /// The doors, gate or stairs by which the thief may come in.
    pub ways_in: Vec<Pos>,
}

impl Chamber {
    pub fn obstacle(&self) -> Option<&'static Obstacle> {
        if let Function::Obstacle(obstacle) = self.function { Some(obstacle) } else { None }
    }

    pub fn is_the_vault(&self) -> bool {
        matches!(self.function, Function::OpenVault)
            || self.obstacle().is_some_and(Obstacle::guards_the_relic)
    }

    /// The direction that leads into the room from one of its doors.
    pub fn inward(&self, door: Pos) -> Option<Dir> {
        Dir::STRAIGHT.into_iter().find(|&dir| door.step(dir).is_near(self.centre, PITCH as u32 / 2 - 1))
    }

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

pub fn neighbour(centre: Pos, side: Dir) -> Pos {
    centre.offset(PITCH * side.delta().0, PITCH * side.delta().1)
}

/// The middle of each place for a room on the top storey.
pub fn grid_of_rooms() -> impl Iterator<Item = Pos> {
    (0..ROWS)
        .flat_map(|y| (0..COLUMNS).map(move |x| Pos::new(x * PITCH + PITCH / 2, y * PITCH + PITCH / 2, 0)))
}

pub fn is_on_the_grid(centre: Pos) -> bool {
    (0..COLUMNS * PITCH).contains(&centre.x) && (0..ROWS * PITCH).contains(&centre.y)
}

pub fn doorways(centre: Pos, side: Dir) -> [Pos; 3] {
    let (dx, dy) = side.delta();
    DOOR_OFFSETS.map(|along| {
        centre.offset(dx * PITCH / 2 + dy * (along - PITCH / 2), dy * PITCH / 2 + dx * (along - PITCH / 2))
    })
}

fn outer_sides(centre: Pos) -> Vec<Dir> {
    Dir::STRAIGHT.into_iter().filter(|&side| !is_on_the_grid(neighbour(centre, side))).collect()
}

/// Picks the middle of each room of each stage. A room is next to every room of the stage before it.
fn place_rooms(stages: &[Stage], first: Pos, dice: &mut Dice) -> Option<Vec<Vec<Pos>>> {
    let mut placed = vec![vec![first]];
    for stage in &stages[1..] {
        let before = &placed[placed.len() - 1];
        let mut free = Dir::STRAIGHT.map(|side| neighbour(before[0], side)).to_vec();
        free.retain(|&centre| {
            is_on_the_grid(centre)
                && placed.iter().flatten().all(|&it| it != centre)
                && before
                    .iter()
                    .all(|it| Dir::STRAIGHT.into_iter().any(|side| neighbour(*it, side) == centre))
        });
        dice.shuffle(&mut free);
        placed.push(free.get(..stage.len())?.to_vec());
    }
    Some(placed)
}

impl Building {
    /// Returns `None` if the drawings did not fit together.
    pub fn lay_out(storeys: &[Vec<Stage>], dice: &mut Dice) -> Option<Self> {
        let mut building = Self::default();
        let mut first = Pos::new(
            dice.between(0, COLUMNS - 1) * PITCH + PITCH / 2,
            dice.between(0, ROWS - 1) * PITCH + PITCH / 2,
            0,
        );
        let side = dice.pick(&outer_sides(first))?;
        let mut entry = (dice.pick(&doorways(first, side))?, '@');
        for stages in storeys {
            let centres = place_rooms(stages, first, dice)?;
            let way_down = building.lay_storey(stages, &centres, entry, dice)?;
            first = Pos { z: first.z + 1, ..centres[centres.len() - 1][0] };
            entry = (Pos { z: first.z, ..way_down }, '<');
        }
        Some(building)
    }

    /// The middle of a place on the top storey's grid that has no room.
    pub fn unbuilt_room(&self) -> Option<Pos> {
        grid_of_rooms().find(|centre| !self.tiles.contains_key(centre))
    }

    pub fn last_stage(&self) -> usize {
        self.chambers.last().map_or(0, |it| it.stage)
    }

    /// Lays out one storey, from `entry`, which is the gate or the foot of the stairs. Returns the position of the exit
    /// or the stairs down, which is in an outer wall of the last stage.
    fn lay_storey(
        &mut self,
        stages: &[Stage],
        centres: &[Vec<Pos>],
        entry: (Pos, char),
        dice: &mut Dice,
    ) -> Option<Pos> {
        let mut doors = vec![entry];
        for (index, stage) in stages.iter().enumerate() {
            let (next, number) = (centres.get(index + 1), self.chambers.last().map_or(0, |it| it.stage + 1));
            for (&function, &centre) in stage.iter().zip(&centres[index]) {
                let sides: Vec<Dir> = match next {
                    Some(next) => next.iter().filter_map(|&it| centre.dir_to(it)).collect(),
                    None => vec![dice.pick(&outer_sides(centre))?],
                };
                let ways_in: Vec<Pos> = doors
                    .iter()
                    .map(|it| it.0)
                    .filter(|door| door.is_near(centre, PITCH as u32 / 2))
                    .collect();
                let (ways_on, glyph) = match function {
                    Function::Obstacle(obstacle) => (
                        self.lay_obstacle(obstacle, centre, &ways_in, &sides, dice)?,
                        if obstacle.is_locked { LOCKED_DOOR } else { '+' },
                    ),
                    _ => {
                        self.lay_room(function, centre, dice)?;
                        (sides.iter().filter_map(|&side| dice.pick(&doorways(centre, side))).collect(), '+')
                    }
                };
                doors.extend(ways_on.into_iter().map(|pos| (pos, if next.is_some() { glyph } else { '>' })));
                let chamber = self.chambers.last_mut()?;
                (chamber.stage, chamber.ways_in) = (number, ways_in);
            }
        }
        self.tiles.extend(doors.iter().copied());
        Some(doors.last()?.0)
    }

    /// Draws an obstacle's room, and returns the position of the onward door in each of `sides`. The first is the
    /// drawing's `>`, and a second is cut at one of its `e` marks.
    fn lay_obstacle(
        &mut self,
        obstacle: &'static Obstacle,
        centre: Pos,
        ways_in: &[Pos],
        sides: &[Dir],
        dice: &mut Dice,
    ) -> Option<Vec<Pos>> {
        let may_cut =
            |turning: Orientation, door: Pos| turning.lay(&obstacle.map, centre).any(|it| it == (door, 'e'));
        let mut turnings = Orientation::all().to_vec();
        turnings.retain(|&it| it.dir(Dir::E) == sides[0] && ways_in.iter().all(|&door| may_cut(it, door)));
        let turning = dice.pick(&turnings)?;
        let mut ways_on =
            vec![*self.lay(Function::Obstacle(obstacle), &obstacle.map, centre, turning).get(&'>')?];
        for &side in &sides[1..] {
            let cuts: Vec<Pos> =
                doorways(centre, side).into_iter().filter(|&it| may_cut(turning, it)).collect();
            ways_on.push(dice.pick(&cuts)?);
        }
        Some(ways_on)
    }

    pub fn lay_room(&mut self, function: Function, centre: Pos, dice: &mut Dice) -> Option<()> {
        let drawing = dice.pick(&ROOMS.rooms.iter().collect::<Vec<_>>())?;
        self.lay(function, drawing, centre, dice.pick(&Orientation::all())?);
        Some(())
    }

    /// Draws a room inside its walls, and returns its marks.
    fn lay(
        &mut self,
        function: Function,
        drawing: &str,
        centre: Pos,
        turning: Orientation,
    ) -> &BTreeMap<char, Pos> {
        let half = PITCH / 2;
        self.tiles
            .extend((-half..=half).flat_map(|dy| (-half..=half).map(move |dx| (centre.offset(dx, dy), '#'))));
        let mut chamber =
            Chamber { function, stage: 0, centre, turning, marks: BTreeMap::new(), ways_in: Vec::new() };
        for (pos, glyph) in turning.lay(drawing, centre) {
            let is_a_mark =
                glyph.is_ascii_alphanumeric() || glyph == '>' || glyph == '*' && !chamber.is_the_vault();
            chamber.marks.extend(is_a_mark.then_some((glyph, pos)));
            if pos.is_near(centre, half as u32 - 1) {
                self.tiles.insert(pos, if is_a_mark { '.' } else { glyph });
            }
        }
        self.chambers.push(chamber);
        &self.chambers[self.chambers.len() - 1].marks
    }

    pub fn rows(&self, z: i32) -> Vec<String> {
        let tile = |x, y| self.tiles.get(&Pos::new(x, y, z)).copied().unwrap_or('#');
        (0..=ROWS * PITCH).map(|y| (0..=COLUMNS * PITCH).map(|x| tile(x, y)).collect()).collect()
    }
}
