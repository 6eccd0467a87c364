//! Gives every monster its place, its waypoints and its facing.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::draft::{Draft, too_many_monsters};
use super::monster::MonsterSpec;
use super::place::PlaceRef;
use super::tile_map::TileMap;
use crate::ai::{Routine, Spawn};
use crate::grid::{Dir, Grid, MAX_SIGHT, Pos};
use crate::level::model::MAX_MONSTERS;
use crate::source::{Problem, Problems};
use crate::world::{Gait, Tile};

/// Returns the monsters of the map and of `[[monsters]]`, in reading order.
pub fn place_monsters(draft: &Draft, map: &TileMap, problems: &mut Problems) -> Vec<Spawn> {
    let mut monsters: BTreeMap<Pos, &MonsterSpec> = map.monsters.iter().copied().collect();
    for (place, monster) in &draft.monsters {
        let pos = problems.keep(find_free_tile(*place, monster, map, &monsters));
        monsters.extend(pos.map(|pos| (pos, monster)));
    }
    // Monsters of one glyph on one storey share one list of waypoints, since the list may be long.
    let (mut patrols, mut second_rounds) = (FxHashMap::default(), FxHashMap::default());
    let spawn = |(pos, monster): (Pos, &MonsterSpec)| {
        let waypoints: Arc<[Pos]> = match &monster.patrol {
            Some(places) => {
                let listed = patrols.entry((Arc::as_ptr(&monster.kind), pos.z));
                Arc::clone(listed.or_insert_with(|| find_waypoints(places, monster, pos.z, map, problems)))
            }
            None if monster.kind.has(Routine::Patrol) => longest_line(&map.tiles, pos).into(),
            None => Arc::new([]),
        };
        let first_leg = || waypoints.iter().take(2).find_map(|&waypoint| pos.dir_to(waypoint));
        let facing = monster.facing.or_else(first_leg).unwrap_or_else(|| most_open(&map.tiles, pos));
        let listed = second_rounds.entry((Arc::as_ptr(&monster.kind), pos.z));
        let second_round =
            listed.or_insert_with(|| find_waypoints(&monster.second_round, monster, pos.z, map, problems));
        Spawn { kind: monster.kind.clone(), pos, facing, waypoints, second_round: second_round.clone() }
    };
    monsters.into_iter().map(spawn).collect()
}

fn find_free_tile(
    place: PlaceRef,
    monster: &MonsterSpec,
    map: &TileMap,
    placed: &BTreeMap<Pos, &MonsterSpec>,
) -> Result<Pos, Problem> {
    let pos = map.places.find(place, 0)?;
    let fault = if placed.len() == MAX_MONSTERS {
        return Err(too_many_monsters(place.offset));
    } else if placed.contains_key(&pos) || map.start == Some(pos) {
        "is already taken"
    } else if !map.tiles[pos].is_passable() && !monster.kind.phasing {
        "is in a wall, a window, a lamp, a bell or a shut door"
    } else if map.tiles[pos].is_nook() && !monster.kind.gait().passes(map.tiles[pos]) && !monster.kind.phasing
    {
        "is too tight for it"
    } else {
        return Ok(pos);
    };
    Err(Problem::error(place.offset, format!("the tile at {pos} {fault}; put this monster on free floor")))
}

fn find_waypoints(
    places: &[PlaceRef],
    monster: &MonsterSpec,
    storey: i32,
    map: &TileMap,
    problems: &mut Problems,
) -> Arc<[Pos]> {
    let find = |&place: &PlaceRef| match monster.kind.phasing {
        true => map.places.find(place, storey),
        false => map.find_open(place, storey, "waypoint"),
    };
    places.iter().filter_map(|place| problems.keep(find(place))).collect()
}

fn run(tiles: &Grid<Tile>, from: Pos, dir: Dir) -> impl Iterator<Item = Pos> {
    std::iter::successors(Some(from.step(dir)), move |pos| Some(pos.step(dir)))
        .take_while(|&pos| Gait::BEAST.passes(tiles[pos]))
}

/// Returns a default patrol: the two ends of the open row or column through `pos`, whichever is longer. The
/// farther end comes first.
fn longest_line(tiles: &Grid<Tile>, pos: Pos) -> Vec<Pos> {
    let end = |dir| run(tiles, pos, dir).last().unwrap_or(pos);
    let (row, column) = ([end(Dir::E), end(Dir::W)], [end(Dir::S), end(Dir::N)]);
    let [a, b] = if column[0].span(column[1]) > row[0].span(row[1]) { column } else { row };
    match () {
        () if a == b => Vec::new(),
        () if pos.span(b) > pos.span(a) => vec![b, a],
        () => vec![a, b],
    }
}

fn most_open(tiles: &Grid<Tile>, pos: Pos) -> Dir {
    let reach = |&dir: &Dir| std::cmp::Reverse(run(tiles, pos, dir).take(MAX_SIGHT as usize).count());
    Dir::ALL.into_iter().min_by_key(reach).unwrap_or(Dir::N)
}
