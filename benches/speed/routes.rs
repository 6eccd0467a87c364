//! Optimal routes on the Moving AI sets. Ours begin cold, so their time includes the survey of landmarks.

use std::path::Path;

use lastknown::Pos;
use lastknown::internals::RouteSet;

use crate::peer::Floor;
use crate::seconds;

pub fn routes() {
    const ROWS: usize = 1000;
    let folder = std::env::var("MOVINGAI").unwrap_or_else(|_| "../shared/movingai".into());
    let mut ratios = Vec::new();
    for name in ["8room_000", "Berlin_0_512", "maze512-1-0", "random512-10-0"] {
        let path = |ending| Path::new(&folder).join(format!("{name}.{ending}"));
        let mut set = match RouteSet::load(&path("map"), &path("map.scen")) {
            Ok(set) => set,
            Err(report) => return println!("  skipped; set MOVINGAI to the folder of the maps: {report}"),
        };
        let floor = Floor::new(512, |x, y| set.is_open(Pos::new(x, y, 0)));
        let trips: Vec<(Pos, Pos)> =
            set.trips.iter().copied().step_by(set.trips.len().div_ceil(ROWS)).collect();
        let (mut our_sum, mut their_sum) = (0.0, 0.0);
        let ours = seconds(|| our_sum = trips.iter().filter_map(|&(from, to)| set.length(from, to)).sum());
        let theirs =
            seconds(|| their_sum = trips.iter().filter_map(|&(from, to)| floor.peer_route(from, to)).sum());
        assert!((our_sum - their_sum).abs() < 0.001, "the routes differ in length");
        println!(
            "  {name:<16}{:>7.0} µs a route, {:>5.1} times as fast",
            1e6 * ours / trips.len() as f64,
            theirs / ours
        );
        ratios.push(theirs / ours);
    }
    println!("  geometric mean: {:.1}", ratios.iter().product::<f64>().powf(0.25));
}
