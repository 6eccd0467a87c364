//! Chalk moves one of a patrol's waypoints to another tile.

use super::{ItemKind, Target, Targeting, Tool, Turn};
use crate::ai::Routine;
use crate::game::{Game, Happening, Inspection, Refusal, State, check_open};
use crate::grid::{MAX_SIGHT, Pos};
use crate::level::Level;

/// How far chalk can move a waypoint.
const PULL: u32 = 6;

pub const KIND: ItemKind = ItemKind {
    glyph: '\\',
    noun: "chalk",
    name: "some chalk",
    about: "Draws the nearest waypoint or post within 6 tiles to a tile in view, for good. You must have read its owner.",
    per_pickup: 1,
    tool: Some(Tool {
        order: "chalk the tile",
        targeting: Targeting::Tile { reach: MAX_SIGHT },
        fools: Some(|it| it.runs(Routine::Patrol)),
        check,
        effect,
        targets,
        ..Tool::PLAIN
    }),
};

/// Finds the waypoint nearest to `to`. Returns its monster's index, its index in that patrol, and its tile.
fn nearest_waypoint(level: &Level, state: &State, to: Pos) -> Option<(usize, usize, Pos)> {
    let mut waypoints = Vec::new();
    for (owner, monster) in state.monsters.iter().enumerate() {
        let (spawn, overrides) = (level.spawn(monster.id), &monster.mind.overrides);
        if state.is_read(level, monster.id) && overrides.runs(&spawn.kind, Routine::Patrol) {
            let near = overrides.round(spawn).enumerate().filter(|waypoint| waypoint.1.is_within(to, PULL));
            waypoints.extend(near.map(|(index, pos)| (owner, index, pos)));
        }
    }
    waypoints.into_iter().min_by_key(|waypoint| waypoint.2.squared_distance(to))
}

fn check(game: &Game, Target { at, .. }: Target) -> Result<(), Refusal> {
    check_open(game.ground().tile(at))?;
    match nearest_waypoint(&game.level, &game.state, at) {
        _ if game.ground().tile(at).is_nook() => Err(Refusal::TooTight),
        None => Err(Refusal::NoWaypoint),
        Some((.., pos)) if pos == at => Err(Refusal::AlreadyThere),
        Some(_) => Ok(()),
    }
}

fn effect(turn: &mut Turn, Target { at, .. }: Target) {
    let Some((owner, index, _)) = nearest_waypoint(turn.level, turn.state, at) else { return };
    let monster = &mut turn.state.monsters[owner];
    monster.mind.overrides.chalk(index, at);
    if turn.level.spawn(monster.id).waypoints.is_empty() {
        // The monster's post has moved, and it walks to the new one whatever its routines.
        (monster.mind.left_at, monster.mind.displaced_from) = (Some(at), Some(at));
    } else if monster.mind.waypoint == index {
        monster.mind.pause = None;
    }
    let id = monster.id;
    turn.tell(Happening::Chalked { id });
}

fn targets(game: &Game) -> Vec<Target> {
    let (here, range) = (game.state.player.pos, game.level.player_sight + PULL);
    let waypoints = game.inspect().filter(|it| game.is_read(it.id())).flat_map(Inspection::round);
    let near = waypoints.filter(|waypoint| waypoint.is_near(here, range));
    near.flat_map(|waypoint| super::farthest_each_way(game, waypoint, PULL, |_| true)).collect()
}
