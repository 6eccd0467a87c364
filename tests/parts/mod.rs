//! The parts under the game, each by itself.

mod bots;
mod control_points;
mod footprint;
mod fuzzers;
mod routes;
mod saves;
mod sight;
mod solver;
mod sources;
mod speech;
mod stored_routes;
mod timeline;
