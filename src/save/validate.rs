//! Checks that a stored state is one that its level could have, before any rule sees it.

use std::collections::BTreeSet;

use crate::ai::{Action, Lead, Mind, Noise, Reason};
use crate::game::{Monster, Outcome, State};
use crate::grid::Pos;
use crate::level::Level;
use crate::world::{Item, Overlay};

/// No count comes near this in play, and below it no sum can overflow.
const MOST: u32 = 1 << 30;

fn require(holds: bool, fault: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(fault.to_owned()) }
}

pub fn validate(level: &Level, state: &State) -> Result<(), String> {
    // No `..` in this file, so that a new field must be thought about.
    let State {
        seed: _,
        turn,
        outcome,
        player,
        monsters,
        world,
        trail,
        searches,
        dangers,
        sightings: _,
        kills,
        memory,
    } = state;
    let Overlay { doors, items } = world;
    let (ground, doors) = (state.ground(level), doors.swung());
    require(doors.is_sorted_by(|a, b| a < b), "its doors are out of order")?;
    require(
        doors.iter().all(|&door| level.terrain.tile(door).is_door()),
        "it has a door that its level has not",
    )?;
    require(ground.tile(player.pos).is_passable(), "the player is inside a wall")?;
    require(player.hp <= level.kit.hp, "the player has too many hit points")?;
    require((player.hp == 0) == (*outcome == Outcome::Dead), "the player is both dead and alive")?;
    require(
        *outcome != Outcome::Won || state.wins_at(level, player.pos),
        "it is won away from an open exit",
    )?;
    require([*turn, *kills, player.relics].iter().all(|&count| count < MOST), "a count is too large")?;

    require(items.all().is_sorted(), "its items are out of order")?;
    require(items.all().iter().all(|item| !ground.tile(item.0).is_solid()), "an item is inside a wall")?;
    require(trail.marks().is_sorted_by(|a, b| a.pos < b.pos), "its trail is out of order")?;
    require(memory.is_sorted(), "its map memory is out of order")?;
    let places = (trail.marks().iter().flat_map(|mark| [mark.pos, mark.pos.go(mark.way)]))
        .chain(dangers.iter().map(|danger| danger.at))
        .chain(memory.stale_tiles())
        .chain(searches.iter().flat_map(|set| set.every_place()));
    require_inside(level, places)?;

    require(monsters.is_sorted_by(|a, b| a.id < b.id), "its monsters are out of order")?;
    let mut taken = BTreeSet::from([player.pos]);
    for monster in monsters {
        let checked = require(taken.insert(monster.body.pos), "shares a tile")
            .and_then(|()| check_monster(level, state, monster));
        checked.map_err(|fault| format!("monster {}: {fault}", monster.id))?;
    }
    let carriers =
        monsters.iter().filter(|monster| level.spawn(monster.id).kind.carries == Some(Item::Relic));
    let relics = player.relics as usize + items.relics().count() + carriers.count();
    require(relics == level.relics as usize, "its relics do not add up")
}

fn require_inside(level: &Level, mut places: impl Iterator<Item = Pos>) -> Result<(), String> {
    match places.find(|&pos| !level.terrain.layout().contains(pos)) {
        Some(pos) => Err(format!("the place {pos} is outside the level")),
        None => Ok(()),
    }
}

fn check_monster(level: &Level, state: &State, monster: &Monster) -> Result<(), String> {
    let Monster { id, body, mind, sight: _, radar, decision, deed: _ } = monster;
    let Mind {
        last_known,
        countdown,
        seen_from,
        heading: _,
        lead,
        nodes,
        charging: _,
        scent: _,
        casting,
        search,
        heard,
        left_at,
        displaced_from,
        waypoint,
        pause: _,
        sidestep: _,
        plan,
        course,
    } = mind;
    let exists = |id: crate::ai::MonsterId| (1..=level.spawns.len()).contains(&(id.0 as usize));
    require(exists(*id), "its level has no such monster")?;
    let spawn = level.spawn(*id);
    require(spawn.kind.phasing || state.ground(level).tile(body.pos).is_passable(), "is inside a wall")?;
    require((1..=spawn.kind.hp).contains(&body.hp), "has hit points that it cannot have")?;
    require(body.energy < 100, "has too much energy")?;
    require(*countdown <= spawn.kind.memory.max(1), "remembers for too long")?;
    require(*waypoint < spawn.waypoints.len().max(1), "makes for a waypoint that it has not")?;
    require(plan.as_ref().is_none_or(|plan| plan.done <= plan.tiles.len()), "is past the end of its plan")?;
    require(decision.passed.len() <= spawn.kind.routines.len(), "passed over routines that it has not")?;

    let recalled = match decision.reason {
        Reason::Heard { noise, .. } => Some(noise),
        _ => None,
    };
    let mut noises = heard.map(|heard| heard.noise).into_iter().chain(recalled);
    require(
        noises.all(|noise| !matches!(noise, Noise::Call(caller) if !exists(caller))),
        "heard a call from nobody",
    )?;

    let lead = match *lead {
        Some(Lead::Heading { to, .. } | Lead::Node { to, .. }) => Some(to),
        _ => None,
    };
    let aim = match decision.action {
        Action::Step(pos) | Action::Shoot(pos) => Some(pos),
        _ => None,
    };
    let remembered = [*last_known, *seen_from, *left_at, *displaced_from, lead];
    let sensed = [*radar, heard.map(|heard| heard.at), casting.map(|casting| casting.around)];
    let meant = [Some(body.pos), aim, decision.target, search.and_then(|search| search.goal)];
    let routes = (nodes.iter())
        .chain(plan.iter().flat_map(|plan| plan.tiles.iter()))
        .chain(course.iter().flat_map(|course| &course.points));
    require_inside(level, remembered.into_iter().chain(sensed).chain(meant).flatten().chain(routes.copied()))
}
