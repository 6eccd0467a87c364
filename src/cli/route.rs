//! `route`: a level's table of routes between control points, or the monsters' routes on a Moving AI scenario.

use std::io::Write;
use std::path::Path;

use super::args::JobArgs;
use super::output::print_table;
use super::{Done, fail, levels};
use crate::ai::Navigator;
use crate::lab::moving_ai;
use crate::source::Source;
use crate::world::{Gait, PointId};

pub fn print_routes(map: &Path, scenario: &Path, out: &mut impl Write) -> Done {
    let terrain = moving_ai::read_map(&Source::read(map)?)?;
    let mut navigator = Navigator::new(true);
    for trip in moving_ai::read_scenario(&Source::read(scenario)?, terrain.layout())? {
        match navigator.route(terrain.untouched().walker(Gait::PERSON), trip.from, trip.to) {
            Some(route) => writeln!(out, "{:.6}", moving_ai::length(trip.from, &route))?,
            None => writeln!(out, "none")?,
        }
    }
    Ok(())
}

/// Prints, from each control point to each other, the next point on the cheapest way and that way's whole cost.
pub fn print_route_table(name: &Path, out: &mut impl Write) -> Done {
    const MAX_POINTS: usize = 60;
    let level = levels::launch(name, None, JobArgs::default())?.level;
    let graph = level.terrain.graph();
    if !(1..=MAX_POINTS).contains(&graph.point_count()) {
        return fail(format!(
            "the level has {} control points, and a table takes 1 to {MAX_POINTS}; list them in `links` under `[graph]`",
            graph.point_count()
        ));
    }
    let label = |id: PointId| graph.point(id).label.map_or(graph.point(id).pos.to_string(), String::from);
    let mut points: Vec<PointId> = graph.ids().collect();
    tiny_sort::stable::sort_by_key(&mut points, |&id| graph.point(id).label);
    let mut rows =
        vec![["from \\ to".into()].into_iter().chain(points.iter().map(|&id| label(id))).collect()];
    for &from in &points {
        let best = graph.cheapest_from(from);
        let cell = |&to: &PointId| match best[to.index()] {
            _ if to == from => "-".into(),
            Some((cost, next)) => format!("{} ({cost})", label(next)),
            None => "none".into(),
        };
        rows.push([label(from)].into_iter().chain(points.iter().map(cell)).collect());
    }
    writeln!(out, "The next point on the cheapest way, and in brackets the cost of the whole way:\n")?;
    Ok(print_table(&rows, out)?)
}
