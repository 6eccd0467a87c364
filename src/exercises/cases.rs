//! The maps and moves on which an answer is tried. Each case is generated from its number, and later ones are larger.

use super::catalogue::{Exercise, Judge};
use crate::dice::{Dice, Purpose};
use crate::game::Command;
use crate::grid::{Dir, Pos};

/// The tiles from one control point to the next.
const LINK_LENGTH: i32 = 3;
const POINT_LABELS: &str = "123456789ABCDEF";

pub struct Case {
    pub rows: Vec<Vec<char>>,
    /// What the thief does. It is empty if a bot plays.
    pub moves: Vec<Command>,
    pub waypoints: Vec<Pos>,
    /// The two labels and the cost of each link between control points.
    pub links: Vec<(char, char, i32)>,
}

impl Judge {
    pub fn number_of_cases(self) -> u32 {
        match self {
            Self::Reference => 150,
            Self::Slide | Self::Trail | Self::Links => 40,
            Self::Route | Self::Catch => 20,
        }
    }
}

impl Case {
    /// The case with this number, counted from 0.
    pub fn new(exercise: &Exercise, number: u32) -> Self {
        let make = |attempt| {
            let dice = &mut Dice::new(0, Purpose::Generate, &[exercise.judge as u32, number, attempt]);
            let last = exercise.judge.number_of_cases() as i32 - 1;
            let grown = |least: i32, most: i32| least + (most - least) * number as i32 / last;
            match exercise.judge {
                Judge::Reference => Self::stroll((grown(6, 20), grown(5, 11)), exercise.waypoints, dice),
                Judge::Slide => Self::one_wall(grown(1, 7), dice),
                Judge::Trail => Self::trail(grown(2, 7), dice),
                Judge::Route => Self::maze((grown(7, 40), grown(5, 20)), dice),
                Judge::Links => Self::junctions((grown(2, 5), grown(2, 3)), dice),
                Judge::Catch => Self::hall(dice),
            }
        };
        (0..).find_map(make).expect("some attempt succeeds")
    }

    /// A room with an exit in its top wall. Each inner tile has a `pillars` per cent chance of being a pillar.
    fn room((width, height): (i32, i32), pillars: u32, dice: &mut Dice) -> Self {
        let mut glyph = |x, y| {
            let is_edge = x == 0 || y == 0 || x == width - 1 || y == height - 1;
            if is_edge || dice.chance(pillars) { '#' } else { '.' }
        };
        let mut rows: Vec<Vec<char>> =
            (0..height).map(|y| (0..width).map(|x| glyph(x, y)).collect()).collect();
        (rows[0][1], rows[1][1]) = ('>', '.');
        Self { rows, moves: Vec::new(), waypoints: Vec::new(), links: Vec::new() }
    }

    fn at(&self, pos: Pos) -> char {
        self.rows.get(pos.y as usize).and_then(|row| row.get(pos.x as usize)).copied().unwrap_or('#')
    }

    fn put(&mut self, pos: Pos, glyph: char) {
        self.rows[pos.y as usize][pos.x as usize] = glyph;
    }

    fn tiles_of(&self, glyph: char) -> Vec<Pos> {
        let all = self
            .rows
            .iter()
            .zip(0..)
            .flat_map(|(row, y)| (0..row.len() as i32).map(move |x| Pos::new(x, y, 0)));
        all.filter(|&pos| self.at(pos) == glyph).collect()
    }

    pub fn find(&self, glyph: char) -> Option<Pos> {
        self.tiles_of(glyph).first().copied()
    }

    fn can_step(&self, from: Pos, dir: Dir) -> bool {
        let (to, (dx, dy)) = (from.step(dir), dir.delta());
        [to, from.offset(dx, 0), from.offset(0, dy)].into_iter().all(|pos| !"#>".contains(self.at(pos)))
    }

    /// Every tile that can be walked to from `start`, with its number of steps, nearest first.
    pub fn walks_from(&self, start: Pos) -> Vec<(Pos, usize)> {
        let (mut reached, mut is_reached) = (vec![(start, 0)], std::collections::BTreeSet::from([start]));
        let mut done = 0;
        while let Some(&(from, steps)) = reached.get(done) {
            let onward =
                Dir::ALL.into_iter().filter(|&dir| self.can_step(from, dir)).map(|dir| from.step(dir));
            reached.extend(onward.filter(|&to| is_reached.insert(to)).map(|to| (to, steps + 1)));
            done += 1;
        }
        reached
    }

    /// Puts the glyph on a free tile that can be reached from the exit, and that `suits` accepts.
    fn scatter(&mut self, glyph: char, suits: impl Fn(Pos) -> bool, dice: &mut Dice) -> Option<Pos> {
        let reachable = self.walks_from(Pos::new(1, 1, 0)).into_iter().map(|walk| walk.0);
        let pos =
            dice.pick(&reachable.filter(|&pos| self.at(pos) == '.' && suits(pos)).collect::<Vec<_>>())?;
        self.put(pos, glyph);
        Some(pos)
    }

    /// The thief strolls among pillars, and now and then stops.
    fn stroll(size: (i32, i32), waypoints: Option<[i32; 2]>, dice: &mut Dice) -> Option<Self> {
        // A patrolling monster heads straight for each waypoint, so pillars would stop it.
        let mut case = Self::room(size, if waypoints.is_some() { 0 } else { 18 }, dice);
        let mut thief = case.scatter('@', |_| true, dice)?;
        let monster = case.scatter('M', |pos| !pos.is_near(thief, 2), dice)?;
        for label in ('1'..='9').take(waypoints.map_or(0, |[least, most]| dice.between(least, most) as usize))
        {
            let waypoint = case.scatter(label, |pos| !pos.is_near(monster, 1), dice)?;
            case.waypoints.push(waypoint);
        }
        let mut heading = None;
        for _ in 0..2 * size.0 {
            if !heading.is_some_and(|dir| case.can_step(thief, dir)) || dice.chance(25) {
                let open: Vec<Dir> = Dir::ALL.into_iter().filter(|&dir| case.can_step(thief, dir)).collect();
                heading = dice.pick(&open).filter(|_| dice.chance(85));
            }
            thief = heading.map_or(thief, |dir| thief.step(dir));
            case.moves.push(heading.map_or(Command::Wait, Command::Move));
        }
        Some(case)
    }

    fn one_wall(length: i32, dice: &mut Dice) -> Option<Self> {
        let (across, along, is_upright) = (9 + length / 2 * 2, length + 4, dice.chance(50));
        let pos = |a: i32, b: i32| if is_upright { Pos::new(a, b, 0) } else { Pos::new(b, a, 0) };
        let mut case = Self::room((pos(across, along).x, pos(across, along).y), 0, dice);
        (2..2 + length).for_each(|b| case.put(pos(across / 2, b), '#'));
        let mut sides = [dice.between(2, across / 2 - 2), dice.between(across / 2 + 2, across - 3)];
        dice.shuffle(&mut sides);
        case.put(pos(sides[0], dice.between(2, 1 + length)), 'M');
        case.put(pos(sides[1], dice.between(2, 1 + length)), '@');
        let shortest = case.steps_between()?;
        case.moves = vec![Command::Wait; 2 * shortest + 8];
        Some(case)
    }

    /// The steps that the monster needs to come beside the thief, if it can.
    fn steps_between(&self) -> Option<usize> {
        let thief = self.find('@')?;
        self.walks_from(self.find('M')?).into_iter().find(|walk| walk.0 == thief).map(|walk| walk.1 - 1)
    }

    /// The thief walks some straight runs that never meet, and the longer runs cross water.
    fn trail(runs: i32, dice: &mut Dice) -> Option<Self> {
        let mut case = Self::room((7 + 2 * runs, 6 + runs), 0, dice);
        let start = case.scatter('@', |_| true, dice)?;
        let mut walked = vec![start, case.scatter('M', |pos| pos.is_near(start, 1), dice)?];
        let mut thief = start;
        for _ in 0..runs {
            let (dir, length) = (dice.pick(&Dir::ALL)?, dice.between(2, 5));
            for step in 1..=length {
                if !case.can_step(thief, dir) || walked.contains(&thief.step(dir)) {
                    return None;
                }
                thief = thief.step(dir);
                walked.push(thief);
                case.moves.push(Command::Move(dir));
                if runs > 2 && (2..length).contains(&step) {
                    case.put(thief, '~');
                }
            }
        }
        case.waypoints.push(start);
        case.moves.extend([Command::Wait; 3]);
        (!thief.is_near(start, 2)).then_some(case)
    }

    fn maze(size: (i32, i32), dice: &mut Dice) -> Option<Self> {
        const MAX_TURNS: usize = 25;
        let mut case = Self::room(size, 24, dice);
        let thief = case.scatter('@', |_| true, dice)?;
        let &(monster, steps) = case.walks_from(thief).last()?;
        case.put(monster, 'M');
        case.moves = vec![Command::Wait; steps.saturating_sub(1).min(MAX_TURNS)];
        (steps as i32 > size.0 / 2 && steps as u32 > monster.span(thief)).then_some(case)
    }

    /// A grid of corridors. The monster and the thief stand on the points at two far corners.
    fn junctions((columns, rows): (i32, i32), dice: &mut Dice) -> Option<Self> {
        let size = |points: i32| (points - 1) * LINK_LENGTH + 3;
        let mut case = Self::room((size(columns), size(rows)), 100, dice);
        let mut labels: Vec<char> = POINT_LABELS.chars().take((columns * rows) as usize).collect();
        let (first, last) = if dice.chance(50) { (0, labels.len() - 1) } else { (labels.len() - 1, 0) };
        (labels[first], labels[last]) = ('M', '@');
        let place =
            |index: i32| Pos::new(1 + index % columns * LINK_LENGTH, 1 + index / columns * LINK_LENGTH, 0);
        for index in 0..columns * rows {
            case.put(place(index), labels[index as usize]);
            let east = (index % columns + 1 < columns).then_some(index + 1);
            for next in east.into_iter().chain(Some(index + columns).filter(|&below| below < columns * rows))
            {
                place(index).line_to(place(next)).for_each(|pos| case.put(pos, '.'));
                let cost = if dice.chance(35) { dice.between(12, 30) } else { dice.between(1, 6) };
                case.links.push((labels[index as usize], labels[next as usize], cost));
            }
        }
        case.moves = vec![Command::Wait; (LINK_LENGTH * columns * rows) as usize];
        Some(case)
    }

    fn hall(dice: &mut Dice) -> Option<Self> {
        let mut case = Self::room((23, 13), 14, dice);
        let thief = Pos::new(1, 1, 0);
        case.put(thief, '@');
        let relic = case.scatter('*', |pos| pos.x > 17, dice)?;
        case.scatter('M', |pos| (9..14).contains(&pos.x), dice)?;
        case.waypoints = vec![relic, Pos::new(1, 0, 0)];
        Some(case)
    }
}
