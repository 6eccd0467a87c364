//! The searches, against the `pathfinding` crate as an oracle.

use lastknown::internals::dice::{Dice, Purpose};
use lastknown::internals::grid::marks::Marks;
use lastknown::internals::grid::ways::{Cost, DIAGONAL, step_cost};
use lastknown::internals::grid::{Field, Flood, Flow, Layout, MAX_TILES, Pos, Router, Ways};
use lastknown::internals::level::Level;
use lastknown::internals::world::Gait;

/// Two storeys of noise with a few stairs, and some of its open tiles.
fn noise(seed: u64) -> (Level, Vec<Pos>) {
    let mut dice = Dice::new(seed, Purpose::Generate, &[]);
    let (walls, width) = (dice.below(45), dice.between(4, 70) as usize);
    let mut storeys = [0, 1]
        .map(|_| (0..width * 12).map(|_| if dice.chance(walls) { '#' } else { '.' }).collect::<Vec<_>>());
    for index in [0; 3].map(|_| 1 + dice.below(width as u32 * 12 - 1) as usize) {
        (storeys[0][index], storeys[1][index]) = ('>', '<');
    }
    storeys[0][0] = '@';
    let [top, bottom] =
        storeys.map(|tiles| tiles.chunks(width).map(String::from_iter).collect::<Vec<_>>().join("\n"));
    let level = Level::parse("noise", &format!("maps = ['''{top}''', '''{bottom}''']")).unwrap();
    let open: Vec<Pos> =
        level.terrain.layout().positions().filter(|&pos| level.terrain.tile(pos).is_passable()).collect();
    let sample = (0..12).filter_map(|_| dice.pick(&open)).collect();
    (level, sample)
}

#[test]
fn routes_and_flows_are_shortest_and_cut_no_corner() {
    let (mut router, mut flow) = (Router::default(), Flow::default());
    for (level, tiles) in (0..150).map(noise) {
        let (walker, to) = (level.terrain.untouched().walker(Gait::PERSON), tiles[0]);
        let steps = |&pos: &Pos| {
            let near = (-1..=1)
                .flat_map(move |dx| (-1..=1).map(move |dy| pos.offset(dx, dy)))
                .chain(walker.ground.stairs(pos));
            near.filter(move |&next| walker.can_step(pos, next)).map(move |next| (next, step_cost(pos, next)))
        };
        flow.aim(&walker, to);
        for from in tiles {
            let expected =
                pathfinding::prelude::dijkstra(&from, steps, |&pos| pos == to).map(|found| found.1);
            let length = |route: Vec<Pos>| -> Cost {
                let legs = std::iter::once(from).chain(route.clone()).zip(route);
                legs.inspect(|&(a, b)| assert!(walker.exits(a).contains(&b)))
                    .map(|(a, b)| step_cost(a, b))
                    .sum()
            };
            assert_eq!(router.route(&walker, from, to).map(length), expected);
            let landmarks = Some(level.terrain.landmarks());
            assert_eq!(router.route_by(&walker, landmarks, from, to).map(length), expected);
            assert_eq!(flow.distance(&walker, from), expected);
        }
        let everywhere = pathfinding::prelude::dijkstra_all(&to, steps);
        for from in level.terrain.layout().positions().filter(|&pos| pos != to) {
            let expected = everywhere.get(&from).map(|found| found.1);
            assert_eq!(flow.distance(&walker, from), expected, "{from}");
            assert_eq!(level.terrain.connects(from, to), expected.is_some(), "{from}");
        }
    }
}

#[test]
fn a_flood_finds_the_least_sum_of_tolls_nearest_first() {
    let mut flood = Flood::default();
    for (level, tiles) in (0..60).map(noise) {
        let walker = level.terrain.untouched().walker(Gait::PERSON);
        let toll = |pos: Pos| {
            [Some(1), Some(1), Some(2), Some(1), Some(7), Some(1), None][(pos.x * pos.y) as usize % 7]
        };
        let steps = |&pos: &Pos| walker.exits(pos).into_iter().filter_map(|next| Some((next, toll(next)?)));
        let mut expected: Vec<(u32, Pos)> = pathfinding::prelude::dijkstra_all(&tiles[0], steps)
            .into_iter()
            .map(|(pos, found)| (found.1, pos))
            .collect();
        expected.push((0, tiles[0]));
        expected.sort();
        let mut visits = Vec::new();
        flood.find(&walker, [tiles[0]], u32::MAX, toll, |pos, steps| {
            visits.push((steps, pos));
            false
        });
        assert!(visits.is_sorted_by_key(|visit| visit.0));
        visits.sort();
        assert_eq!(visits, expected);
    }
}

#[test]
fn sight_goes_both_ways_whatever_the_radius() {
    for (level, tiles) in (0..60).map(noise) {
        let field = |pos, radius| Field::cast(pos, radius, |pos| level.terrain.tile(pos).is_opaque());
        let (eye, wide) = (tiles[0], field(tiles[0], 12));
        for tile in level.terrain.layout().storey(eye.z).filter(|&pos| level.terrain.tile(pos).is_passable())
        {
            assert_eq!(
                field(tile, 7).contains(eye),
                wide.contains(tile) && eye.is_within(tile, 7),
                "{eye} and {tile}"
            );
        }
    }
}

#[test]
fn no_search_sees_the_marks_of_another_however_many_came_before() {
    let (mut marks, longest) = (Marks::default(), 2 * DIAGONAL * MAX_TILES as Cost);
    for search in 0..1000 {
        marks.clear(Layout::new(30, 30, 1));
        assert!((0..1000).all(|cell| marks.cost(cell).is_none()));
        assert!(marks.improve(search, longest, None) && !marks.improve(search, longest, None));
        assert_eq!(marks.cost(search), Some(longest));
        assert!(marks.improve(search, 0, None));
    }
}
