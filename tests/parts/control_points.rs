//! The searches over control points, which monsters share.

use lastknown::internals::ai::steering::graph::search::{MAX_SHARED, Searches};
use lastknown::internals::world::PointId;
use lastknown::{Game, Level};

#[test]
fn a_shared_search_gives_the_sums_of_an_outward_one_whoever_asked_before() {
    let map = "m..+...#..!\n#/###+##.##\n...+...+...\n##+####/#+#\n@....+.....";
    let level = Level::parse("l", &format!("rules = 2\nmap = '''\n{map}'''")).unwrap();
    let game = Game::new(level, 0);
    let (prices, mut searches) = (game.inspect().next().unwrap().prices(), Searches::default());
    let ids: Vec<PointId> = prices.graph().ids().collect();
    assert!(ids.len() > MAX_SHARED);
    for (&goal, &start) in ids.iter().flat_map(|goal| ids.iter().rev().map(move |start| (goal, start))) {
        let starts = [(3, start), (9, ids[2])];
        let shared = searches.shared(&prices, &starts, goal).unwrap();
        assert_eq!(Some(&shared), Searches::default().shared(&prices, &starts, goal).as_ref());
        assert_eq!(shared.sum, searches.outward(&prices, &starts, None, |id| id == goal).unwrap().sum);
        let plain = searches.outward(&prices, &[(0, start)], None, |id| id == goal);
        assert_eq!(searches.outward_to(&prices, start, goal), plain);
    }
}
