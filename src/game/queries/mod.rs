//! Read-only queries on a game: what the player knows, what a monster thinks, and what a move would bring.

pub(super) mod footprint;
mod habits;
pub(super) mod hazard;
pub(super) mod inspection;
pub(super) mod knowledge;
mod known_map;
pub(super) mod lookahead;
pub(super) mod moves;
pub(super) mod route_cost;
pub(super) mod seen;
mod threat;
pub(super) mod view;
