//! Checks that a stored state is one that its level could have, before any rule sees it.

use std::collections::BTreeSet;

use crate::ai::{Action, Lead, Noise, Reason};
use crate::game::{Monster, Outcome, State};
use crate::grid::Pos;
use crate::level::Level;
use crate::world::Item;

/// No count comes near this in play, and below it no sum can overflow.
const MOST: u32 = 1 << 30;

fn require(holds: bool, fault: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(fault.to_owned()) }
}

pub fn validate(level: &Level, state: &State) -> Result<(), String> {
    let (player, ground) = (&state.player, state.ground(level));
    let doors = state.doors.swung();
    require(doors.is_sorted_by(|a, b| a < b), "its doors are out of order")?;
    require(
        doors.iter().all(|&door| level.terrain.tile(door).is_door()),
        "it has a door that its level has not",
    )?;
    require(ground.tile(player.pos).is_passable(), "the player is inside a wall")?;
    require(player.hp <= level.kit.hp, "the player has too many hit points")?;
    require((player.hp == 0) == (state.outcome == Outcome::Dead), "the player is both dead and alive")?;
    require(
        state.outcome != Outcome::Won || state.wins_at(level, player.pos),
        "it is won away from an open exit",
    )?;
    require(
        [state.turn, state.kills, player.relics].iter().all(|&count| count < MOST),
        "a count is too large",
    )?;

    let items = state.items.all();
    require(items.is_sorted(), "its items are out of order")?;
    require(items.iter().all(|item| !ground.tile(item.0).is_solid()), "an item is inside a wall")?;
    require(state.trail.marks().is_sorted_by(|a, b| a.pos < b.pos), "its trail is out of order")?;
    require(state.memory.is_sorted(), "its map memory is out of order")?;
    let places = (state.trail.marks().iter().flat_map(|mark| [mark.pos, mark.pos.go(mark.way)]))
        .chain(state.dangers.iter().map(|danger| danger.at))
        .chain(state.memory.stale_tiles())
        .chain(state.searches.iter().flat_map(|set| set.every_place()));
    require_inside(level, places)?;

    require(state.monsters.is_sorted_by(|a, b| a.id < b.id), "its monsters are out of order")?;
    let mut taken = BTreeSet::from([player.pos]);
    for monster in &state.monsters {
        let checked = require(taken.insert(monster.body.pos), "shares a tile")
            .and_then(|()| check_monster(level, state, monster));
        checked.map_err(|fault| format!("monster {}: {fault}", monster.id))?;
    }
    let carriers =
        state.monsters.iter().filter(|monster| level.spawn(monster.id).kind.carries == Some(Item::Relic));
    let relics = player.relics as usize + state.items.relics().count() + carriers.count();
    require(relics == level.relics as usize, "its relics do not add up")
}

fn require_inside(level: &Level, mut places: impl Iterator<Item = Pos>) -> Result<(), String> {
    match places.find(|&pos| !level.terrain.layout().contains(pos)) {
        Some(pos) => Err(format!("the place {pos} is outside the level")),
        None => Ok(()),
    }
}

fn check_monster(level: &Level, state: &State, monster: &Monster) -> Result<(), String> {
    let Monster { id, body, mind, decision, .. } = monster;
    let exists = |id: crate::ai::MonsterId| (1..=level.spawns.len()).contains(&(id.0 as usize));
    require(exists(*id), "its level has no such monster")?;
    let spawn = level.spawn(*id);
    require(spawn.kind.phasing || state.ground(level).tile(body.pos).is_passable(), "is inside a wall")?;
    require((1..=spawn.kind.hp).contains(&body.hp), "has hit points that it cannot have")?;
    require(body.energy < 100, "has too much energy")?;
    require(mind.countdown <= spawn.kind.memory.max(1), "remembers for too long")?;
    require(mind.waypoint < spawn.waypoints.len().max(1), "makes for a waypoint that it has not")?;
    require(
        mind.plan.as_ref().is_none_or(|plan| plan.done <= plan.tiles.len()),
        "is past the end of its plan",
    )?;
    require(decision.passed.len() <= spawn.kind.routines.len(), "passed over routines that it has not")?;

    let recalled = match decision.reason {
        Reason::Heard { noise, .. } => Some(noise),
        _ => None,
    };
    let mut noises = mind.heard.map(|heard| heard.noise).into_iter().chain(recalled);
    require(
        noises.all(|noise| !matches!(noise, Noise::Call(caller) if !exists(caller))),
        "heard a call from nobody",
    )?;

    let lead = match mind.lead {
        Some(Lead::Heading { to, .. } | Lead::Node { to, .. }) => Some(to),
        _ => None,
    };
    let aim = match decision.action {
        Action::Step(pos) | Action::Shoot(pos) => Some(pos),
        _ => None,
    };
    let remembered = [mind.last_known, mind.seen_from, mind.left_at, mind.displaced_from, lead];
    let sensed =
        [monster.radar, mind.heard.map(|heard| heard.at), mind.casting.map(|casting| casting.around)];
    let meant = [Some(body.pos), aim, decision.target, mind.search.and_then(|search| search.goal)];
    let routes = (mind.nodes.iter())
        .chain(mind.plan.iter().flat_map(|plan| plan.tiles.iter()))
        .chain(mind.course.iter().flat_map(|course| &course.points));
    require_inside(level, remembered.into_iter().chain(sensed).chain(meant).flatten().chain(routes.copied()))
}
