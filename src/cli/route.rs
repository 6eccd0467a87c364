//! `route`: the monsters' routes on a Moving AI scenario.

use std::io::Write;
use std::path::Path;

use super::Done;
use crate::ai::Navigator;
use crate::lab::moving_ai;
use crate::source::Source;
use crate::world::Gait;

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
