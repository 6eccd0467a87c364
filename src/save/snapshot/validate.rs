//! Checks that a stored state is one that its level could have, before any rule sees it.

use std::collections::BTreeSet;

use crate::ai::{Action, Lead, Mind, MonsterId, Overrides, Reason, Remark, Routine};
use crate::game::{Monster, Outcome, State};
use crate::grid::Pos;
use crate::level::Level;
use crate::text::is_control;
use crate::world::{Item, Overlay, Tile};

/// The limit on stored counters. Play never comes near it, and sums of values below it cannot overflow.
const MAX_COUNTER: u32 = 1 << 30;

fn require(holds: bool, fault: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(fault.to_owned()) }
}

pub fn validate(level: &Level, state: &State) -> Result<(), String> {
    // The patterns in this file name every field, so that a new field does not compile until it is checked or ignored here.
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
        fallen,
        met,
        lures,
        pressure: _,
        // Notes are checked as they are read.
        team_notes: _,
        unknown: _,
    } = state;
    let Overlay { doors, items, unlocked, dead_lamps, props } = world;
    let (ground, doors) = (state.ground(level), doors.all());
    check_changes(level, state, unlocked.all(), dead_lamps.all())?;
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
    require([*turn, *kills, player.relics].iter().all(|&count| count < MAX_COUNTER), "a count is too large")?;

    require(items.all().is_sorted(), "its items are out of order")?;
    require(items.all().iter().all(|item| !ground.tile(item.0).is_solid()), "an item is inside a wall")?;
    require(trail.marks().is_sorted_by(|a, b| a.pos < b.pos), "its trail is out of order")?;
    require(lures.all().is_sorted_by_key(|lure| lure.at), "its lures are out of order")?;
    let is_a_habit = |&habit: &Routine| level.can_have(habit) && level.scripts.is_habit(habit);
    let holds_habits = player.habits.len() == level.kit.habits.len() && player.habits.iter().all(is_a_habit);
    require(holds_habits, "the player has habits that its level has not")?;
    require(memory.is_sorted(), "its map memory is out of order")?;
    let places = (trail.marks().iter().flat_map(|mark| [mark.pos, mark.pos.go(mark.way)]))
        .chain(dangers.iter().map(|danger| danger.at))
        .chain(memory.stale_tiles())
        .chain(lures.all().iter().map(|lure| lure.at))
        .chain(props.iter().map(|prop| prop.at))
        .chain(fallen.iter().map(|it| it.pos))
        .chain(searches.iter().flat_map(|set| set.every_place()));
    require_inside(level, places)?;

    require(monsters.is_sorted_by(|a, b| a.id < b.id), "its monsters are out of order")?;
    require(fallen.is_sorted_by(|a, b| a.id < b.id), "its fallen are out of order")?;
    let named = met.iter().map(|met| met.id).chain(player.hiding.iter().flatten().copied());
    require(
        named.chain(fallen.iter().map(|it| it.id)).all(|id| exists(level, id)),
        "it names a monster that its level has not",
    )?;
    for it in fallen {
        require(state.monster(it.id).is_none() && it.overrides.is_robbed, "a monster is both up and down")?;
        check_overrides(level, it.id, &it.overrides)?;
    }
    let mut taken = BTreeSet::from([player.pos]);
    for monster in monsters {
        let checked = require(taken.insert(monster.body.pos), "shares a tile")
            .and_then(|()| check_monster(level, state, monster));
        checked.map_err(|fault| format!("monster {}: {fault}", monster.id))?;
    }
    let carriers = monsters
        .iter()
        .filter(|monster| monster.mind.overrides.carries(&level.spawn(monster.id).kind) == Some(Item::Relic));
    let relics = player.relics as usize + items.relics().count() + carriers.count();
    require(relics == level.relics as usize, "its relics do not add up")
}

fn exists(level: &Level, id: MonsterId) -> bool {
    (1..=level.spawns.len()).contains(&(id.0 as usize))
}

fn check_changes(level: &Level, state: &State, unlocked: &[Pos], dead_lamps: &[Pos]) -> Result<(), String> {
    let are_all = |places: &[Pos], tile| {
        places.is_sorted_by(|a, b| a < b) && places.iter().all(|&pos| level.terrain.tile(pos) == tile)
    };
    require(are_all(unlocked, Tile::LockedDoor), "it has a lock that its level has not")?;
    require(are_all(dead_lamps, Tile::Lamp), "it has a lamp that its level has not")?;
    let is_in_a_nook = level.terrain.tile(state.player.pos) == Tile::Hiding;
    require(state.player.hiding.is_none() || is_in_a_nook, "the player hides in the open")
}

fn check_overrides(level: &Level, id: MonsterId, overrides: &Overrides) -> Result<(), String> {
    let Overrides {
        list,
        struck,
        chalked,
        is_wary: _,
        is_robbed: _,
        has_fallen: _,
        is_woken: _,
        traded: _,
        widened: _,
    } = overrides;
    let least = level.spawn(id).kind.routines.len();
    let could_have = |list: &Vec<Routine>| {
        (least..=least + level.pressure.steps.len()).contains(&list.len())
            && list.iter().all(|&routine| level.can_have(routine))
    };
    require(list.as_ref().is_none_or(could_have), "has a list of routines that it cannot have")?;
    require(
        struck.iter().all(|routine| overrides.list(&level.spawn(id).kind).contains(routine)),
        "has lost a routine that it never had",
    )?;
    require_inside(level, chalked.iter().map(|moved| moved.1))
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
        is_fooled: _,
        noticed,
        alarm,
        overrides,
        notes: _,
        chore,
        resting: _,
        pulled: _,
        suspicion,
        approach: _,
        blow,
    } = mind;
    require(exists(level, *id), "its level has no such monster")?;
    check_overrides(level, *id, overrides)?;
    let spawn = level.spawn(*id);
    require(spawn.kind.phasing || state.ground(level).tile(body.pos).is_passable(), "is inside a wall")?;
    require((1..=spawn.kind.hp).contains(&body.hp), "has hit points that it cannot have")?;
    require(body.energy < 100, "has too much energy")?;
    require(*countdown <= spawn.kind.memory.max(1), "remembers for too long")?;
    require(*waypoint < spawn.waypoints.len().max(1), "makes for a waypoint that it has not")?;
    require(plan.as_ref().is_none_or(|plan| plan.done <= plan.tiles.len()), "is past the end of its plan")?;
    require(
        decision.passed.len() <= overrides.list(&spawn.kind).len(),
        "passed over routines that it has not",
    )?;

    let is_plain = |remark: &Remark| remark.words.len() < 1000 && !remark.words.contains(is_control);
    require(decision.said.iter().all(is_plain), "has words that no script could say")?;
    let recalled = match decision.reason {
        Reason::Heard { noise, .. } => Some(noise),
        _ => None,
    };
    let mut noises = heard.map(|heard| heard.noise).into_iter().chain(recalled);
    require(
        noises.all(|noise| noise.caller().is_none_or(|caller| exists(level, caller))),
        "heard a call from nobody",
    )?;

    let lead = match *lead {
        Some(Lead::Heading { to, .. } | Lead::Node { to, .. }) => Some(to),
        _ => None,
    };
    let aim = match decision.action {
        Action::Step(pos)
        | Action::Shoot(pos)
        | Action::Light(pos)
        | Action::Rouse(pos)
        | Action::Ring(pos)
        | Action::Shut(pos)
        | Action::Chore(pos) => Some(pos),
        _ => None,
    };
    let remembered = [
        *last_known,
        *seen_from,
        *left_at,
        *displaced_from,
        lead,
        chore.map(|chore| chore.at),
        suspicion.map(|suspicion| suspicion.at),
        *blow,
        alarm.map(|alarm| alarm.at),
        alarm.and_then(|alarm| alarm.bell),
        course.as_ref().and_then(|course| course.behind),
    ];
    let sensed = [*radar, heard.map(|heard| heard.at), casting.map(|casting| casting.around)];
    let meant = [Some(body.pos), aim, decision.target, search.and_then(|search| search.goal)];
    let routes = (nodes.iter().chain(noticed.values()))
        .chain(plan.iter().flat_map(|plan| plan.tiles.iter()))
        .chain(course.iter().flat_map(|course| &course.points));
    require_inside(level, remembered.into_iter().chain(sensed).chain(meant).flatten().chain(routes.copied()))
}
