//! A list of routes, stored so that a stretch which several share is written once.
//!
//! In a maze, hundreds of monsters plan routes of many thousand tiles, most of them the same tiles.

use std::collections::HashMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::grid::{Dir, Pos, Way};

/// A shorter stretch takes less room as steps than as a reference.
const SHORTEST_SHARED: usize = 64;

/// The digits are those of a number pad.
const STEPS: [(char, Way); 10] = [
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
    /// A tile, and one more for each step.
    Walk { from: Pos, steps: String },
    /// Some tiles of an earlier route of the list. Routes count from 0.
    Shared { route: usize, skip: usize, take: usize },
}

/// Stores routes one after another.
pub struct Packer {
    routes: Vec<Arc<[Pos]>>,
    /// For a step from one tile to the next: the first route that takes it, and how far along.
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

    /// An earlier route that goes the way `ahead` begins: which, from how far along, and for how long.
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
    /// The unpacker refuses to copy more than `allowance` tiles. Every other tile costs the file a byte.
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

fn take_step(from: Pos, step: char) -> Result<Pos, &'static str> {
    let &(_, way) = STEPS.iter().find(|known| known.0 == step).ok_or("its route has an unknown step")?;
    Pos::try_from(<[i32; 3]>::from(from.go(way))).map_err(|_| "its route goes outside any level")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn pack(routes: &[Arc<[Pos]>], allowance: usize) -> String {
        let mut packer = Packer::new(allowance);
        serde_json::to_string(&routes.iter().map(|route| packer.pack(route)).collect::<Vec<_>>()).unwrap()
    }

    fn unpack(json: &str, allowance: usize) -> Result<Vec<Arc<[Pos]>>, &'static str> {
        let mut unpacker = Unpacker::new(allowance);
        let stored: Vec<Vec<Stretch>> = serde_json::from_str(json).unwrap();
        stored.iter().map(|route| unpacker.unpack(route)).collect()
    }

    /// Routes that are spliced from one random walk, so that they share, cross, repeat and jump.
    fn routes() -> impl Strategy<Value = Vec<Arc<[Pos]>>> {
        let pieces = prop::collection::vec((0..300usize, 0..200usize, prop::bool::weighted(0.2)), 0..4);
        (prop::collection::vec(0..STEPS.len(), 300), prop::collection::vec(pieces, 0..8)).prop_map(
            |(steps, routes)| {
                let mut pos = Pos::new(9, 9, 3);
                let mut walk = Vec::new();
                for step in steps {
                    pos = take_step(pos, STEPS[step].0).unwrap_or(pos);
                    walk.push(pos);
                }
                let piece = |(skip, take, is_backwards)| {
                    let mut tiles: Vec<Pos> = walk.iter().copied().skip(skip).take(take).collect();
                    if is_backwards {
                        tiles.reverse();
                    }
                    tiles
                };
                routes.into_iter().map(|pieces| pieces.into_iter().flat_map(piece).collect()).collect()
            },
        )
    }

    fn any_stretch() -> impl Strategy<Value = Stretch> {
        let count = || prop_oneof![4 => 0..6usize, 1 => Just(usize::MAX)];
        prop_oneof![
            (0..9, "[0-9<>]{0,6}").prop_map(|(x, steps)| Stretch::Walk { from: Pos::new(x, 5, 1), steps }),
            (count(), count(), count()).prop_map(|(route, skip, take)| Stretch::Shared { route, skip, take }),
        ]
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..Default::default() })]

        #[test]
        fn routes_come_back_whole_whatever_the_allowance(routes in routes(), allowance in 0..600usize) {
            prop_assert_eq!(unpack(&pack(&routes, allowance), allowance), Ok(routes));
        }

        #[test]
        fn no_input_gives_more_tiles_than_it_spells_out_or_may_share(
            stored in prop::collection::vec(prop::collection::vec(any_stretch(), 0..3), 0..40),
        ) {
            let mut unpacker = Unpacker::new(3);
            let mut shared = 0;
            for route in &stored {
                let Ok(tiles) = unpacker.unpack(route) else { continue };
                shared += tiles.len();
                for stretch in route {
                    if let Stretch::Walk { steps, .. } = stretch {
                        shared -= 1 + steps.len();
                    }
                }
            }
            prop_assert!(shared <= 3);
        }
    }

    #[test]
    fn a_route_that_joins_another_is_stored_as_far_as_the_junction() {
        let main: Arc<[Pos]> = (0..70).map(|x| Pos::new(x, 0, 0)).collect();
        let side = [&[Pos::new(2, 2, 0), Pos::new(2, 1, 0)], &main[3..]].concat().into();
        let first = format!(r#"[{{"walk":{{"from":[0,0,0],"steps":"{}"}}}}]"#, "6".repeat(69));
        let second = r#"[{"walk":{"from":[2,2,0],"steps":"8"}},{"shared":{"route":0,"skip":3,"take":67}}]"#;
        assert_eq!(pack(&[main, side], 100), format!("[{first},{second}]"));
    }

    #[test]
    fn each_step_keeps_its_meaning() {
        let route = unpack(r#"[[{"walk":{"from":[1,1,0],"steps":"86249317><"}}]]"#, 0).unwrap().remove(0);
        let tiles: Vec<String> = route.iter().map(Pos::to_string).collect();
        assert_eq!(tiles.join(" "), "1,1 1,0 2,0 2,1 1,1 2,0 3,1 2,2 1,1 1,1,1 1,1");
    }

    #[test]
    fn routes_that_double_each_other_are_refused_before_they_fill_the_memory() {
        let mut stored = vec![vec![Stretch::Walk { from: Pos::new(0, 0, 0), steps: String::new() }]];
        for route in 0..30 {
            stored.push(vec![Stretch::Shared { route, skip: 0, take: 1 << route }; 2]);
        }
        assert_eq!(
            unpack(&serde_json::to_string(&stored).unwrap(), 1000),
            Err("its route shares too many tiles")
        );
    }
}
