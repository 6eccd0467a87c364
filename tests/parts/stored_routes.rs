//! How a save packs the routes that monsters have planned.

use std::sync::Arc;

use lastknown::Pos;
use lastknown::internals::save::snapshot::routes::{Packer, STEPS, Stretch, Unpacker, take_step};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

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
