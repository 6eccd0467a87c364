//! A list of routes, stored so that a stretch which several share is written once.
//!
//! In a maze, hundreds of monsters plan routes of many thousand tiles, most of them the same tiles.

use std::collections::HashMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::grid::{Dir, Pos, Way};

/// The fewest tiles worth sharing. A shorter stretch takes less room as steps than as a reference.
const SHORTEST_SHARED: usize = 64;

/// The character that stores each step. The digits are laid out as on a number pad.
pub const STEPS: [(char, Way); 10] = [
    ('8', Way::Flat(Dir::N)),
    ('6', Way::Flat(Dir::E)),
    ('2', Way::Flat(Dir::S)),
    ('4', Way::Flat(Dir::W)),
    ('9', Way::Flat(Dir::NE)),
    ('3', Way::Flat(Dir::SE)),
    ('1', Way::Flat(Dir::SW)),
    ('7', Way::Flat(Dir::NW)),
    ('<', Way::Up),
    ('>', Way::Down),
];

/// One part of a stored route.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Stretch {
    /// A starting tile, followed by one character from [`STEPS`] for each further tile.
    Walk { from: Pos, steps: String },
    /// `take` tiles of an earlier route, after skipping its first `skip`. `route` is an index into the list.
    Shared { route: usize, skip: usize, take: usize },
}

/// Stores routes one after another.
pub struct Packer {
    routes: Vec<Arc<[Pos]>>,
    /// Maps a step between two tiles to the first route that takes it, and the step's index in that route.
    first_taken: HashMap<(Pos, Pos), (usize, usize)>,
    allowance: usize,
}

impl Packer {
    /// The packer shares at most `allowance` tiles, and writes the rest as steps, so an [`Unpacker`] with the same
    /// allowance can read all that it writes.
    pub fn new(allowance: usize) -> Self {
        Self { routes: Vec::new(), first_taken: HashMap::new(), allowance }
    }

    pub fn pack(&mut self, tiles: &Arc<[Pos]>) -> Vec<Stretch> {
        let mut stretches = Vec::new();
        let mut index = 0;
        while index < tiles.len() {
            if let Some((route, skip, take)) = self.find_shared(&tiles[index..]) {
                stretches.push(Stretch::Shared { route, skip, take });
                self.allowance -= take;
                index += take;
                continue;
            }
            let step = index.checked_sub(1).and_then(|before| step_between(tiles[before], tiles[index]));
            match (stretches.last_mut(), step) {
                (Some(Stretch::Walk { steps, .. }), Some(step)) => steps.push(step),
                _ => stretches.push(Stretch::Walk { from: tiles[index], steps: String::new() }),
            }
            if let Some(&next) = tiles.get(index + 1) {
                self.first_taken.entry((tiles[index], next)).or_insert((self.routes.len(), index));
            }
            index += 1;
        }
        self.routes.push(tiles.clone());
        stretches
    }

    /// Finds a stretch of an earlier route that matches the start of `ahead`. Returns its route, offset and length.
    fn find_shared(&self, ahead: &[Pos]) -> Option<(usize, usize, usize)> {
        let &(route, skip) = self.first_taken.get(&(ahead[0], *ahead.get(1)?))?;
        let earlier = &self.routes.get(route)?[skip..];
        let take = earlier.iter().zip(ahead).take(self.allowance).take_while(|(a, b)| a == b).count();
        (take >= SHORTEST_SHARED).then_some((route, skip, take))
    }
}

fn step_between(from: Pos, to: Pos) -> Option<char> {
    STEPS.iter().find(|&&(_, way)| from.go(way) == to).map(|&(step, _)| step)
}

/// Reads routes in the order in which they were stored.
pub struct Unpacker {
    routes: Vec<Arc<[Pos]>>,
    allowance: usize,
}

impl Unpacker {
    /// The unpacker refuses to copy more than `allowance` shared tiles. Unshared tiles need no limit, since each takes
    /// a byte of the file.
    pub fn new(allowance: usize) -> Self {
        Self { routes: Vec::new(), allowance }
    }

    pub fn unpack(&mut self, stretches: &[Stretch]) -> Result<Arc<[Pos]>, &'static str> {
        let mut tiles = Vec::new();
        for stretch in stretches {
            match *stretch {
                Stretch::Walk { from, ref steps } => {
                    let mut pos = from;
                    tiles.push(pos);
                    for step in steps.chars() {
                        pos = take_step(pos, step)?;
                        tiles.push(pos);
                    }
                }
                Stretch::Shared { route, skip, take } => {
                    let shared = self.routes.get(route).and_then(|route| route.get(skip..)?.get(..take));
                    let shared = shared.ok_or("its route shares tiles that no earlier route has")?;
                    self.allowance =
                        self.allowance.checked_sub(take).ok_or("its route shares too many tiles")?;
                    tiles.extend_from_slice(shared);
                }
            }
        }
        let tiles: Arc<[Pos]> = tiles.into();
        self.routes.push(tiles.clone());
        Ok(tiles)
    }
}

pub fn take_step(from: Pos, step: char) -> Result<Pos, &'static str> {
    let &(_, way) = STEPS.iter().find(|known| known.0 == step).ok_or("its route has an unknown step")?;
    Pos::try_from(<[i32; 3]>::from(from.go(way))).map_err(|_| "its route goes outside any level")
}
